package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Unnest puts copies of what a clip nests in its place, on tracks that treat them as they were treated. The film does not change.
// The nested timeline stays in the project.
//
//	before  V1  [ N       ]
//	after   V2   [ T ]
//	        V1  [ A  ][ B ]
func (s *Set) Unnest(nest Placed, media MediaLookup) (made []id.Clip, err error) {
	u := unnester{Set: s, media: media, nest: nest, host: s.TrackOf(nest.Clip), crossed: s.crossings([]Placed{nest})}
	for _, track := range s.TracksOf(nest.Nested) {
		u.clips = append(u.clips, u.playedClips(track)...)
	}
	if err := u.checkPlain(); err != nil {
		return nil, err
	}
	if err := u.checkHost(); err != nil {
		return nil, err
	}
	if err := u.checkEdges(); err != nil {
		return nil, err
	}
	length := s.Duration(u.host.Timeline)
	s.remove(nest.ID)
	triggers, _ := s.duckTriggers([]Track{u.host}, nest.Span(), media) // one track cannot differ from itself
	over, under := u.neighbours()
	links := s.newLinks()
	targets := map[id.Track]id.Track{}
	ducked := []id.Track{}
	for _, track := range s.tracksOfClips(u.clips) {
		clips := slices.DeleteFunc(slices.Clone(u.clips), func(c Placed) bool { return c.Track != track.ID })
		req, err := u.requirementsOf(track)
		if err != nil {
			return nil, err
		}
		req.triggers = triggers
		req.silent = nest.Muted || s.allSilent(clips, media)
		if req.template.Kind == Video {
			req.over, req.under = over, under
		}
		target, err := s.findOrAddTrack(req, u.host)
		if err != nil {
			return nil, err
		}
		targets[track.ID] = target.ID
		if target.Kind == Video {
			over = target.ID
		}
		if u.triggersOf(track) != nil {
			ducked = append(ducked, target.ID)
		}
		for _, clip := range clips {
			if clip, err = u.outerClip(clip, target, length); err != nil {
				return nil, err
			}
			clip.ID, clip.Link = "", links(clip.Link)
			made = append(made, s.place(clip.Clip, clip.Start))
		}
	}
	for _, name := range ducked {
		s.ChangeTrack(name, func(t *Track) { t.Duck = t.Duck.withTrackIDs(targets) })
	}
	if left := s.Duration(u.host.Timeline); left < length {
		return nil, fault.Invalid("%s ends the film and has no clip at its end, so unfolding would take %s off the film; clip_trim it first", nest.ID, length-left)
	}
	return made, nil
}

// unnester is a nest that is being taken apart.
type unnester struct {
	*Set
	media   MediaLookup
	nest    Placed
	host    Track
	crossed []crossing
	// clips are what it plays, on the tracks and at the times that they have inside.
	clips []Placed
}

// playedClips lists the parts of an inner track's clips that the nest plays.
func (u unnester) playedClips(track Track) (clips []Placed) {
	window := u.nest.SourceRange()
	whole := u.ClipsIn(track.ID, u.nest.SourceRange())
	if track.Kind == Music {
		whole = u.musicAsHeard(track)
	}
	for _, clip := range whole {
		if extent, _ := u.ExtentOf(clip.Clip, u.media); clip.Span().Overlaps(window) && (u.host.Kind == Video || extent.Sound) {
			clips = append(clips, clip.Part(clip.Span().Intersect(window)))
		}
	}
	return clips
}

func (u unnester) checkPlain() error {
	nest, outer := u.nest, u.TimelineOf(u.nest.Track)
	inner, _ := u.All.Get(nest.Nested)
	plain := Clip{
		Track:      nest.Track,
		Length:     nest.Length,
		Nested:     nest.Nested,
		In:         nest.In,
		Gain:       nest.Gain,
		Muted:      nest.Muted,
		Transition: nest.Transition,
		CardRef:    nest.CardRef,
	}
	sameShape := inner.Format.Width*outer.Format.Height == outer.Format.Width*inner.Format.Height
	switch {
	case nest.Nested == "":
		return fault.Invalid("%s plays %s, not a nested timeline", nest.ID, nest.SourceName())
	case inner.Format.Rate != outer.Format.Rate || !sameShape || inner.Background != nil:
		return fault.Invalid("%s has another frame rate or shape than %s, or a background, so its clips would change; timeline_set changes that", inner.ID, outer.ID)
	case !nest.playsLike(plain):
		return fault.Invalid("%s has a speed, fit, fade or modifier of its own, or is switched off, which unfolding would lose; clip_get shows them", nest.ID)
	}
	return nil
}

// checkHost refuses modifiers on the nest's track that could not be shared out among its clips.
func (u unnester) checkHost() error {
	span := u.nest.Span()
	shown := u.withOutput(effect.Picture, u.clips, u.media)
	sounding := u.tracksOfClips(u.withOutput(effect.Sound, u.clips, u.media))
	if u.host.sameOnNest(shown, span) && (u.nest.Muted || u.host.isLinear(span) || len(sounding) < 2) {
		return nil
	}
	return u.errHostSetting("modifiers")
}

