package flowlink

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"

	"caskfilm/common/exports"
	"caskfilm/export/destination"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Protect adds to a destination's protected files the media and fonts of the Flow projects among a film's assets.
// A project that cannot be read adds none.
func Protect(to destination.Destination, assets exports.Assets, filmDir string) {
	for asset := range assets.Values() {
		if asset.Media.Linked == nil {
			continue
		}
		for _, place := range asset.KnownPaths(filmDir) {
			linked, err := Read(place)
			if err != nil {
				continue
			}
			for path := range exports.ProtectAssets(destination.Destination{}, linked.State.Assets, linked.Dir).Protected {
				to.Protected[path] = asset.ID
			}
		}
	}
}

// FindMoved is [library.FindMoved] for the Flow projects among some assets, which are known by their identities.
func FindMoved(ctx context.Context, root string, assets []library.Asset) (found map[id.Asset]library.Moved, doubts []error) {
	assets = slices.DeleteFunc(slices.Clone(assets), func(asset library.Asset) bool { return asset.Media.Linked == nil })
	if len(assets) == 0 {
		return nil, nil
	}
	projects, err := findProjects(ctx, root)
	if err != nil { // one that was not reached may be the better match
		return nil, []error{fault.New(fault.Timeout, "The search for Flow projects did not finish (%v); name a folder nearer them", err)}
	}
	found = map[id.Asset]library.Moved{}
	for _, asset := range assets {
		copies := projects[asset.Media.Linked.Identity]
		renamed := func(path string) bool { return library.NameOf(path) != library.NameOf(asset.Path) }
		if named := slices.DeleteFunc(slices.Clone(copies), renamed); len(named) > 0 {
			copies = named
		}
		if len(copies) > 1 { // which may have been edited apart
			doubts = append(doubts, fault.Hint{Remedy: fault.RelinkByPath}.New(fault.InvalidArgument,
				"%s and %s are copies of one project, and either could be %s", filepath.Dir(copies[0]), filepath.Dir(copies[1]), asset.ID))
		} else if len(copies) == 1 {
			found[asset.ID] = library.Moved{Path: copies[0], Fingerprint: asset.Fingerprint}
		}
	}
	return found, doubts
}

// findProjects lists the databases of the Flow projects in a folder and all below it, by their identities.
func findProjects(ctx context.Context, root string) (map[string][]string, error) {
	projects := map[string][]string{}
	return projects, filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		if library.IsProjectFile(path) {
			if linked, err := Read(path); err == nil {
				projects[linked.Identity] = append(projects[linked.Identity], path)
			}
		}
		return ctx.Err()
	})
}
