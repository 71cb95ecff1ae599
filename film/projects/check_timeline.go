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
func (x *checker) checkPicture() {
	rate := x.Timeline.Format.Rate
	for _, shot := range x.State.Timelines.Topmost(x.Timeline.ID) {
		where := new(edit.ShowRange(shot.Span))
		if shot.Clip == "" {
			x.add(Finding{Kind: "gap", TimeRange: where, Fix: "range_extract to close it, or clip_add to fill it"}, "There is no picture for %s.", shot.Span.Length())
		} else if shot.Span.Length() < minShotLength {
			x.add(Finding{Kind: "flash_frame", Clip: shot.Clip, TimeRange: where, Fix: "range_extract to cut it out, or clip_trim a neighbour over it"},
				"%s is seen for only %d frames.", shot.Clip, rate.Count(shot.Span.Length()))
		}
	}
}

func (x *checker) checkSlates() {
	for _, clip := range x.clips(timeline.Video) {
		if clip.IsSlate() {
			x.add(Finding{Kind: "slate", Clip: clip.ID, TimeRange: new(edit.ShowRange(clip.Span())), Fix: "generation_pick_take, with a take or any media"}, "%s is still a slate.", clip.CardRef.Card)
		}
	}
}

// checkUpscaling reports each file once, at its first clip. A move that zooms in a little is not counted.
func (x *checker) checkUpscaling() {
	const noticeable, usualMove = 1.2, 1.15
	clips, told := x.clips(timeline.Video), map[id.Asset]bool{}
	slices.SortStableFunc(clips, func(a, b timeline.Placed) int { return cmp.Compare(a.Start, b.Start) })
	for _, clip := range clips {
		asset, _ := x.State.Assets.Get(clip.Asset)
		if asset.Media.Picture == nil || told[asset.ID] {
			continue
		}
		own, zoom := edit.DisplaySize(asset), clip.Modifiers.Canonical().MaxScale()
		if zoom > 1 && zoom <= usualMove {
			zoom = 1
		}
		if times := zoom * clip.Fit.Place(own, edit.FrameSize(x.Subject)).Uncropped().Size().Div(raster.PointOf(own)).MaxSide(); times > noticeable {
			told[asset.ID] = true
			x.add(Finding{Kind: "upscaled", Asset: asset.ID, Clip: clip.ID, Fix: "asset_relink with replace, to a larger copy; or a smaller fit or zoom"},
				"%s is %dx%d and is shown %.1f times that size, so it will look soft.", asset.Name, own.X, own.Y, times)
		}
	}
}

func (x *checker) checkMusic() {
	end := x.Duration()
	for _, clip := range x.clips(timeline.Music) {
		if clip.Start >= end && end > 0 {
			x.add(Finding{Kind: "music_past_end", Clip: clip.ID, Fix: "clip_move or clip_delete"},
				"%s starts at %s, but the film ends at %s, so it is never heard.", clip.ID, clip.Start, end)
		}
	}
}

func (x *checker) checkSync() {
	first, frame := map[id.Link]timeline.Placed{}, x.Timeline.Format.Rate.Frame()
	for _, clip := range slices.Concat(x.clips(timeline.Video), x.clips(timeline.Audio), x.clips(timeline.Music)) {
		lead, seen := first[clip.Link]
		switch {
		case clip.Link == "" || clip.IsGraphic():
		case !seen:
			first[clip.Link] = clip
		case clip.SyncOffset(lead).Abs() > frame/2+1:
			x.add(Finding{Kind: "out_of_sync", Clip: clip.ID, Fix: "clip_slip or clip_move it with alone; or clip_link again if this is meant"},
				"%s has moved by %s against %s since they were linked.", clip.ID, clip.SyncOffset(lead), lead.ID)
		}
	}
}

