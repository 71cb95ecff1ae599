package assets

import (
	"image"
	"slices"

	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/interchange/edl"
	"caskfilm/film/interchange/xmeml"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// When a file that was offline at a timeline's import is found, the timeline becomes what it would have been with the file there.

// bringOnline gives an offline asset its file, and its clips that file's own times.
func bringOnline(e *edit.Edit, asset *library.Asset, file match) {
	if asset.Offline == nil { // another call has just done so
		return
	}
	if file.Media.Kind == library.Video {
		settleGuesses(e, file.ApplyTo(*asset, e.Dir))
	}
	stated, _ := e.Assets.Get(asset.ID)
	shift := file.Shift
	if now := stated.Offline.CountRate; now != file.countRate {
		shift = -recountStart(file.Media, -shift, mediatime.Recount{From: file.countRate, To: now})
	}
	*asset = file.ApplyTo(stated, e.Dir)
	asset.Offline = nil
	asset.Modifiers = asset.Modifiers.Retimed(func(t mediatime.Ticks) mediatime.Ticks { return t + shift })
	clips, _ := e.FindClips(e.Timelines.Uses()[asset.ID])
	for _, clip := range clips {
		format := e.Timelines.TimelineOf(clip.Track).Format
		if picture := stated.Media.Picture; picture != nil && clip.StatedPose != nil {
			clip.Modifiers = xmeml.UndoFlagRotationLater(clip, image.Pt(picture.Width, picture.Height), file.Media, format)
		}
		clip.StatedPose = nil
		moveSource(e, *asset, clip, func(t mediatime.Ticks) mediatime.Ticks { return t + shift })
	}
}

// moveSource moves a clip's source times, and then fits it to its asset.
func moveSource(e *edit.Edit, asset library.Asset, clip timeline.Placed, move func(mediatime.Ticks) mediatime.Ticks) {
	extent, rate := film.ExtentOf(asset.Media), e.Timelines.TimelineOf(clip.Track).Format.Rate
	fitted := extent.Conform(clip.SourceMoved(rate, move), rate)
	switch {
	case fitted.Length <= 0 || !extent.Sound && e.Timelines.TrackOf(clip.Clip).Kind != timeline.Video:
		e.Warn("%s was removed, since %s has nothing of what it played.", clip.ID, asset.Name)
		e.Timelines.Delete([]timeline.Placed{clip})
	case fitted.Span() != clip.Span():
		e.Warn("%s was shortened to what %s has.", clip.ID, asset.Name)
		e.Timelines.Delete([]timeline.Placed{clip})
		e.Timelines.Add(fitted.Clip, fitted.Start)
	default:
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) { *c = fitted.Clip })
	}
}

// settleGuesses gives the timelines that were waiting for a video its size, and the rate that it makes of an EDL.
func settleGuesses(e *edit.Edit, video library.Asset) {
	for _, cut := range slices.Collect(e.Timelines.All.Values()) {
		guess := cut.Guess
		if guess == nil || !slices.Contains(guess.Assets, video.ID) {
			continue
		}
		cut.Guess = nil
		if cut.Format.Size() == guess.Format.Size() {
			own := mediatime.FormatFor(edit.DisplaySize(video), video.Media.Picture.Rate)
			cut.Format.Width, cut.Format.Height = own.Width, own.Height
		}
		e.Timelines.All.Put(cut.ID, cut)
		rates := edl.CuttingRates(video.Media.TimecodeRate())
		i := slices.IndexFunc(rates, func(rate mediatime.Rate) bool { return slices.Contains(guess.Rates, rate) })
		if i < 0 || rates[i] == guess.Format.Rate {
			continue
		}
		by := mediatime.Recount{From: guess.Format.Rate, To: rates[i], Drop: cut.TimecodeAt(0).Drop}
		if cut.Format.Rate == by.From {
			e.Timelines.Recount(cut, by, guess.Assets, e.Extent)
		}
		uses := e.Timelines.Uses()
		for _, name := range guess.Assets {
			recountSources(e, cut.ID, name, uses[name], by)
		}
		e.Note("The EDL of %s was read at %s fps, and is now counted at %s, to suit %s.", cut.ID, by.From, by.To, video.Name)
	}
}

// recountSources keeps an asset's clips on their source timecodes. One that is offline has one rate for all timelines.
func recountSources(e *edit.Edit, cut id.Timeline, name id.Asset, uses []id.Clip, by mediatime.Recount) {
	asset, exists := e.Assets.Get(name)
	if !exists || asset.Media.Kind == library.Image {
		return
	}
	clips, _ := e.FindClips(uses)
	if asset.Offline == nil {
		was, now := asset.Media.StartTime(by.From), asset.Media.StartTime(by.To)
		for _, clip := range clips {
			if e.Timelines.TimelineOf(clip.Track).ID == cut {
				moveSource(e, asset, clip, func(t mediatime.Ticks) mediatime.Ticks { return by.Time(was+t) - now })
			}
		}
		return
	}
	anchor := *asset.Offline
	if anchor.CountRate.Num == 0 { // a document may say anything
		return
	}
	by.From, anchor.CountRate = anchor.CountRate, by.To
	asset.Offline = &anchor
	for _, clip := range clips {
		moved := clip.SourceMoved(e.Timelines.TimelineOf(clip.Track).Format.Rate, by.Time)
		moved.In = max(moved.In, 0)
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) { *c = moved.Clip })
		var needed Requirements
		needed.Add(moved, mediatime.Range{Start: moved.Start, End: moved.End() + timeline.MaxTransition}, timeline.Video)
		asset.Media.Duration = min(max(asset.Media.Duration, needed.Reach), library.MaxDuration)
	}
	e.Assets.Put(name, asset)
}

// recountStart is for the time at which a file was taken to start: its timecode, zero, or a whole hour.
func recountStart(file library.Media, start mediatime.Ticks, by mediatime.Recount) mediatime.Ticks {
	if start == file.StartTime(by.From) {
		return file.StartTime(by.To)
	}
	return by.Time(start)
}
