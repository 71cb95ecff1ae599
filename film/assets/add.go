package assets

import (
	"fmt"
	"slices"

	"caskfilm/common/imports"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/library"
)

// AddFiles adds files to the library, and reports their ids in order.
func AddFiles(e *edit.Edit, files []imports.File) {
	names, warnings := e.Library().Add(files, func(asset library.Asset, file imports.File) string { return reimport(e, asset, file) })
	for _, name := range names {
		e.Report.IDs = append(e.Report.IDs, string(name))
	}
	e.Report.Warnings = append(e.Report.Warnings, warnings...)
	pairLivePhotos(e)
}

// reimport reads an asset anew from its changed file, unless its clips would then not fit or it has redactions.
// It returns what to tell the caller.
func reimport(e *edit.Edit, asset library.Asset, file imports.File) string {
	if file.Media.Linked != nil {
		return reimportLinked(e, asset, file)
	}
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