func (u unnester) errHostSetting(setting string) error {
	return fault.Invalid("the %s of %s would treat the separate clips otherwise than the whole of %s; remove that, or clip_move it to a plain track, first",
		setting, u.host.Name, u.nest.ID)
}

// checkEdges refuses a transition inside that the nest's edge cuts through, and one outside that acts on more than one plain clip.
func (u unnester) checkEdges() error {
	window, tracks := u.nest.SourceRange(), u.TracksOf(u.nest.Nested)
	for _, track := range tracks {
		for _, at := range []mediatime.Ticks{window.Start, window.End - 1} {
			if segment := u.SegmentAt(track.ID, at); segment.Transition != nil && !window.ContainsRange(segment.Zone) {
				return fault.Invalid("%s starts or ends during the transition after %s, inside it; clip_trim it to play all of that or none", u.nest.ID, segment.Clips[0].ID)
			}
		}
	}
	for _, c := range u.crossed {
		zone := u.nest.SourceOf(c.zone)
		inside := u.clipsOn(tracks, zone)
		if c.outgoing.Transition == nil || len(inside) != 1 || !inside[0].Span().ContainsRange(zone) {
			return c.errSeparated()
		}
	}
	return nil
}

// neighbours returns the nearest tracks under and over the nest's that show something with it.
func (u unnester) neighbours() (beneath, above id.Track) {
	for _, other := range u.withOutput(effect.Picture, u.clipsOn(u.TracksOf(u.host.Timeline), u.nest.Span()), u.media) {
		if u.TrackOf(other.Clip).Level > u.host.Level {
			return beneath, other.Track
		}
		beneath = other.Track
	}
	return beneath, ""
}

// triggersOf lists the inner tracks that are heard to duck another.
func (u unnester) triggersOf(ducked Track) (triggers []id.Track) {
	for _, track := range u.tracksOfClips(u.withOutput(effect.Sound, u.clips, u.media)) {
		if track.Triggers(ducked) {
			triggers = append(triggers, track.ID)
		}
	}
	return triggers
}

// requirementsOf asks for an inner track's settings followed by those of the nest's track. A duck from inside still names inner tracks.
func (u unnester) requirementsOf(track Track) (trackRequirements, error) {
	req := trackRequirements{template: u.host, spans: []mediatime.Range{u.nest.Span()}}
	template := &req.template
	span := u.nest.Span()
	if template.Kind == Video && track.Kind == Audio {
		template.Kind = Audio
	} else if template.Kind != Music && track.Kind == Music {
		template.Kind, template.SyncLock = Music, track.SyncLock
	}
	template.Locked = false
	template.Disabled = template.Disabled || track.Disabled
	template.Muted = template.Muted || track.Muted
	template.Modifiers = slices.Concat(track.Modifiers.Retimed(u.nest.TimeOf), template.Modifiers)
	if template.Kind != Video {
		template.Modifiers = template.Modifiers.For(effect.Sound)
	}
	// The gain between the two sets of modifiers goes after both if it can, and otherwise before both, on the clips.
	if between := track.Gain + u.nest.Gain; u.host.isLinear(span) {
		template.Gain += between
	} else if between != 0 && !track.isLinear(u.nest.SourceRange()) {
		return req, u.errHostSetting("modifiers")
	}
	if triggers := u.triggersOf(track); triggers != nil {
		if template.Duck != nil {
			return req, u.errHostSetting("ducking")
		}
		template.Duck = track.Duck.withTriggerGain(u.nest.Gain + u.host.Gain)
		template.Duck.Under = triggers
	}
	for _, ducked := range u.tracksOfClips(u.clips) {
		if slices.Contains(u.triggersOf(ducked), track.ID) { // no other sound may come to trigger that duck
			req.spans = mediatime.Union(append(req.spans, ducked.Duck.affectedSpan(span)))
		}
	}
	return req, nil
}

// outerClip returns an inner clip as it is to be on an outer track, in a film of some length.
func (u unnester) outerClip(clip Placed, target Track, length mediatime.Ticks) (Placed, error) {
	if extent, _ := u.ExtentOf(clip.Clip, u.media); extent.Sound {
		clip.Gain += u.TrackOf(clip.Clip).Gain + u.nest.Gain + u.host.Gain - target.Gain
	}
	clip.Track = target.ID
	clip.Start = u.nest.TimeOf(clip.Start)
	clip.Muted = clip.Muted || u.nest.Muted
	clip.Backtimed = 0
	for _, c := range u.crossed {
		if clip.Span().Overlaps(c.zone) && !target.is(u.host) || clip.fadesAt(c.outgoing.End()) {
			return clip, c.errSeparated()
		}
	}
	if clip.End() == u.nest.End() && target.is(u.host) {
		clip.Transition = u.nest.Transition
	}
	if target.Kind == Music && u.host.Kind != Music && clip.End() == length && clip.SoundFade.Out.Length == 0 {
		clip.SoundFade.Out.Length = 1 // too short to hear, but it keeps off the fade that music gets at a film's end
	}
	return clip, nil
}
