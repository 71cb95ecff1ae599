package documents

import (
	"os"
	"path/filepath"
	"strings"

	"caskfilm/export/destination"
	"caskfilm/internal/fault"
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
