package export

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/process"
)

// Destination is where an export goes.
type Destination struct {
	Path      string
	Overwrite bool
	// Protected are the paths of the project's media, which are never written over.
	Protected map[string]id.Asset
}

// Check refuses a destination that would cost the user a file.
func (d Destination) Check() error {
	existing, err := os.Stat(d.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for path, asset := range d.Protected {
		if path == d.Path || (existing != nil && sameFile(existing, path)) {
			return ownMedia(d.Path, asset)
		}
	}
	switch {
	case existing != nil && !existing.Mode().IsRegular():
		return fault.New(fault.Exists, "%s is a folder or a device; name a file", d.Path)
	case existing != nil && !d.Overwrite:
		return d.taken()
	}
	return nil
}

// CheckFilm is Check for a film in a preset, and for the subtitle files beside it, which are given by their suffixes.
func (d Destination) CheckFilm(preset Preset, sidecars []string) error {
	file, err := preset.file(d.Path)
	if err != nil {
		return err
	}
	check := d.Check
	if file.folder() {
		check = d.checkFolder
	}
	if err := check(); err != nil {
		return err
	}
	for _, suffix := range sidecars {
		if err := d.beside(suffix).Check(); err != nil {
			return err
		}
	}
	return nil
}

func ownMedia(path string, of id.Asset) error {
	return fault.New(fault.InvalidArgument, "%s is the file of %s, and a project's media is never overwritten; choose another path", path, of)
}

func sameFile(info fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

func (d Destination) taken() error {
	return fault.New(fault.Exists, "%s already exists; choose another path, or set overwrite to replace it", d.Path)
}

// draft is an export under a temporary name, in the folder where it will end up.
// The name says which process is writing it, so that one left by a killed process can be removed.
type draft struct{ *os.File }

func draftPrefix() string {
	return fmt.Sprintf(".caskfilm-partial-%.8s-", cache.KeyOf(process.Machine()))
}

func (d Destination) draftPath() (string, error) {
	dir := filepath.Dir(d.Path)
	sweepDrafts(dir)
	return filepath.Join(dir, fmt.Sprintf("%s%d-%.8s", draftPrefix(), os.Getpid(), rand.Text())), os.MkdirAll(dir, 0o777)
}

func (d Destination) begin() (*draft, error) {
	path, err := d.draftPath()
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	return &draft{file}, err
}

// settle puts a draft's file on the disk, and returns its size or that of all in its folder.
func (d *draft) settle() (bytes int64, err error) {
	err = filepath.Walk(d.Name(), func(path string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		} else if bytes += info.Size(); path == d.Name() {
			return d.Sync()
		}
		return nil
	})
	return bytes, err
}

func sweepDrafts(dir string) {
	entries, _ := os.ReadDir(dir)
	pattern := draftPrefix() + "%d-"
	for _, entry := range entries {
		var pid int
		if _, err := fmt.Sscanf(entry.Name(), pattern, &pid); err == nil && !process.Alive(pid) {
			os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

func (d *draft) discard() {
	d.Close()
	os.RemoveAll(d.Name())
}

// publish gives a draft its name.
func (d Destination) publish(finished *draft) error {
	if err := errors.Join(finished.Sync(), finished.Close()); err != nil {
		return err
	}
	if !d.Overwrite {
		// A link fails if the name was taken during the export. Some disks have no links.
		if os.Link(finished.Name(), d.Path) == nil {
			return nil
		}
		if _, err := os.Lstat(d.Path); err == nil {
			return d.taken()
		}
	}
	return os.Rename(finished.Name(), d.Path)
}

// Write writes a small file, which appears whole or not at all.
func (d Destination) Write(contents []byte) error {
	out, err := d.begin()
	if err != nil {
		return err
	}
	defer out.discard()
	if _, err := out.Write(contents); err != nil {
		return err
	}
	return d.publish(out)
}
