package exports

import (
	"maps"

	"caskfilm/engine/entity"
	"caskfilm/engine/project"
	"caskfilm/export/destination"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Assets is a project's library.
type Assets = entity.Table[id.Asset, library.Asset]

// Guard keeps destinations off the media of an app's projects.
type Guard[S project.State[S]] struct {
	Format project.Format[S]
	Assets func(S) *Assets
}

// ProtectDir returns a destination that refuses to replace the media of the project in a folder.
func (g Guard[S]) ProtectDir(projectDir string, to destination.Destination) (destination.Destination, error) {
	open, err := g.Format.Open(projectDir)
	if err != nil {
		return to, err
	}
	defer open.Close()
	return g.Protect(open, to)
}

// Protect keeps a destination off the media that the project has now, and those that an undo or a checkpoint could bring back.
func (g Guard[S]) Protect(open *project.Project[S], to destination.Destination) (destination.Destination, error) {
	past, err := project.Past(open, g.Assets(open.Snapshot()))
	if err != nil {
		return to, err
	}
	to.Protected = map[string]id.Asset{}
	to.ProtectedNow = g.protectedIn(open.Dir)
	assets := g.Assets(open.Snapshot())
	for _, asset := range past {
		if now, _ := assets.Get(asset.ID); now.Location == asset.Location {
			continue
		}
		if path, presence := asset.Find(open.Dir); presence == library.Present {
			to.ProtectAsset(asset, path)
		}
	}
	return ProtectAssets(to, assets, open.Dir), nil
}

// protectedIn reads a project from the disk, since an export outlasts its being open, and another process may be the one that edits it.
func (g Guard[S]) protectedIn(projectDir string) func() (map[string]id.Asset, error) {
	return func() (map[string]id.Asset, error) {
		to, err := g.ProtectDir(projectDir, destination.Destination{})
		if fault.Is(err, fault.NotFound) { // it has been moved or deleted
			return nil, nil
		}
		return to.Protected, err
	}
}

// ProtectAssets returns a destination that also refuses to be the file of any asset.
func ProtectAssets(to destination.Destination, assets *Assets, projectDir string) destination.Destination {
	earlier := to.Protected
	to.Protected = map[string]id.Asset{}
	maps.Copy(to.Protected, earlier)
	for asset := range assets.Values() {
		for _, place := range asset.KnownPaths(projectDir) {
			to.ProtectAsset(asset, place)
		}
	}
	return to
}
