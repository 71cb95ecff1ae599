// Package naming compares names as people read them. An accented letter or a Hangul syllable can be one code point or several:
// keyboards type the first, and macOS writes the second into file names and timelines.
package naming

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Key is the same for all the spellings of a name, whatever their case and Unicode form.
func Key(name string) string { return norm.NFC.String(cases.Fold().String(norm.NFD.String(name))) }

// Same reports whether two names have one key.
func Same(a, b string) bool { return a == b || Key(a) == Key(b) }

// OnDisk spells a path as the disk does, where that differs only in Unicode form. Any part that is not on the disk stays as it is.
func OnDisk(path string) string {
	if norm.NFC.String(path) == norm.NFD.String(path) || !absent(path) {
		return path
	}
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == path {
		return path
	}
	dir = OnDisk(dir)
	if absent(filepath.Join(dir, name)) {
		entries, _ := os.ReadDir(dir)
		wanted := norm.NFC.String(name)
		if i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return norm.NFC.String(entry.Name()) == wanted }); i >= 0 {
			name = entries[i].Name()
		}
	}
	return filepath.Join(dir, name)
}

func absent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
