package edit

import (
	"caskfilm/engine/project"
	"caskfilm/export/destination"
	"caskfilm/film"
	"caskfilm/film/compile"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// ProtectDir returns a destination that refuses to replace the media of the project in a folder.
func ProtectDir(projectDir string, to destination.Destination) (destination.Destination, error) {
	open, err := film.Format.Open(projectDir)
	if err != nil {
		return to, err
	}
	defer open.Close()
	return Protect(open, to)
}

// Protect is [ProtectDir] for the open project.
func (c Call) Protect(to destination.Destination) (destination.Destination, error) {
	open, err := c.Project()
	if err != nil {
		return to, err
	}
	to.Exported = c.Renderer.Exported
	return Protect(open, to)
}

// WriteFile writes a small file, unless that would cost the user one.
func (c Call) WriteFile(to destination.Destination, contents []byte) error {
	to, err := c.Protect(to)
	if err != nil {
		return err
	}
	return to.Write(contents)
}

// Protect keeps a destination off the media that the project has now, and those that an undo or a checkpoint could bring back.
func Protect(open *film.Project, to destination.Destination) (destination.Destination, error) {
	past, err := project.Past(open, open.Snapshot().Assets)
	if err != nil {
		return to, err
	}
	to.Protected = map[string]id.Asset{}
	to.ProtectedNow = protectedIn(open.Dir)
	state := open.Snapshot()
	for _, asset := range past {
		if now, _ := state.Assets.Get(asset.ID); now.Location == asset.Location {
			continue
		}
		if path, presence := asset.Find(open.Dir); presence == library.Present {
			to.ProtectAsset(asset, path)
		}
	}
	return compile.Subject{State: state, Dir: open.Dir}.Protect(to), nil
}

// protectedIn reads a project from the disk, since an export outlasts its being open, and another process may be the one that edits it.
func protectedIn(projectDir string) func() (map[string]id.Asset, error) {
	return func() (map[string]id.Asset, error) {
		to, err := ProtectDir(projectDir, destination.Destination{})
		if fault.Is(err, fault.NotFound) { // it has been moved or deleted
			return nil, nil
		}
		return to.Protected, err
	}
}
