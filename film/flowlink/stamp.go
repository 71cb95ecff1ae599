package flowlink

import (
	"path/filepath"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/internal/lists"
	"caskfilm/internal/lru"
	"caskfilm/library"
)

// Stamp changes whenever an asset's project does, or a file of that project's library.
// It reads a database only when that has changed, so it can be asked for often.
func Stamp(asset library.Asset, filmDir string) cache.Key {
	var keys []cache.Key
	for _, place := range asset.Candidates(filmDir) {
		key := library.StateKeyOf(place)
		keys = append(keys, key)
		for _, own := range libraryOf(place, key) {
			for _, path := range own.Candidates(filepath.Dir(place)) {
				keys = append(keys, lists.Map(own.Files(path), library.StateKeyOf)...)
			}
		}
	}
	return cache.KeyOf(keys)
}

// libraries has the assets of projects, by the keys of their databases.
var libraries = lru.New[cache.Key, []library.Asset](256)

// libraryOf returns no assets for a project that cannot be read.
func libraryOf(path string, key cache.Key) []library.Asset {
	if assets, known := libraries.Get(key); known {
		return assets
	}
	project, err := Read(path)
	if err != nil {
		return nil
	}
	assets := slices.Collect(project.State.Assets.Values())
	libraries.Add(key, assets)
	return assets
}
