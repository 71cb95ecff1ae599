package timeline

import (
	"reflect"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// twin returns the clip that should stand for one of the original's.
func (m *mirror) twin(original Placed) Clip {
	earlier, exists := m.twinOf(original.ID, m.version.ID)
	clip, modifierIDs := original.Clip, earlier.Modifiers
	clip.ID = earlier.ID
	if !exists {
		clip.ID = id.Next[id.Clip](m.ids)
		if whole, isPiece := m.splitFrom[original.ID]; isPiece {
			earlier, _ = m.twinOf(whole, m.version.ID)
			m.splitFrom[clip.ID] = earlier.ID // for the versions of this version
		}
	}
	clip.Origin, clip.Track, clip.Link = original.ID, m.tracks[original.Track], m.link(original.Link)
	clip.Overrides = earlier.Overrides
	clip.Reframed = m.reframed(original, m.version, m.Pictures)
	sameMode := m.was.Reframing.Mode == m.version.Reframing.Mode
	clip.Fit = clip.Reframed.withChange(earlier.Reframed, earlier.Fit, sameMode)
	clip.takeDesign(earlier)
	m.takeFraming(&clip, earlier)
	m.takePath(&clip, earlier)
	clip.Modifiers = m.withIDsOf(modifierIDs, clip.Modifiers)
	return clip
}

// takeDesign keeps what was chosen for a graphic in the version, and the place that was found for a title there.
func (c *Clip) takeDesign(earlier Clip) {
	if !c.IsGraphic() {
		return
	}
	d := c.design()
	if (c.Title == nil) == (earlier.Title == nil) && (c.Shape == nil) == (earlier.Shape == nil) {
		c.Overrides.Apply(&d, earlier.design())
	}
	if c.Shape != nil {
		c.Shape = &d.Shape
		return
	}
	if earlier.Title != nil {
		d.Title.Moved = earlier.Title.Moved
	}
	c.Title = &d.Title
}

// takeFraming keeps the modifiers that were chosen in the version, and the punch-ins that were aimed there and have not changed since.
func (m *mirror) takeFraming(clip *Clip, earlier Clip) {
	kept := clip.Overrides.with(PathOverride, false)
	punchesIn := slices.ContainsFunc(clip.Modifiers, func(m effect.Modifier) bool { return m.Preset == effect.PunchIn })
	if punchesIn && !kept.Has(punchInOverride) {
		if m.samePicture(*clip, earlier) && m.samePunchIns(*clip, earlier) {
			kept = kept.with(punchInOverride, true)
		} else {
			m.result.Unaimed = append(m.result.Unaimed, clip.ID)
		}
	}
	clip.Modifiers = clip.Modifiers.Keep(func(m effect.Modifier) bool { return m.Kind != effect.Follow && !kept.Has(overrideOf(m)) })
	_, others := earlier.Modifiers.Split(effect.Follow)
	for i, own := range others {
		if kept.Has(overrideOf(own)) {
			clip.Modifiers = slices.Insert(clip.Modifiers, min(i, len(clip.Modifiers)), own)
		}
	}
}

// samePunchIns reports whether a clip has the punch-ins that its earlier twin's were made from.
func (m *mirror) samePunchIns(clip, earlier Clip) bool {
	if was, existed := m.clips.Original(earlier.Origin); existed && m.was.IsLive() {
		return sameModifiers(punchInOverride, was.Modifiers, clip.Modifiers)
	}
	centred := func(m effect.Modifier) effect.Modifier {
		if m.Preset == effect.PunchIn {
			m, _ = m.With(effect.Values{"anchor_x": effect.Number(0.5), "anchor_y": effect.Number(0.5)}) // which are in range
		}
		return m
	}
	return sameModifiers(punchInOverride, earlier.Modifiers.Map(centred), clip.Modifiers.Map(centred))
}

// samePicture reports whether a twin shows the same source as before, in the same frame.
func (m *mirror) samePicture(clip, earlier Clip) bool {
	return earlier.ID != "" && clip.SourceName() == earlier.SourceName() && m.was.Format.Size() == m.version.Format.Size()
}

// takePath keeps a crop's path on its source frames, for as long as it suits the picture.
func (m *mirror) takePath(clip *Clip, earlier Clip) {
	clip.Watched = mediatime.Range{}
	if !m.samePicture(*clip, earlier) {
		clip.Overrides = clip.Overrides.with(PathOverride, false)
		return
	}
	if !clip.Overrides.Has(PathOverride) && (m.version.Reframing.Centred || !reflect.DeepEqual(clip.Fit, earlier.Fit)) {
		return
	}
	if !m.redrawn[clip.Origin] || m.Whole && m.isNew(earlier.ID) {
		clip.Watched = earlier.Watched
	}
	follows, _ := earlier.Modifiers.Split(effect.Follow)
	clock := func(c Clip) Clip {
		return Clip{In: c.In, Length: c.Length, Retime: c.Retime, FreezeAt: c.FreezeAt, KeyOffset: c.KeyOffset}
	}
	if len(follows) > 0 && !clock(*clip).SameContent(clock(earlier)) {
		follows = m.followsAlong(*clip, m.Path(earlier))
	}
	clip.Modifiers = append(follows, clip.Modifiers...)
}

// isNew reports whether this draft made a clip, as one that reads a document makes them all.
func (s *Set) isNew(name id.Clip) bool {
	_, existed := s.clips.Original(name)
	return !existed
}

// link returns the version's link for one of the original's: that which the twins of its clips have, or else a new one.
func (m *mirror) link(original id.Link) id.Link {
	if link, known := m.links[original]; known {
		return link
	}
	for _, name := range referringIDs(m.Set, original) {
		was, existed := m.clips.Original(name)
		if twin, _ := m.twinOf(name, m.version.ID); twin.Link != "" && (!existed || was.Link == original) {
			m.links[original] = twin.Link
			return twin.Link
		}
	}
	m.links[original] = id.Next[id.Link](m.ids)
	return m.links[original]
}

// withIDsOf gives modifiers the ids of earlier ones of their sort, in order, and new ids where there are no more.
func (s *Set) withIDsOf(earlier, stack effect.Stack) effect.Stack {
	unused := slices.Clone(earlier)
	return stack.Map(func(m effect.Modifier) effect.Modifier {
		if i := slices.IndexFunc(unused, func(other effect.Modifier) bool { return sameOverride(m, other) }); i >= 0 {
			m.ID = unused[i].ID
			unused = slices.Delete(unused, i, i+1)
		} else {
			m.ID = id.Next[id.Modifier](s.ids)
		}
		return m
	})
}

func sameOverride(a, b effect.Modifier) bool { return a.Kind == b.Kind && a.Preset == b.Preset }
