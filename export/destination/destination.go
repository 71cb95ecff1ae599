// Package destination puts an export at its path, whole or not at all, and guards the files that it must not replace.
package destination

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"caskfilm/export/preset"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Destination is where an export goes.
type Destination struct {
	Path      string
	Overwrite bool
	// Protected are the paths of the project's media, which are never written over.
	Protected map[string]id.Asset
	// ProtectedNow, if it is set, lists them afresh. A file can be imported while an export is on its way to replace it.
	ProtectedNow func() (map[string]id.Asset, error)
	// Exported reports whether a file is as an export left it. One that was not named is replaced only then.
	Exported func(path string) bool
}

// ProtectAsset protects the files that an asset has at a place. Protected must not be nil.
func (d Destination) ProtectAsset(asset library.Asset, place string) {
	for _, path := range asset.Files(place) {
		d.Protected[path] = asset.ID
	}
}

// Check refuses a destination that would cost the user a file.
func (d Destination) Check() error {
	existing, err := os.Stat(d.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for path, asset := range d.Protected {
		if path == d.Path || (existing != nil && sameFile(existing, path)) {
			return ownMediaError(d.Path, asset)
		}
	}
	switch {
	case existing != nil && !existing.Mode().IsRegular():
		return fault.New(fault.Exists, "%s is a folder or a device; name a file", d.Path)
	case existing != nil && library.InProject(d.Path):
		return inProjectError(d.Path)
	case existing != nil && !d.Overwrite:
		return d.existsError()
	}
	return nil
}

// Refreshed returns the destination with what has come to be protected since it was made, if there is anything to replace.
func (d Destination) Refreshed() (Destination, error) {
	if _, err := os.Lstat(d.Path); err != nil || d.ProtectedNow == nil {
		return d, nil
	}
	now, err := d.ProtectedNow()
	if err != nil {
		return d, fmt.Errorf("%s was left as it is, since it may have been imported meanwhile: %w", d.Path, err)
	}
	all := map[string]id.Asset{}
	maps.Copy(all, d.Protected)
	maps.Copy(all, now)
	d.Protected = all
	return d, nil
}

// CheckFilm is Check for a film in a preset, and for the subtitle files beside it, which are given by their suffixes.
func (d Destination) CheckFilm(p preset.Preset, sidecars []string) error {
	file, err := p.FileFor(d.Path)
	if err != nil {
		return err
	}
	check := d.Check
	if file.IsFolder() {
		check = d.checkFolder
	}
	if err := check(); err != nil {
		return err
	}
	for _, suffix := range sidecars {
		if err := d.Sidecar(suffix).CheckSidecar(); err != nil {
			return err
		}
	}
	return nil
}

func inProjectError(path string) error {
	return fault.Invalid("%s belongs to a project, and a project's media is never overwritten; choose another path", path)
}

func ownMediaError(path string, of id.Asset) error {
	return fault.Invalid("%s is the file of %s, and a project's media is never overwritten; choose another path", path, of)
}

func sameFile(info fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

func (d Destination) existsError() error {
	return fault.New(fault.Exists, "%s already exists; choose another path, or set overwrite to replace it", d.Path)
}

// prepareFolder makes the destination's folder, clears it of what killed exports left, and returns it.
func (d Destination) prepareFolder() (string, error) {
	dir := filepath.Dir(d.Path)
	atomicfile.Sweep(dir)
	return dir, os.MkdirAll(dir, 0o777)
}

// Begin starts a file beside the destination, under a temporary name.
func (d Destination) Begin() (*atomicfile.Draft, error) {
	dir, err := d.prepareFolder()
	if err != nil {
		return nil, err
	}
	return atomicfile.Begin(dir, 0o666)
}

// SyncDraft puts a draft's file on the disk, and returns its size or that of all in its folder.
func SyncDraft(draft *atomicfile.Draft) (bytes int64, err error) {
	err = filepath.Walk(draft.Name(), func(path string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		bytes += info.Size()
		if path == draft.Name() {
			return draft.Sync()
		}
		return nil
	})
	return bytes, err
}

// Publish gives a draft its name, which may have been taken during the export.
func (d Destination) Publish(finished *atomicfile.Draft) error {
	if d.Overwrite {
		return finished.Replace(d.Path)
	}
	err := finished.Claim(d.Path)
	if errors.Is(err, fs.ErrExist) {
		return d.existsError()
	}
	return err
}

// Write writes a small file, which appears whole or not at all.
func (d Destination) Write(contents []byte) error {
	if err := d.Check(); err != nil {
		return err
	}
	out, err := d.Begin()
	if err != nil {
		return err
	}
	defer out.Discard()
	if _, err := out.Write(contents); err != nil {
		return err
	}
	return d.Publish(out)
}
