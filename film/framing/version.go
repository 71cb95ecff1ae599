package framing

import (
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// settle carries an edit into the live versions of what it changed, and frames that there.
func (o *Observer) settle(e *edit.Edit) error {
	warnings, err := e.Settle()
	if err != nil {
		return err
	}
	e.WarnAll(warnings)
	quiet := &edit.Edit{View: e.View, Fonts: e.Fonts} // where things now stand in a version is not news
	o.FrameVersions(quiet)
	e.WarnAll(quiet.Report.Warnings)
	return nil
}

// FrameVersions frames what has changed in versions: crops follow their subjects, punch-ins are aimed at faces,
// and captions and titles move off those.
func (o *Observer) FrameVersions(e *edit.Edit) {
	for _, changed := range e.TakeUnframed() {
		version, _ := e.Timelines.All.Get(changed.Version)
		var followed []timeline.Placed
		if !version.Reframing.Centred {
			followed = o.followUnwatched(e, clipsNamed(e.View, changed.Clips))
		}
		adrift := slices.ContainsFunc(clipsNamed(e.View, changed.Clips), marksThePicture)
		for _, clip := range clipsNamed(e.View, changed.Unaimed) {
			if !o.reaim(e, clip) {
				adrift = true
			}
		}
		if adrift {
			e.Warn("Call-outs, pinned titles, masks and punch-ins with no face keep their place in a version's frame, not on the picture; look at each.")
		}
		for _, track := range e.Captions.TracksOf(version.ID) {
			if len(followed) > 0 || slices.Contains(changed.Captions, track.ID) {
				o.PlaceCaptions(e, track.ID)
			}
		}
		o.PlaceTitles(e, clipsNamed(e.View, append(titlesOver(e.View, version.ID, followed), changed.Clips...)))
	}
}

// marksThePicture reports whether a clip has something that is placed against the frame but meant for the picture.
func marksThePicture(clip timeline.Placed) bool {
	travels := func(m effect.Modifier) bool { return m.Kind == effect.Transform && m.Preset == "" && len(m.Keys) > 0 }
	isMask := func(m effect.Modifier) bool { return m.Kind == effect.Mask }
	isCallOut := clip.Shape != nil && clip.Shape.Kind.Entrance() != ""
	isPinned := clip.IsGraphic() && slices.ContainsFunc(clip.Modifiers, travels)
	return isCallOut || isPinned || slices.ContainsFunc(clip.Modifiers, isMask)
}

// clipsNamed lists some clips once each, track by track and in order of time.
func clipsNamed(v edit.View, names []id.Clip) (clips []timeline.Placed) {
	for _, name := range names {
		clip, _ := v.Timelines.Clip(name)
		clips = append(clips, clip)
	}
	slices.SortFunc(clips, func(a, b timeline.Placed) int {
		return cmp.Or(id.Compare(a.Track, b.Track), cmp.Compare(a.Start, b.Start))
	})
	return slices.CompactFunc(clips, func(a, b timeline.Placed) bool { return a.ID == b.ID })
}

// titlesOver lists the titles of a film that are on screen with some clips.
func titlesOver(v edit.View, film id.Timeline, clips []timeline.Placed) (titles []id.Clip) {
	for _, track := range v.Timelines.TracksOf(film) {
		for _, clip := range clips {
			for _, other := range v.Timelines.ClipsIn(track.ID, clip.Span()) {
				if other.Title != nil {
					titles = append(titles, other.ID)
				}
			}
		}
	}
	return titles
}

// followUnwatched gives a path to each of some clips that plays more than its path was made for, and returns those.
// It leaves one that has a focus, or a path that was corrected.
func (o *Observer) followUnwatched(e *edit.Edit, clips []timeline.Placed) []timeline.Placed {
	const handle = mediatime.Second // the least that a path runs on past each end
	clips = slices.DeleteFunc(clips, func(clip timeline.Placed) bool {
		_, crops := WindowOf(e.View, clip)
		chosen := clip.Fit.Focus != nil || clip.Overrides.Has(timeline.PathOverride)
		return !crops || chosen || clip.Watched.ContainsRange(sourceOf(e.View, clip, clip.Span()))
	})
	if err := o.Follow(e, clips); err != nil {
		e.Warn("Some clips are cropped about their middle, since they could not be watched: %v", err)
	}
	for _, clip := range clips {
		played := sourceOf(e.View, clip, clip.Span())
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) {
			if c.Follows() {
				c.Watched = mediatime.Range{Start: max(played.Start-handle, 0), End: played.End + handle}
			}
		})
	}
	return clips
}

// reaim reports whether each of a clip's punch-ins is now on a face, or in the middle.
func (o *Observer) reaim(e *edit.Edit, clip timeline.Placed) (aimed bool) {
	const glances = 3
	aimed = true
	for i, m := range clip.Modifiers {
		if m.Preset != effect.PunchIn {
			continue
		}
		before := clip
		before.Modifiers = clip.Modifiers[:i].Keep(func(m effect.Modifier) bool { return m.Preset != effect.PunchIn })
		span := effect.MapSpan(m.ActiveSpan(), clip.TimeOfKey)
		centre, ok := o.AimPunchIn(e.View, []timeline.Placed{before}, span, effect.Stack{m}.MaxScale(), glances)
		if !ok {
			aimed = aimed && m.At("anchor_x", 0) == 0.5 && m.At("anchor_y", 0) == 0.5
			continue
		}
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) {
			c.Modifiers = slices.Clone(c.Modifiers)
			c.Modifiers[i] = m.AimedAt(centre)
		})
	}
	return aimed
}

func picturesOf(v edit.View, film id.Timeline) (clips []timeline.Placed) {
	for _, track := range v.Timelines.TracksOf(film) {
		if track.Kind == timeline.Video {
			clips = append(clips, v.Timelines.ClipsIn(track.ID, timeline.Always)...)
		}
	}
	return clips
}
