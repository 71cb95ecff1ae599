package timeline

import (
	"reflect"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
)

// clipEdit is a clip before and after this draft. One that is new or gone is the zero clip on that side.
type clipEdit struct{ was, now Clip }

// clipEditsIn lists the clips that this draft has changed in a timeline, or taken into or out of it.
func (s *Set) clipEditsIn(film id.Timeline) (edits []clipEdit) {
	for _, name := range s.clips.Touched() {
		was, _ := s.clips.Original(name)
		now, _ := s.clips.Get(name)
		track, _ := s.Tracks.Original(was.Track)
		if (track.Timeline == film || s.TrackOf(now).Timeline == film) && !reflect.DeepEqual(was, now) {
			edits = append(edits, clipEdit{was: was, now: now})
		}
	}
	return edits
}

func (s *Set) tracksEditedIn(film id.Timeline) bool {
	return slices.ContainsFunc(s.Tracks.Touched(), func(name id.Track) bool {
		was, _ := s.Tracks.Original(name)
		now, _ := s.Tracks.Get(name)
		return (was.Timeline == film || now.Timeline == film) && !reflect.DeepEqual(was, now)
	})
}

// Edited reports whether this draft has changed anything in a timeline that its versions show.
func (s *Set) Edited(film id.Timeline) bool {
	was, _ := s.All.Original(film)
	now, _ := s.All.Get(film)
	return was.Format != now.Format || !reflect.DeepEqual(was.Background, now.Background) ||
		s.tracksEditedIn(film) || s.MarkersOn(film).Edited() || len(s.clipEditsIn(film)) > 0
}

// NoteOverrides records what this draft has chosen for a version's clips. It reports whether that is all that it did to the version.
func (s *Set) NoteOverrides(version Timeline) (onlyOverrides bool) {
	was, _ := s.All.Original(version.ID)
	onlyOverrides = was.Format.Rate == version.Format.Rate && reflect.DeepEqual(was.Background, version.Background) &&
		!s.tracksEditedIn(version.ID) && !s.MarkersOn(version.ID).TwinsEdited()
	for _, edit := range s.clipEditsIn(version.ID) {
		if !reflect.DeepEqual(edit.was.withoutFraming(), edit.now.withoutFraming()) {
			onlyOverrides = false
		} else if original, exists := s.clips.Get(edit.now.Origin); exists {
			edit.now.Overrides = edit.overrides(original)
			s.put(edit.now)
		}
	}
	return onlyOverrides
}

// overrides returns those that a clip has after the edit. Its fit needs none, since Reframed tells what was chosen.
func (e clipEdit) overrides(original Clip) Overrides {
	overrides := e.now.Overrides.AfterEdit(e.was.design(), e.now.design(), original.design())
	for _, m := range slices.Concat(e.was.Modifiers, e.now.Modifiers).Keep(frames) {
		if name := overrideOf(m); !sameModifiers(name, e.was.Modifiers, e.now.Modifiers) {
			overrides = overrides.with(name, name == PathOverride || !sameModifiers(name, e.now.Modifiers, original.Modifiers))
		}
	}
	return overrides
}

// design is the fields of a graphic that a version may override.
type design struct {
	Title graphic.Title `json:"title"`
	Shape graphic.Shape `json:"shape"`
}

func (c Clip) design() (d design) {
	if c.Title != nil {
		d.Title = *c.Title
		d.Title.Moved = nil
	}
	if c.Shape != nil {
		d.Shape = *c.Shape
	}
	return d
}

// withoutFraming returns the clip with nothing that a version may choose for itself.
func (c Clip) withoutFraming() Clip {
	c.Fit = Fit{}
	c.Modifiers = c.Modifiers.Keep(func(m effect.Modifier) bool { return !frames(m) })
	if c.Title != nil {
		c.Title = &graphic.Title{}
	}
	if c.Shape != nil {
		c.Shape = &graphic.Shape{}
	}
	return c
}

// RevertClips takes back what this draft did to a timeline's clips.
func (s *Set) RevertClips(film id.Timeline) {
	for _, edit := range s.clipEditsIn(film) {
		if edit.was.ID == "" {
			s.discard(edit.now)
		} else {
			s.put(edit.was)
		}
	}
}