func (x *checker) checkNests() {
	for _, clip := range slices.Concat(x.clips(timeline.Video), x.clips(timeline.Audio)) {
		if over := x.State.Timelines.Overhang(clip.Clip); over > 0 {
			x.add(Finding{Kind: "nest_overhangs", Clip: clip.ID, Fix: "clip_ripple_trim"}, "%s runs %s past the end of %s, and is empty there.", clip.ID, over, clip.Nested)
		}
	}
}

// checkTitles takes the pieces of one that has been cut through as one.
func (x *checker) checkTitles() {
	const perCharacter, toNotice = mediatime.Second / 20, mediatime.Second / 2
	placed := slices.DeleteFunc(x.clips(timeline.Video), func(clip timeline.Placed) bool { return clip.Title == nil || clip.IsSlate() })
	for from, to := 0, 1; from < len(placed); from, to = to, to+1 {
		clip := placed[from]
		for to < len(placed) && placed[to].Track == clip.Track && placed[to].Start == placed[to-1].End() && placed[to].Title.Text == clip.Title.Text {
			to++
		}
		if unfilled := compile.PlaceholderWarning(clip.Clip); unfilled != "" {
			x.add(Finding{Kind: "unfilled_title", Clip: clip.ID, Fix: "title_set, or export_start with data"}, "%s.", unfilled)
		}
		finding := Finding{Clip: clip.ID, Fix: "title_set"}
		switch drawing, err := clips.DrawTitle(edit.ViewOfSubject(x.Subject), x.fonts, *clip.Title, x.Timeline.Format); {
		case fault.Is(err, fault.Offline): // which is a finding of its own
		case err != nil:
			finding.Kind = "missing_font"
			x.add(finding, "%s cannot be set: %v.", clip.ID, err)
		case drawing.MissingGlyphWarning() != "":
			finding.Kind = "missing_glyphs"
			x.add(finding, "In %s, %s.", clip.ID, drawing.MissingGlyphWarning())
		case drawing.TextScale < clips.MinTitleScale:
			finding.Kind = "title_shrunk"
			x.add(finding, "%s has so many words that it is set at %.0f%% of its size.", clip.ID, 100*drawing.TextScale)
		}
		if i := slices.IndexFunc(placed[from:to], func(c timeline.Placed) bool { return c.Title.Contrast() < graphic.MinContrast }); i >= 0 {
			faint := placed[from+i]
			x.add(Finding{Kind: "title_low_contrast", Clip: faint.ID, Fix: "title_set"},
				"The text of %s has a contrast of %.1f to 1 with what is behind it, and needs %d to 1 to be read.", faint.ID, faint.Title.Contrast(), graphic.MinContrast)
		}
		letters := uniseg.GraphemeClusterCount(clip.Title.Text + *cmp.Or(clip.Title.Subtitle, new("")))
		if shown, needed := placed[to-1].End()-clip.Start, toNotice+mediatime.Ticks(letters)*perCharacter; shown < needed {
			finding.Kind = "title_too_brief"
			x.add(finding, "%s is on screen for %s, but takes about %s to read.", clip.ID, shown, needed)
		}
	}
}

// checkMusicOverSpeech finds music that would drown words.
func (x *checker) checkMusicOverSpeech() {
	const lowEnough = -6 // dB
	said := x.State.Captions.Read(x.State.Timelines).Speech(x.Timeline.ID)
	for _, music := range x.clips(timeline.Music) {
		track := x.State.Timelines.TrackOf(music.Clip)
		if track.Duck != nil || len(track.Modifiers)+len(music.Modifiers) > 0 || music.Gain+track.Gain <= lowEnough || !music.Outputs(effect.Sound, track) {
			continue
		}
		if i := slices.IndexFunc(said, func(s captions.TimelineWord) bool {
			return s.Span.End > music.Start && (music.Loop || s.Span.Start < music.End())
		}); i >= 0 {
			x.add(Finding{Kind: "music_over_speech", Clip: music.ID, Fix: "track_set_ducking or clip_set_gain"}, "%s plays at full level under the speech from %s.", music.ID, edit.FormatTime(said[i].Span.Start))
		}
	}
}
