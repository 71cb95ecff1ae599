package assets

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// hashLargeFiles gives large files a moment to be hashed, and as long as they need if they look like a redacted recording.
func hashLargeFiles(ctx context.Context, v edit.View, files []ProbedFile) error {
	redacted := library.IndexRedacted(v.Assets.Values())
	briefly, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for i, file := range files {
		hashing := briefly
		if original, likely := redacted.Find(file.Fingerprint); likely {
			hashing = ctx
			if path, found := original.Locate(v.Dir); found && original.Identity().Content == "" {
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

// AddFiles adds files to the library. One content is one asset, and a file that has changed in its place is read anew.
func AddFiles(e *edit.Edit, files []ProbedFile) {
	known := assetIndex{byPath: map[string][]id.Asset{}, bySample: map[string][]id.Asset{}}
	for asset := range e.Assets.Values() {
		known.add(asset, e.Dir)
	}
	for _, file := range files {
		asset, exists := findKnown(e, file, known)
		var note string
		switch {
		case !exists:
			asset = file.ApplyTo(library.Asset{ID: id.Next[id.Asset](e.IDs), Name: filepath.Base(file.Path)}, e.Dir)
			e.Assets.Put(asset.ID, asset)
		case !asset.MatchesAt(file.Path, file.Fingerprint):
			note = reimport(e, asset, file)
		case !slices.Contains(asset.KnownPaths(e.Dir), file.Path):
			note = relinkDuplicate(e, asset, file)
		}
		if !exists || note != "" {
			asset, _ = e.Assets.Get(asset.ID)
			known.add(asset, e.Dir)
		}
		if note != "" {
			file.Notes = append(slices.Clip(file.Notes), note)
		}
		e.Report.IDs = append(e.Report.IDs, string(asset.ID))
		for _, note := range file.Notes {
			e.Report.Warnings = append(e.Report.Warnings, fmt.Sprintf("%s (%s): %s.", asset.Name, asset.ID, note))
		}
	}
	pairLivePhotos(e)
}

// findKnown finds the asset that has a file's contents, or else the one whose file it has replaced. Other contents at a path
// where an asset only used to be are another file: cameras give the same names again on every card.
func findKnown(e *edit.Edit, file ProbedFile, known assetIndex) (library.Asset, bool) {
	for _, name := range slices.Concat(known.byPath[file.Path], known.bySample[file.Fingerprint.Sample]) {
		if asset, _ := e.Assets.Get(name); asset.IsSameFile(file.Path, file.Fingerprint, e.Dir) {
			return asset, true
		}
	}
	for _, name := range known.byPath[file.Path] {
		asset, _ := e.Assets.Get(name)
		if now, _ := asset.Locate(e.Dir); now == file.Path {
			return asset, true
		}
	}
	return library.Asset{}, false
}

// relinkDuplicate takes another file with an asset's contents, in place of its own if that is gone. It returns what to tell the caller.
func relinkDuplicate(e *edit.Edit, asset library.Asset, file ProbedFile) string {
	if _, presence := asset.Find(e.Dir); presence == library.Present {
		return fmt.Sprintf("%s has the same contents, so it is this asset", file.Path)
	}
	e.Assets.Put(asset.ID, asset.Relinked(file.Path, file.Fingerprint, e.Dir))
	return fmt.Sprintf("its file was found at %s, and is read from there", file.Path)
}

// reimport reads an asset anew from its changed file, unless its clips would then not fit or it has redactions.
// It returns what to tell the caller.
func reimport(e *edit.Edit, asset library.Asset, file ProbedFile) string {
	if err := asset.CheckReplaceable(e.Assets); err != nil {
		return fmt.Sprintf("the file has changed, and was not read anew: %v", filmapp.Remedies.Explain(err))
	}
	clips, _ := e.FindClips(e.Timelines.Uses()[asset.ID])
	for _, clip := range clips {
		track, _ := e.Timelines.Tracks.Get(clip.Track)
		rate := e.Timelines.TimelineOf(track.ID).Format.Rate
		if err := film.ExtentOf(file.Media).CheckClip(clip.Clip, track, rate); err != nil {
			return fmt.Sprintf("the file has been replaced by one that does not fit %s (%v), so it was not read anew; trim or delete that clip first", clip.ID, err)
		}
	}
	e.Assets.Put(asset.ID, file.ApplyTo(asset, e.Dir))
	dropped := "any corrections from asset_interpret"
	if _, transcribed := e.Captions.TranscriptOf(asset.ID); transcribed {
		e.Captions.Detach(asset.ID)
		dropped = "the old transcript or " + dropped
	}
	return fmt.Sprintf("the file has changed and was read anew, without %s; its %d clips play the new contents", dropped, len(clips))
}

// pairLivePhotos joins stills and videos to their other halves.
func pairLivePhotos(e *edit.Edit) {
	videos := map[string]library.Asset{}
	for asset := range e.Assets.Values() {
		if asset.Media.Kind == library.Video && asset.Pair == "" {
			videos[library.Stem(asset.Path)] = asset
		}
	}
	for _, still := range slices.Collect(e.Assets.Values()) {
		if video, ok := videos[library.Stem(still.Path)]; ok && still.Pair == "" && still.PairsWith(video) {
			still.Pair, video.Pair = video.ID, still.ID
			e.Assets.Put(still.ID, still)
			e.Assets.Put(video.ID, video)
			delete(videos, library.Stem(still.Path))
		}
	}
}
