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

// hashLargeFiles gives huge files a moment to be hashed, and as long as they need if they look like a redacted recording.
func hashLargeFiles(ctx context.Context, v edit.View, arrivals []ProbedFile) error {
	twins := library.IndexRedacted(v.Assets.Values())
	moment, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for i, arrived := range arrivals {
		patience := moment
		if twin, likely := twins.Find(arrived.Fingerprint); likely {
			patience = ctx
			if path, found := twin.Locate(v.Dir); found && twin.Identity().Content == "" {
				_, _ = library.IdentifyWhole(ctx, path) // without it, the two are told apart by their places
			}
		}
		if arrived.Fingerprint.Content != "" {
			continue
		}
		if whole, err := library.IdentifyWhole(patience, arrived.Path); err == nil && arrived.Fingerprint.Unchanged(whole) {
			arrivals[i].Fingerprint = whole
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
func AddFiles(e *edit.Edit, arrivals []ProbedFile) {
	known := assetIndex{map[string][]id.Asset{}, map[string][]id.Asset{}}
	for asset := range e.Assets.Values() {
		known.add(asset, e.Dir)
	}
	for _, arrived := range arrivals {
		asset, exists := findKnown(e, arrived, known)
		var note string
		switch {
		case !exists:
			asset = arrived.ApplyTo(library.Asset{ID: id.Next[id.Asset](e.IDs), Name: filepath.Base(arrived.Path)}, e.Dir)
			e.Assets.Put(asset.ID, asset)
		case !asset.MatchesAt(arrived.Path, arrived.Fingerprint):
			note = reimport(e, asset, arrived)
		case !slices.Contains(asset.KnownPaths(e.Dir), arrived.Path):
			note = relinkDuplicate(e, asset, arrived)
		}
		if !exists || note != "" {
			asset, _ = e.Assets.Get(asset.ID)
			known.add(asset, e.Dir)
		}
		if note != "" {
			arrived.Notes = append(slices.Clip(arrived.Notes), note)
		}
		e.Report.IDs = append(e.Report.IDs, string(asset.ID))
		for _, note := range arrived.Notes {
			e.Report.Warnings = append(e.Report.Warnings, fmt.Sprintf("%s (%s): %s.", asset.Name, asset.ID, note))
		}
	}
	pairLivePhotos(e)
}

// findKnown finds the asset that has a file's contents, or else the one whose file it has replaced. Other contents at a path
// where an asset only used to be are another file: cameras give the same names again on every card.
func findKnown(e *edit.Edit, arrived ProbedFile, known assetIndex) (library.Asset, bool) {
	for _, name := range slices.Concat(known.byPath[arrived.Path], known.bySample[arrived.Fingerprint.Sample]) {
		if asset, _ := e.Assets.Get(name); asset.IsSameFile(arrived.Path, arrived.Fingerprint, e.Dir) {
			return asset, true
		}
	}
	for _, name := range known.byPath[arrived.Path] {
		asset, _ := e.Assets.Get(name)
		if now, _ := asset.Locate(e.Dir); now == arrived.Path {
			return asset, true
		}
	}
	return library.Asset{}, false
}

// relinkDuplicate takes another file with an asset's contents, in place of its own if that is gone. It returns what to tell the caller.
func relinkDuplicate(e *edit.Edit, asset library.Asset, arrived ProbedFile) string {
	if _, presence := asset.Find(e.Dir); presence == library.Present {
		return fmt.Sprintf("%s has the same contents, so it is this asset", arrived.Path)
	}
	e.Assets.Put(asset.ID, asset.Relinked(arrived.Path, arrived.Fingerprint, e.Dir))
	return fmt.Sprintf("its file was found at %s, and is read from there", arrived.Path)
}

// reimport reads an asset anew from its changed file, unless its clips would then not fit or it has redactions. It returns what to tell the caller.
func reimport(e *edit.Edit, asset library.Asset, arrived ProbedFile) string {
	if err := asset.CheckReplaceable(e.Assets); err != nil {
		return fmt.Sprintf("the file has changed, and was not read anew: %v", filmapp.Remedies.Explain(err))
	}
	clips, _ := e.FindClips(e.Timelines.Uses()[asset.ID])
	for _, clip := range clips {
		track, _ := e.Timelines.Tracks.Get(clip.Track)
		if err := film.ExtentOf(arrived.Media).CheckClip(clip.Clip, track, e.Timelines.TimelineOf(track.ID).Format.Rate); err != nil {
			return fmt.Sprintf("the file has been replaced by one that does not fit %s (%v), so it was not read anew; trim or delete that clip first", clip.ID, err)
		}
	}
	e.Assets.Put(asset.ID, arrived.ApplyTo(asset, e.Dir))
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
