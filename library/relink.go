package library

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"caskfilm/internal/id"
)

// FindMoved looks in a folder and all below it for the files of some assets, by their contents.
// Among files with the same contents, one with the old name is preferred.
func FindMoved(ctx context.Context, root string, assets []Asset) (map[id.Asset]string, error) {
	bySize := map[int64][]Asset{}
	for _, asset := range assets {
		bySize[asset.Fingerprint.Size] = append(bySize[asset.Fingerprint.Size], asset)
	}
	found, named := map[id.Asset]string{}, map[id.Asset]bool{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if len(named) == len(assets) {
			return fs.SkipAll
		}
		if err != nil || entry.IsDir() {
			return ctx.Err() // a folder that cannot be read is passed over
		}
		info, err := os.Stat(path)
		if err != nil || bySize[info.Size()] == nil {
			return ctx.Err()
		}
		fingerprint, _ := FingerprintOf(path)
		for _, asset := range bySize[info.Size()] {
			if named[asset.ID] || !fingerprint.SameContent(asset.Fingerprint) {
				continue
			}
			if entry.Name() == filepath.Base(asset.Path) {
				found[asset.ID], named[asset.ID] = path, true
			} else if found[asset.ID] == "" {
				found[asset.ID] = path
			}
		}
		return ctx.Err()
	})
	return found, err
}
