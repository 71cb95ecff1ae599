package flowlink

import "caskfilm/library"

// Locate is [library.Asset.Locate], which cannot tell one project from another.
// A film that has been moved beside a namesake of its Flow project still finds its own.
func Locate(asset library.Asset, filmDir string) (path string, found bool) {
	return Pinned(asset, filmDir).Locate(filmDir)
}

// Pinned returns an asset without its place beside the film, if another project is there and its own is where it was imported.
func Pinned(asset library.Asset, filmDir string) library.Asset {
	places := asset.Candidates(filmDir)
	if asset.Media.Linked == nil || len(places) < 2 {
		return asset
	}
	beside, imported := places[0], places[1]
	if own, err := Read(imported); err != nil || !own.Is(asset) {
		return asset
	}
	if other, err := Read(beside); err == nil && !other.Is(asset) {
		asset.Relative = ""
	}
	return asset
}

// Is reports whether the project is the one that an asset was made from, or a copy of its folder.
func (p Project) Is(asset library.Asset) bool { return p.Identity == asset.Media.Linked.Identity }
