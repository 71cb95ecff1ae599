package shots

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"caskfilm/canvas"
	"caskfilm/common/imports"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/film/generate"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// renderedFile is a video of a shot that is ready to join the project.
type renderedFile struct {
	Shot   id.Shot      `json:"shot"`
	Pass   scenes.Pass  `json:"pass"`
	Digest string       `json:"digest"`
	File   imports.File `json:"file"`
	// SourceFrames let a redaction that is made later on one of the set's pictures stop this from being exported.
	SourceFrames []library.SourceFrame `json:"sightings,omitempty"`
}

// existingRenderPath finds a shot's render, if that is the same as one that is wanted.
func existingRenderPath(v edit.View, wanted renderedFile) (path string, found bool) {
	shot, _ := v.Scenes.Shots.Get(wanted.Shot)
	asset, exists := v.Assets.Get(shot.Renders[wanted.Pass].Asset)
	if !exists || shot.Renders[wanted.Pass].Digest != wanted.Digest {
		return "", false
	}
	path, presence := asset.Find(v.Dir)
	return path, presence == library.Present
}

func cardOf(v edit.View, shot id.Shot) id.Card {
	for _, card := range v.Canvas.Where(func(card canvas.Card) bool { return card.Shot == shot }) {
		return card.ID
	}
	return ""
}

// applyRender makes a video the shot's. The asset keeps its id, so every clip and card of it shows the new one.
func applyRender(e *edit.Edit, made renderedFile) error {
	shot, scene, err := findShot(e.View, made.Shot)
	if err != nil {
		return fault.New(fault.NotFound, "%s was deleted while it was rendered", made.Shot)
	}
	asset, exists := e.Assets.Get(shot.Renders[made.Pass].Asset)
	if _, current := existingRenderPath(e.View, made); !current {
		asset.Provenance = nil
		if !exists {
			asset.ID, asset.Name = id.Next[id.Asset](e.IDs), filepath.Base(made.File.Path)
		} else if err := asset.CheckReplaceable(e.Assets); err != nil {
			return filmapp.Remedies.Explain(err)
		}
		was := asset.Media.Duration
		asset = made.File.ApplyTo(asset, e.Dir)
		asset.Provenance = &library.Provenance{Shot: shot.ID, Time: shot.Start, SourceFrames: made.SourceFrames}
		e.Assets.Put(asset.ID, asset)
		refitClips(e, asset, was)
		shot.Renders = maps.Collect(maps.All(shot.Renders))
		shot.Renders[made.Pass] = scenes.Render{Asset: asset.ID, Digest: made.Digest}
		e.Scenes.Shots.Put(shot.ID, shot)
	}
	e.Report.ID = string(asset.ID)
	return generate.ShowShot(e, shot.ID, scene.Name+": "+shot.Name, cmp.Or(shot.Renders[scenes.ColourPass].Asset, asset.ID))
}

// refitClips treats a new render as a card's clips treat a new take. They keep their times, and hold its last frame where it is too short.
func refitClips(e *edit.Edit, asset library.Asset, was mediatime.Ticks) {
	uses := func() []timeline.Placed {
		clips, _ := e.FindClips(e.Timelines.Uses()[asset.ID])
		slices.SortFunc(clips, func(a, b timeline.Placed) int {
			return cmp.Or(id.Compare(a.Track, b.Track), cmp.Compare(a.Start, b.Start))
		})
		return clips
	}
	e.Timelines.RemoveHolds(uses())
	extent := film.ExtentOf(asset.Media)
	for _, clip := range uses() {
		end := clip.SourceRange().End
		if clip.FreezeAt != nil {
			e.Timelines.SwapFreeze(clip.ID, asset.ID, 0, extent)
		} else if held := e.Timelines.SwapMedia(clip.ID, clip.Clip, extent); held > 0 {
			e.Warn("The shot is now too short for %s, so its last frame is held for %s; lengthen the shot, or cut the hold out.", clip.ID, held)
		} else if extent.Length > max(was, end) && end+e.Timelines.FrameOf(clip.Clip) > was {
			e.Note("The shot is now %s longer than %s plays; clip_ripple_trim brings that in.", extent.Length-end, clip.ID)
		}
	}
}
