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

	"caskfilm/engine/projectdir"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/fault"
)

// Folder is a project's own folder for media.
type Folder string

// InProject reports whether a file is the database of any project, or lies in the media folder of one.
func InProject(path string) bool {
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return false
	}
	for name := filepath.Base(path); ; dir, name = filepath.Dir(dir), filepath.Base(dir) {
		if strings.EqualFold(name, projectdir.MediaName) || strings.EqualFold(name, projectdir.FileName) {
			if _, err := os.Stat(projectdir.File(dir)); err == nil {
				return true
			}
		}
		if dir == filepath.Dir(dir) {
			return false
		}
	}
}

// Add makes a new file under a name, or under that name with a number if it is taken.
// It has the name only once it is whole and on the disk.
func (f Folder) Add(name string, write func(io.Writer) error) (path string, err error) {
	if err := os.MkdirAll(string(f), 0o777); err != nil {
		return "", err
	}
	draft, err := atomicfile.Begin(string(f), 0o666)
	if err != nil {
		return "", err
	}
	defer draft.Discard()
	if err := write(draft); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		path = f.numbered(name, n)
		if err := draft.Claim(path); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}

// FreePath returns the path that Add would give something of a name.
func (f Folder) FreePath(name string) string {
	for n := 1; ; n++ {
		if _, err := os.Lstat(f.numbered(name, n)); err != nil {
			return f.numbered(name, n)
		}
	}
}

func (f Folder) numbered(name string, n int) string {
	if n > 1 {
		name = fmt.Sprintf("%s %d%s", Stem(name), n, filepath.Ext(name))
	}
	return filepath.Join(string(f), name)
}

// Collect copies a file in, and reports whether it had to: a copy from an earlier time is used again.
// The copy keeps the time of its last change.
func (f Folder) Collect(ctx context.Context, from string, progress func(bytes int64)) (path string, copied bool, err error) {
	original, err := FingerprintOf(from)
	if err != nil {
		return "", false, err
	}
	modified := time.Unix(0, original.Modified)
	for n := 1; ; n++ {
		earlier := f.numbered(filepath.Base(from), n)
		there, err := FingerprintOf(earlier)
		if err != nil {
			break
		}
		if there.SameContent(original) && sameBytes(ctx, from, earlier) {
			progress(original.Size)
			return earlier, false, nil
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
			progress(n)
			if err == io.EOF {
				break
			}
			if err != nil {
				return err
			}
		}
		if after, err := FingerprintOf(from); err != nil || !original.Unchanged(after) {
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

func sameBytes(ctx context.Context, a, b string) bool {
	first, errA := IdentifyWhole(ctx, a)
	second, errB := IdentifyWhole(ctx, b)
	return errA == nil && errB == nil && first.Content == second.Content
}

// CopyTo copies all that is in the folder, if it exists, into an empty one.
func (f Folder) CopyTo(ctx context.Context, dir string) error {
	return filepath.WalkDir(string(f), func(path string, entry fs.DirEntry, err error) error {
		if path == string(f) && errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil || entry.IsDir() || atomicfile.IsDraft(entry.Name()) {
			return err
		}
		_, _, err = Folder(filepath.Join(dir, strings.TrimPrefix(filepath.Dir(path), string(f)))).Collect(ctx, path, func(int64) {})
		return err
	})
}
