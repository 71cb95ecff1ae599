package imports

import (
	"context"
	"fmt"
	"slices"
	"time"

	"caskfilm/engine/entity"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Library is the assets of the project in a folder, in a snapshot or a draft.
type Library struct {
	Assets entity.Table[id.Asset, library.Asset]
	IDs    id.Counters
	Dir    string
}

// Reimport reads an asset anew from its changed file, if the app allows that, and returns what to tell the caller.
type Reimport func(asset library.Asset, file File) (note string)

// Add adds files, and returns their ids in order. One content is one asset.
func (l Library) Add(files []File, reimport Reimport) (names []id.Asset, warnings []string) {
	known := assetIndex{byPath: map[string][]id.Asset{}, bySample: map[string][]id.Asset{}}
	for asset := range l.Assets.Values() {
		known.add(asset, l.Dir)
	}
	for _, file := range files {
		asset, exists := l.findKnown(file, known)
		var note string
		switch {
		case !exists:
			asset = l.NewAsset(file)
			l.Assets.Put(asset.ID, asset)
		case !asset.MatchesAt(file.Path, file.Fingerprint) || file.Media.Linked != nil:
			note = reimport(asset, file)
		case !slices.Contains(asset.KnownPaths(l.Dir), file.Path):
			note = l.relinkDuplicate(asset, file)
		}
		if !exists || note != "" {
			asset, _ = l.Assets.Get(asset.ID)
			known.add(asset, l.Dir)
		}
		if note != "" {
			file.Notes = append(slices.Clip(file.Notes), note)
		}
		names = append(names, asset.ID)
		for _, note := range file.Notes {
			warnings = append(warnings, fmt.Sprintf("%s (%s): %s.", asset.Name, asset.ID, note))
		}
	}
	return names, warnings
}

// NewAsset gives a file an id and a name.
func (l Library) NewAsset(file File) library.Asset {
	return file.ApplyTo(library.Asset{ID: id.Next[id.Asset](l.IDs), Name: library.NameOf(file.Path)}, l.Dir)
}

// assetIndex finds the assets that a file may be.
type assetIndex struct {
	byPath, bySample map[string][]id.Asset
}

func (x assetIndex) add(asset library.Asset, projectDir string) {
	for _, path := range asset.KnownPaths(projectDir) {
		x.byPath[path] = append(x.byPath[path], asset.ID)
	}
	x.bySample[asset.Fingerprint.Sample] = append(x.bySample[asset.Fingerprint.Sample], asset.ID)
}

// findKnown finds the asset that has a file's contents, or else the one whose file it has replaced. Other contents at a path
// where an asset only used to be are another file: cameras give the same names again on every card.
func (l Library) findKnown(file File, known assetIndex) (library.Asset, bool) {
	if file.Media.Linked != nil {
		return l.findLinked(file)
	}
	for _, name := range slices.Concat(known.byPath[file.Path], known.bySample[file.Fingerprint.Sample]) {
		if asset, _ := l.Assets.Get(name); asset.IsSameFile(file.Path, file.Fingerprint, l.Dir) {
			return asset, true
		}
	}
	for _, name := range known.byPath[file.Path] {
		asset, _ := l.Assets.Get(name)
		if now, _ := asset.Locate(l.Dir); now == file.Path {
			return asset, true
		}
	}
	return library.Asset{}, false
}

// findLinked finds the asset that plays the project in a place, or else one that has lost that project.
// A copy of a project that is still there is another asset, since the two may be edited apart.
func (l Library) findLinked(file File) (lost library.Asset, found bool) {
	for asset := range l.Assets.Values() {
		if asset.Media.Linked == nil {
			continue
		}
		path, online := asset.Locate(l.Dir)
		if path == file.Path && !file.isNamesakeOf(asset) {
			return asset, true
		}
		if !online && !found && file.isProjectOf(asset) {
			lost, found = asset, true
		}
	}
	return lost, found
}

// relinkDuplicate takes another file with an asset's contents, in place of its own if that is gone. It returns what to tell the caller.
func (l Library) relinkDuplicate(asset library.Asset, file File) string {
	if _, presence := asset.Find(l.Dir); presence == library.Present {
		return fmt.Sprintf("%s has the same contents, so it is this asset", file.Path)
	}
	l.Assets.Put(asset.ID, asset.Relinked(file.Path, file.Fingerprint, l.Dir))
	return fmt.Sprintf("its file was found at %s, and is read from there", file.Path)
}

// hashLargeFiles gives large files a moment to be hashed, and as long as they need if they look like a redacted recording.
func (l Library) hashLargeFiles(ctx context.Context, files []File) error {
	redacted := library.IndexRedacted(l.Assets.Values())
	briefly, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for i, file := range files {
		hashing := briefly
		if original, likely := redacted.Find(file.Fingerprint); likely {
			hashing = ctx
			if path, found := original.Locate(l.Dir); found && original.Identity().Content == "" {
				_, _ = library.IdentifyWhole(ctx, path) // without it, the two are told apart by their places
			}
		}
		if file.Fingerprint.Content != "" {
			continue
		}
		if whole, err := library.IdentifyWhole(hashing, file.Path); err == nil && file.Fingerprint.Unchanged(whole) {
			files[i].Fingerprint = whole
		}
	}
	return ctx.Err()
}
