package projects

import (
	"cmp"
	"slices"

	"github.com/rivo/uniseg"

	"caskfilm/captions"
	"caskfilm/film/clips"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// minShotLength is the least that registers as a shot rather than a glitch.
const minShotLength = mediatime.Second / 8

// checkPicture goes by what is on top at each time, so it also finds a sliver of a clip that shows between two others above it.
func (ck *checker) checkPicture() {
	rate := ck.Timeline.Format.Rate
	for _, shot := range ck.State.Timelines.Topmost(ck.Timeline.ID) {
		where := new(edit.ShowRange(shot.Span))
		if shot.Clip == "" {
			ck.add(Finding{Kind: "gap", TimeRange: where, Fix: "range_extract to close it, or clip_add to fill it"},
				"There is no picture for %s.", shot.Span.Length())
		} else if shot.Span.Length() < minShotLength {
			ck.add(Finding{Kind: "flash_frame", Clip: shot.Clip, TimeRange: where, Fix: "range_extract to cut it out, or clip_trim a neighbour over it"},
				"%s is seen for only %d frames.", shot.Clip, rate.Count(shot.Span.Length()))
		}
	}
}

func (ck *checker) checkSlates() {
	for _, clip := range ck.clips(timeline.Video) {
		if clip.IsSlate() {
			where := new(edit.ShowRange(clip.Span()))
			ck.add(Finding{Kind: "slate", Clip: clip.ID, TimeRange: where, Fix: "generation_pick_take, with a take or any media"},
				"%s is still a slate.", clip.CardRef.Card)
		}
	}
}

// checkUpscaling reports each file once, at its first clip. A move that zooms in a little is not counted.
func (ck *checker) checkUpscaling() {
	const noticeable, maxIgnoredZoom = 1.2, 1.15
	clips, reported := ck.clips(timeline.Video), map[id.Asset]bool{}
	slices.SortStableFunc(clips, func(a, b timeline.Placed) int { return cmp.Compare(a.Start, b.Start) })
	for _, clip := range clips {
		asset, _ := ck.State.Assets.Get(clip.Asset)
		if asset.Media.Picture == nil || asset.Media.Linked != nil || reported[asset.ID] {
			continue
		}
		own, zoom := edit.DisplaySize(asset), clip.Modifiers.Canonical().MaxScale()
		if zoom > 1 && zoom <= maxIgnoredZoom {
			zoom = 1
		}
		fitted := clip.Fit.Place(own, edit.FrameSize(ck.Subject)).Uncropped().Size()
		if times := zoom * fitted.Div(raster.PointOf(own)).MaxSide(); times > noticeable {
			reported[asset.ID] = true
			ck.add(Finding{Kind: "upscaled", Asset: asset.ID, Clip: clip.ID, Fix: "asset_relink with replace, to a larger copy; or a smaller fit or zoom"},
				"%s is %dx%d and is shown %.1f times that size, so it will look soft.", asset.Name, own.X, own.Y, times)
		}
	}
}

func (ck *checker) checkMusic() {
	end := ck.Duration()
	for _, clip := range ck.clips(timeline.Music) {
		if clip.Start >= end && end > 0 {
			ck.add(Finding{Kind: "music_past_end", Clip: clip.ID, Fix: "clip_move or clip_delete"},
				"%s starts at %s, but the film ends at %s, so it is never heard.", clip.ID, clip.Start, end)
		}
		if clip.FittedTo != 0 && (clip.FittedTo-end).Abs() > ck.Timeline.Format.Rate.Frame() {
			ck.add(Finding{Kind: "music_not_fitted", Clip: clip.ID, Fix: "clip_add with fit_to_film"},
				"%s was fitted to end at %s, but the film now ends at %s.", clip.Asset, clip.FittedTo, end)
		}
	}
}

func (ck *checker) checkSync() {
	first, frame := map[id.Link]timeline.Placed{}, ck.Timeline.Format.Rate.Frame()
	for _, clip := range slices.Concat(ck.clips(timeline.Video), ck.clips(timeline.Audio), ck.clips(timeline.Music)) {
		lead, seen := first[clip.Link]
		switch {
		case clip.Link == "" || clip.IsGraphic():
		case !seen:
			first[clip.Link] = clip
		case clip.SyncOffset(lead).Abs() > frame/2+1:
			ck.add(Finding{Kind: "out_of_sync", Clip: clip.ID, Fix: "clip_slip or clip_move it with alone; or clip_link again if this is meant"},
				"%s has moved by %s against %s since they were linked.", clip.ID, clip.SyncOffset(lead), lead.ID)
		}
	}
}

func (ck *checker) checkNests() {
	for _, clip := range slices.Concat(ck.clips(timeline.Video), ck.clips(timeline.Audio)) {
		if over := ck.State.Timelines.Overhang(clip.Clip); over > 0 {
			ck.add(Finding{Kind: "nest_overhangs", Clip: clip.ID, Fix: "clip_ripple_trim"},
				"%s runs %s past the end of %s, and is empty there.", clip.ID, over, clip.Nested)
		}
	}
}

// checkTitles takes the pieces of one that has been cut through as one.
func (ck *checker) checkTitles() {
	placed := slices.DeleteFunc(ck.clips(timeline.Video), func(clip timeline.Placed) bool { return clip.Title == nil || clip.IsSlate() })
	for from, to := 0, 1; from < len(placed); from, to = to, to+1 {
		for to < len(placed) && continuesTitle(placed[to-1], placed[to]) {
			to++
		}
		ck.checkTitle(placed[from:to])
	}
}

func continuesTitle(clip, next timeline.Placed) bool {
	return next.Track == clip.Track && next.Start == clip.End() && next.Title.Text == clip.Title.Text
}

func (ck *checker) checkTitle(pieces []timeline.Placed) {
	const perCharacter, toNotice = mediatime.Second / 20, mediatime.Second / 2
	clip := pieces[0]
	if unfilled := compile.PlaceholderWarning(clip.Clip); unfilled != "" {
		ck.add(Finding{Kind: "unfilled_title", Clip: clip.ID, Fix: "title_set, or export_start with data"}, "%s.", unfilled)
	}
	finding := Finding{Clip: clip.ID, Fix: "title_set"}
	drawing, err := edit.ViewOfSubject(ck.Subject).DrawTitle(ck.fonts, *clip.Title, edit.FrameSize(ck.Subject))
	switch {
	case fault.Is(err, fault.Offline): // which is a finding of its own
	case err != nil:
		finding.Kind = "missing_font"
		ck.add(finding, "%s cannot be set: %v.", clip.ID, err)
	case drawing.MissingGlyphWarning() != "":
		finding.Kind = "missing_glyphs"
		ck.add(finding, "In %s, %s.", clip.ID, drawing.MissingGlyphWarning())
	case drawing.TextScale < clips.MinTitleScale:
		finding.Kind = "title_shrunk"
		ck.add(finding, "%s has so many words that it is set at %.0f%% of its size.", clip.ID, 100*drawing.TextScale)
	}
	if i := slices.IndexFunc(pieces, func(c timeline.Placed) bool { return c.Title.Contrast() < graphic.MinContrast }); i >= 0 {
		faint := pieces[i]
		ck.add(Finding{Kind: "title_low_contrast", Clip: faint.ID, Fix: "title_set"},
			"The text of %s has a contrast of %.1f to 1 with what is behind it, and needs %d to 1 to be read.",
			faint.ID, faint.Title.Contrast(), graphic.MinContrast)
	}
	letters := uniseg.GraphemeClusterCount(clip.Title.Text + *cmp.Or(clip.Title.Subtitle, new("")))
	shown := pieces[len(pieces)-1].End() - clip.Start
	if needed := toNotice + mediatime.Ticks(letters)*perCharacter; shown < needed {
		finding.Kind = "title_too_brief"
		ck.add(finding, "%s is on screen for %s, but takes about %s to read.", clip.ID, shown, needed)
	}
}

// checkMusicOverSpeech finds music that would drown words.
func (ck *checker) checkMusicOverSpeech() {
	const lowEnough = -6 // dB
	spoken := ck.State.Captions.Read(ck.State.Timelines).Speech(ck.Timeline.ID)
	for _, music := range ck.clips(timeline.Music) {
		track := ck.State.Timelines.TrackOf(music.Clip)
		mixed := track.Duck != nil || len(track.Modifiers)+len(music.Modifiers) > 0 || music.Gain+track.Gain <= lowEnough
		if mixed || !music.Outputs(effect.Sound, track) {
			continue
		}
		i := slices.IndexFunc(spoken, func(word captions.TimelineWord) bool {
			return word.Span.End > music.Start && (music.Loop || word.Span.Start < music.End())
		})
		if i >= 0 {
			ck.add(Finding{Kind: "music_over_speech", Clip: music.ID, Fix: "track_set_ducking or clip_set_gain"},
				"%s plays at full level under the speech from %s.", music.ID, edit.FormatTime(spoken[i].Span.Start))
		}
	}
}
