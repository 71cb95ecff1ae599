package destination

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"caskfilm/internal/atomicfile"
	"caskfilm/internal/fault"
	"caskfilm/library"
)

// FramePattern names the files in a folder of frames.
const FramePattern = "frame-%06d.png"

var frameName = regexp.MustCompile(`^frame-\d{6,}\.png$`)

// checkFolder lets a folder be replaced only if all that it holds is an earlier export's frames.
func (d Destination) checkFolder() error {
	entries, err := os.ReadDir(d.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fault.New(fault.Exists, "%s cannot be a folder of frames: %v", d.Path, err)
	}
	if len(entries) > 0 && !d.Overwrite {
		return d.existsError()
	}
	for _, entry := range entries {
		if !frameName.MatchString(entry.Name()) || !entry.Type().IsRegular() {
			return fault.New(fault.Exists, "%s holds %s, which is not an exported frame; name a new folder", d.Path, entry.Name())
		}
	}
	if len(entries) > 0 && library.InProject(filepath.Join(d.Path, entries[0].Name())) {
		return inProjectError(d.Path)
	}
	folder, err := os.Stat(d.Path)
	for path, asset := range d.Protected {
		if err == nil && len(entries) > 0 && sameFile(folder, filepath.Dir(path)) {
			return ownMediaError(path, asset)
		}
	}
	return err
}

// BeginFolder starts a folder of frames beside the destination, under a temporary name.
func (d Destination) BeginFolder() (*atomicfile.Draft, error) {
	dir, err := d.prepareFolder()
	if err != nil {
		return nil, err
	}
	return atomicfile.BeginFolder(dir)
}

// PublishFolder gives a finished folder its name, in place of any that had it.
func (d Destination) PublishFolder(finished *atomicfile.Draft) error {
	old := finished.Name() + "-old"
	if err := finished.Close(); err != nil {
		return err
	}
	if err := os.Rename(d.Path, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(finished.Name(), d.Path); err != nil {
		return errors.Join(err, os.Rename(old, d.Path))
	}
	return os.RemoveAll(old)
}
