package flowlink

import (
	"caskfilm/internal/cache"
	"caskfilm/internal/lists"
	"caskfilm/internal/naming"
	"caskfilm/library"
)

// Locate is [library.Asset.Locate], which cannot tell one project from another.
// A film that has been moved beside a namesake of its Flow project still finds its own.
func Locate(asset library.Asset, filmDir string) (path string, found bool) {
	path, found = asset.Locate(filmDir)
	imported := naming.OnDisk(asset.Path)
	if !found || asset.Media.Linked == nil || path == imported {
		return path, found
	}
	if own, err := Read(imported); err != nil || !own.Is(asset) {
		return path, true
	}
	if beside, err := Read(path); err != nil || beside.Is(asset) {
		return path, true
	}
	return imported, true
}

// Is reports whether the project is the one that an asset was made from, or a copy of its folder.
func (p Project) Is(asset library.Asset) bool { return p.Identity == asset.Media.Linked.Identity }

// Stamp changes whenever an asset's project does. It reads no database, so it can be asked for often.
func Stamp(asset library.Asset, filmDir string) cache.Key {
	return cache.KeyOf(lists.Map(asset.Candidates(filmDir), library.KeyOf))
}
