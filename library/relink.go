package library

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Moved is a file that has an asset's contents.
type Moved struct {
	Path        string
	Fingerprint Fingerprint
}

// FindMoved looks in a folder and all below it for the files of some assets, by their contents. Among files with the same contents,
// one with the old name is preferred. Doubts say why an asset that had candidates got none.
func FindMoved(ctx context.Context, root string, assets []Asset) (found map[id.Asset]Moved, doubts []error, err error) {
	found = map[id.Asset]Moved{}
	candidates, err := findCandidates(ctx, root, assets)
	if err != nil { // a file that was not reached may be the better match
		return found, nil, err
	}
	for _, asset := range assets {
		file, ok, err := asset.chooseCandidate(ctx, candidates[asset.ID])
		if err != nil {
			doubts = append(doubts, err)
		} else if ok {
			found[asset.ID] = file
		}
	}
	return found, doubts, ctx.Err()
}

// findCandidates lists the files that have each asset's size and samples.
func findCandidates(ctx context.Context, root string, assets []Asset) (map[id.Asset][]Moved, error) {
	bySize := map[int64][]Asset{}
	for _, asset := range assets {
		bySize[asset.Fingerprint.Size] = append(bySize[asset.Fingerprint.Size], asset)
	}
	candidates := map[id.Asset][]Moved{}
	return candidates, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return ctx.Err() // a folder that cannot be read is passed over
		}
		info, err := os.Stat(path)
		if err != nil || bySize[info.Size()] == nil {
			return ctx.Err()
		}
		file, err := FingerprintOf(path)
		for _, asset := range bySize[info.Size()] {
			if err != nil || !asset.Matches(file) {
				continue
			}
			if entry.Name() == filepath.Base(asset.Path) {
				candidates[asset.ID] = slices.Insert(candidates[asset.ID], 0, Moved{Path: path, Fingerprint: file})
			} else {
				candidates[asset.ID] = append(candidates[asset.ID], Moved{Path: path, Fingerprint: file})
			}
		}
		return ctx.Err()
	})
}

// chooseCandidate reads candidates through, until one is the asset's.
func (a Asset) chooseCandidate(ctx context.Context, candidates []Moved) (chosen Moved, ok bool, err error) {
	known := a.Identity().Content != ""
	if !known && len(candidates) == 1 {
		return candidates[0], true, nil
	}
	for _, file := range candidates {
		if file.Fingerprint, err = IdentifyWhole(ctx, file.Path); err != nil {
			return chosen, false, fault.New(fault.Timeout, "%s may be %s, but has not been read through (%v); ask again", file.Path, a.ID, err)
		}
		switch {
		case !a.Matches(file.Fingerprint):
		case known:
			return file, true, nil
		case !ok:
			chosen, ok = file, true
		case file.Fingerprint.Content != chosen.Fingerprint.Content:
			return chosen, false, fault.Hint{Remedy: fault.RelinkByPath}.New(fault.InvalidArgument,
				"%s and %s differ, and either could be %s, which was never read through", chosen.Path, file.Path, a.ID)
		}
	}
	return chosen, ok, nil
}
