package library

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"caskfilm/internal/fault"
)

// Folder is a project's own folder for media.
type Folder string

// Add makes a new file under a name, or under that name with a number if it is taken. The file is on the disk when Add returns.
func (f Folder) Add(name string, write func(io.Writer) error) (path string, err error) {
	if err := os.MkdirAll(string(f), 0o777); err != nil {
		return "", err
	}
	var file *os.File
	for n := 1; file == nil; n++ {
		path = f.numbered(name, n)
		if file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil && !os.IsExist(err) {
			return "", err
		}
	}
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		os.Remove(path)
		return "", err
	}
	return path, nil
}

func (f Folder) numbered(name string, n int) string {
	if n > 1 {
		name = fmt.Sprintf("%s %d%s", Stem(name), n, filepath.Ext(name))
	}
	return filepath.Join(string(f), name)
}

// Collect copies a file in, and reports whether it had to: a copy from an earlier time is used again.
// The copy keeps the time of its last change, and so its place in the cache.
func (f Folder) Collect(ctx context.Context, from string, progress func(bytes int64)) (path string, copied bool, err error) {
	original, err := FingerprintOf(from)
	if err != nil {
		return "", false, err
	}
	modified := time.Unix(0, original.Modified)
	for n := 1; ; n++ {
		there, err := FingerprintOf(f.numbered(filepath.Base(from), n))
		if err != nil {
			break
		}
		if there.SameContent(original) && time.Unix(0, there.Modified).Sub(modified).Abs() < 2*time.Second { // some disks keep times no finer
			progress(original.Size)
			return f.numbered(filepath.Base(from), n), false, nil
		}
	}
	source, err := os.Open(from)
	if err != nil {
		return "", false, err
	}
	defer source.Close()
	path, err = f.Add(filepath.Base(from), func(to io.Writer) error {
		for ctx.Err() == nil {
			n, err := io.CopyN(to, source, 32<<20)
			if progress(n); err == io.EOF {
				break
			} else if err != nil {
				return err
			}
		}
		if after, err := FingerprintOf(from); err != nil || after != original {
			return fault.New(fault.BadMedia, "%s changed while it was being copied; try again", from)
		}
		return ctx.Err()
	})
	if err != nil {
		return "", false, err
	}
	_ = os.Chtimes(path, time.Time{}, modified) // without it the copy is still right
	return path, true, nil
}

// CopyTo copies all that is in the folder, if it exists, into an empty one.
func (f Folder) CopyTo(ctx context.Context, dir string) error {
	return filepath.WalkDir(string(f), func(path string, entry fs.DirEntry, err error) error {
		if path == string(f) && errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil || entry.IsDir() {
			return err
		}
		_, _, err = Folder(filepath.Join(dir, strings.TrimPrefix(filepath.Dir(path), string(f)))).Collect(ctx, path, func(int64) {})
		return err
	})
}
