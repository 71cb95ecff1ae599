package exports

import (
	"iter"
	"maps"
	"slices"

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
	Assets func(S) Assets
	// Linked, if it is set, protects the files that assets need in their turn.
	Linked func(to destination.Destination, assets Assets, projectDir string)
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
	to.ProtectedNow = func() (map[string]id.Asset, error) { return g.protectedNow(open) }
	protectVersions(to, slices.Collect(g.Assets(open.Snapshot()).Values()), past, open.Dir)
	g.protectLinked(to, open)
	return to, nil
}

func (g Guard[S]) protectLinked(to destination.Destination, open *project.Project[S]) {
	if g.Linked != nil {
		g.Linked(to, g.Assets(open.Snapshot()), open.Dir)
	}
}

// protectedNow also reads the assets in the project's file, since an export outlasts its being open, and another process may edit it.
func (g Guard[S]) protectedNow(open *project.Project[S]) (map[string]id.Asset, error) {
	assets := g.Assets(open.Snapshot())
	to := ProtectAssets(destination.Destination{}, assets, open.Dir)
	g.protectLinked(to, open)
	if _, err := project.Folder(g.Format.App, open.Dir); fault.Is(err, fault.NotFound) { // it has been moved or deleted
		return to.Protected, nil
	}
	present, past, err := project.PeekVersions[library.Asset](open.Dir, assets.Kind())
	if fault.Is(err, fault.Damaged) && g.Format.Policy == project.Unleased { // exports go on from memory
		return to.Protected, nil
	}
	if err != nil {
		return nil, err
	}
	protectVersions(to, present, past, open.Dir)
	return to.Protected, nil
}

// protectVersions protects every place where an asset may be, and the files that its past forms still lead to.
func protectVersions(to destination.Destination, present, past []library.Asset, projectDir string) {
	locations := map[id.Asset]library.Location{}
	for _, asset := range present {
		locations[asset.ID] = asset.Location
	}
	for _, asset := range past {
		if locations[asset.ID] == asset.Location {
			continue
		}
		if path, presence := asset.Find(projectDir); presence == library.Present {
			to.ProtectAsset(asset, path)
		}
	}
	protectKnownPaths(to, slices.Values(present), projectDir)
}

// ProtectAssets returns a destination that also refuses to be the file of any asset.
func ProtectAssets(to destination.Destination, assets Assets, projectDir string) destination.Destination {
	earlier := to.Protected
	to.Protected = map[string]id.Asset{}
	maps.Copy(to.Protected, earlier)
	protectKnownPaths(to, assets.Values(), projectDir)
	return to
}

func protectKnownPaths(to destination.Destination, assets iter.Seq[library.Asset], projectDir string) {
	for asset := range assets {
		for _, place := range asset.KnownPaths(projectDir) {
			to.ProtectAsset(asset, place)
		}
	}
}
