package destination

import (
	"os"

	"caskfilm/internal/fault"
	"caskfilm/library"
)

// CheckSidecar is Check for a file that the caller did not name, and so cannot have meant to lose.
func (d Destination) CheckSidecar() error {
	if err := d.Check(); err != nil {
		return err
	}
	if _, err := os.Lstat(d.Path); err == nil && (d.Exported == nil || !d.Exported(d.Path)) {
		return fault.New(fault.Exists, "the film's subtitles would replace %s, which no export made or which has been changed since; "+
			"move it, or give the film another name", d.Path)
	}
	return nil
}

// Sidecar returns the destination of a file beside this one, with a suffix in place of its extension.
func (d Destination) Sidecar(suffix string) Destination {
	d.Path = library.Stem(d.Path) + suffix
	return d
}
