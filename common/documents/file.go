package documents

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"caskfilm/export/destination"
	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/library"
)

// IsDocument tells a document's path from a project's.
func IsDocument(path string) bool {
	info, err := os.Stat(path)
	return strings.EqualFold(filepath.Ext(path), Extension) && (err != nil || !info.IsDir())
}

// Write saves a document's text, whose paths are relative to the folder that it is given.
func Write(to destination.Destination, text func(folder string) []byte) error {
	if !IsDocument(to.Path) {
		return fault.Invalid("%s must be a file that ends in %s", to.Path, Extension)
	}
	if err := to.Check(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to.Path), 0o777); err != nil { // links on the way to it count in its paths
		return err
	}
	return to.Write(text(filepath.Dir(to.Path)))
}

// Source is where a document was read from.
type Source struct {
	// Folder is what its paths are relative to.
	Folder string
	stem   string
}

// NameOr returns a document's name, or else its file's.
func (s Source) NameOr(name string) string { return cmp.Or(strings.TrimSpace(name), s.stem) }

// Read parses the document at an absolute path.
func Read[Document any](path string, parse func([]byte) (Document, error)) (d Document, from Source, err error) {
	data, err := textfile.Bytes(path, MaxFileBytes)
	if err != nil {
		return d, from, err
	}
	if d, err = parse(data); err != nil {
		return d, from, fmt.Errorf("%s: %w", path, err)
	}
	return d, Source{Folder: RealPath(filepath.Dir(path)), stem: library.Stem(filepath.Base(path))}, nil
}
