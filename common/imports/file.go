// Package imports brings files into any app's library: it probes them, knows those that are there already, and describes them.
package imports

import (
	"context"
	"os"
	"path/filepath"
	"time"
	"unicode/utf8"

	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/library/decode"
)

// File is a file that has been probed, and is ready to join the library.
type File struct {
	Path        string              `json:"path"`
	Fingerprint library.Fingerprint `json:"fingerprint"`
	Media       library.Media       `json:"media"`
	Notes       []string            `json:"notes,omitempty"`
	Encoding    string              `json:"encoding,omitempty"`
}

// NewFile resolves links in the file's folder, as they are in the project's, so that a relative path leads from one to the other.
func NewFile(source *decode.Source, remedies fault.Remedies) (File, error) {
	folder, err := filepath.EvalSymlinks(filepath.Dir(source.Path))
	path := filepath.Join(folder, filepath.Base(source.Path))
	if err == nil && !utf8.ValidString(path) {
		err = fault.Invalid("%q has a name that is not valid Unicode; rename it", path)
	}
	var notes []string
	for _, note := range source.Notes {
		notes = append(notes, remedies.Text(note))
	}
	return File{Path: path, Fingerprint: source.Fingerprint, Media: source.Media, Notes: notes, Encoding: source.Encoding}, err
}

// ApplyTo returns an asset with this as its file, and with no corrections but the encoding.
func (f File) ApplyTo(asset library.Asset, projectDir string) library.Asset {
	asset.Location = library.LocationOf(f.Path, projectDir)
	asset.Fingerprint = f.Fingerprint
	asset.Media = f.Media
	asset.Interpretation = library.Interpretation{Encoding: f.Encoding}
	return asset
}

// Holds reports whether the file has an asset's contents. If their samples agree, it reads the file through, and keeps that hash.
func (f *File) Holds(ctx context.Context, asset library.Asset, maxWait time.Duration) (bool, error) {
	if f.Media.Linked != nil {
		return f.isProjectOf(asset), nil
	}
	if asset.Matches(f.Fingerprint) && asset.Identity().Content != "" {
		hashing, cancel := context.WithTimeout(ctx, maxWait)
		defer cancel()
		whole, err := library.IdentifyWhole(hashing, f.Path)
		if err != nil {
			return false, fault.New(fault.Timeout, "%s has not been read through (%v); ask again", f.Path, err)
		}
		f.Fingerprint = whole
	}
	return asset.Matches(f.Fingerprint), nil
}

// isProjectOf reports whether a project's file is that of the project that an asset plays, or of a copy of its folder.
func (f File) isProjectOf(asset library.Asset) bool {
	return asset.Media.Linked != nil && asset.Media.Linked.Identity == f.Media.Linked.Identity
}

// isNamesakeOf reports whether a project is another than an asset's, while that one's place is still taken.
func (f File) isNamesakeOf(asset library.Asset) bool {
	imported := naming.OnDisk(asset.Path)
	_, err := os.Stat(imported)
	return err == nil && imported != f.Path && !f.isProjectOf(asset)
}
