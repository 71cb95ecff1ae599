package framing

import (
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Paths are those of a version's clips, by the clips that they stand for.
type Paths map[id.Clip]keptPath

type keptPath struct {
	source string
	played mediatime.Range
	path   effect.Stack
}

// PathsOf remembers a version's paths, which may have been corrected, for when it is made again in the same shape.
func PathsOf(v edit.View, version id.Timeline) Paths {
	paths := Paths{}
	for _, clip := range picturesOf(v, version) {
		if clip.Follows() {
			played := sourceOf(v, clip, clip.Span())
			paths[clip.Origin] = keptPath{source: clip.SourceName(), played: played, path: v.Timelines.Path(clip.Clip)}
		}
	}
	return paths
}

func picturesOf(v edit.View, film id.Timeline) (clips []timeline.Placed) {
	for _, track := range v.Timelines.TracksOf(film) {
		if track.Kind == timeline.Video {
			clips = append(clips, v.Timelines.ClipsIn(track.ID, timeline.Always)...)
		}
	}
	return clips
}

// FollowVersion makes the crops of a timeline that has just been reframed follow their subjects, but for those with a focus.
// A clip keeps an earlier path that covers all that it plays.
func (o *Observer) FollowVersion(e *edit.Edit, version id.Timeline, earlier Paths) {
	var unframed []timeline.Placed
	for _, clip := range picturesOf(e.View, version) {
		if _, crops := WindowOf(e.View, clip); !crops || clip.Fit.Focus != nil {
			continue
		}
		kept, ok := earlier[clip.Origin]
		if ok && kept.source == clip.SourceName() && kept.played.ContainsRange(sourceOf(e.View, clip, clip.Span())) {
			e.Timelines.SetPath(clip.ID, kept.path.WithNewIDs(e.IDs))
		} else {
			unframed = append(unframed, clip)
		}
	}
	if err := o.Follow(e, unframed); err != nil {
		e.Warn("Some clips are cropped about their middle, since they could not be watched: %v", err)
	}
}

// ArrangeVersion aims the punch-ins of such a timeline at its faces, and moves its captions and titles off them.
// It returns the clips with a punch-in that has no face to go by.
func (o *Observer) ArrangeVersion(e *edit.Edit, version id.Timeline) (unaimed []id.Clip) {
	for _, clip := range picturesOf(e.View, version) {
		if !o.reaim(e, clip) {
			unaimed = append(unaimed, clip.ID)
		}
	}
	for _, track := range e.Captions.TracksOf(version) {
		o.PlaceCaptions(e, track.ID)
	}
	o.PlaceTitles(e, picturesOf(e.View, version))
	return unaimed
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
