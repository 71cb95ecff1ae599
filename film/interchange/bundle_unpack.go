package interchange

import (
	"archive/zip"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"caskfilm/film/interchange/model"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/naming"
	"caskfilm/library"
)

// Unpack copies the files that the clips play out of a zipped bundle, and points the clips at the copies. They get a folder of their
// own inside another, all together or not at all. It returns that folder if it had to make it: one from an earlier import is used again.
func (d Document) Unpack(ctx context.Context, into string) (made string, err error) {
	if d.zipPath == "" {
		return "", nil
	}
	b, err := openBundle(d.zipPath)
	if err != nil {
		return "", err
	}
	defer b.Close()
	files := b.usedFiles(d.Sequence)
	if len(files) == 0 {
		return "", nil
	}
	contents := sha256.New()
	for _, file := range files {
		fmt.Fprintln(contents, file.name, file.UncompressedSize64, file.CRC32)
	}
	folder := filepath.Join(into, fmt.Sprintf("%s %.6x", safeFileName(library.Stem(filepath.Base(d.zipPath))), contents.Sum(nil)))
	var missing []*bundledFile
	for _, file := range files {
		for _, media := range file.uses {
			media.Path = filepath.ToSlash(filepath.Join(folder, file.name))
		}
		if _, err := os.Lstat(filepath.Join(folder, file.name)); err != nil {
			missing = append(missing, file)
		}
	}
	if len(missing) == 0 {
		return "", nil
	}
	return b.unpack(ctx, missing, folder)
}

// bundledFile is a file in a bundle that clips play.
type bundledFile struct {
	*zip.File
	// name is the one that it gets on the disk. It has no folder, so no entry can choose where it goes.
	name string
	uses []*model.Media
}

func (b *bundle) usedFiles(film *model.Sequence) (files []*bundledFile) {
	seen := map[*model.Media]bool{nil: true}
	ofEntry := map[*zip.File]*bundledFile{}
	named := map[string]bool{}
	for _, sequence := range film.All() {
		for item := range sequence.Items {
			if seen[item.Media] {
				continue
			}
			seen[item.Media] = true
			entry := b.find(item.Media)
			if entry == nil {
				continue
			}
			if ofEntry[entry] == nil {
				name := safeFileName(path.Base(entryPath(entry)))
				for named[naming.Key(name)] {
					name = fmt.Sprintf("%s %d%s", library.Stem(name), len(files)+1, path.Ext(name))
				}
				ofEntry[entry] = &bundledFile{File: entry, name: name}
				named[naming.Key(name)] = true
				files = append(files, ofEntry[entry])
			}
			ofEntry[entry].uses = append(ofEntry[entry].uses, item.Media)
		}
	}
	return files
}

// safeFileName is one that any disk takes, and that is not hidden. A long one keeps its end, for the extension.
func safeFileName(name string) string {
	const maxBytes = 200 // bytes
	name = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || strings.ContainsRune(`/\:*?"<>|`+"\uFFFD", c) {
			return '_'
		}
		return c
	}, name)
	return cmp.Or(strings.TrimLeft(strings.ToValidUTF8(name[max(len(name)-maxBytes, 0):], ""), ". "), "unnamed")
}

func (b *bundle) unpack(ctx context.Context, files []*bundledFile, folder string) (made string, err error) {
	if err := os.MkdirAll(filepath.Dir(folder), 0o777); err != nil {
		return "", err
	}
	atomicfile.Sweep(filepath.Dir(folder))
	staging, err := atomicfile.BeginFolder(filepath.Dir(folder))
	if err != nil {
		return "", err
	}
	defer staging.Discard()
	for _, file := range files {
		write := func(to io.Writer) error { return b.extract(contextWriter{ctx, to}, file.File) }
		if err := atomicfile.Write(filepath.Join(staging.Name(), file.name), 0o644, write); err != nil {
			return "", err
		}
	}
	if _, err := os.Lstat(folder); err != nil {
		return folder, staging.Replace(folder)
	}
	for _, file := range files { // these have been deleted from it
		if err := os.Rename(filepath.Join(staging.Name(), file.name), filepath.Join(folder, file.name)); err != nil {
			return "", err
		}
	}
	return "", nil
}

// contextWriter stops a long copy when its context ends.
type contextWriter struct {
	ctx context.Context
	io.Writer
}

func (c contextWriter) Write(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Writer.Write(data)
}
