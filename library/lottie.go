package library

import (
	"path/filepath"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/internal/lists"
	"caskfilm/internal/lru"
	"caskfilm/media/lottie"
)

// namedImages has those of Lottie files that have changed since they were imported, by the files' keys.
var namedImages = lru.New[cache.Key, []string](MaxImport)

// imagePaths returns the images that a Lottie asset had when it was imported, and any that its file has named since.
func (a Asset) imagePaths(animation string) []string {
	names := a.Media.Images
	if now, key, err := IdentifyWithKey(animation); err == nil && !a.Matches(now) {
		named, known := namedImages.Get(key)
		if !known {
			if file, err := lottie.Open(animation); err == nil {
				named = file.ImageNames()
			}
			namedImages.Add(key, named)
		}
		names = slices.Concat(names, named)
	}
	return lists.Map(names, func(name string) string { return filepath.Join(filepath.Dir(animation), filepath.FromSlash(name)) })
}
