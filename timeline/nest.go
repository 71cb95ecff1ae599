package timeline

import (
	"reflect"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Nest moves some clips of one timeline into a new one, and puts a clip of that in their place. The film does not change.
// That clip goes on the lowest of their tracks, unless that track's settings or level would not suit them all.
//
//	before  V2   [ T ]
//	        V1  [ A  ][ B ]
//	after   V1  [ N       ]
func (s *Set) Nest(clips []Placed, name string, media MediaLookup) (id.Clip, error) {
	outer, span := s.TimelineOf(clips[0].Track), clips[0].Span()
	for _, clip := range clips {
		switch track := s.TrackOf(clip.Clip); {
		case track.Timeline != outer.ID:
			return "", fault.Invalid("%s and %s are in different timelines", clips[0].ID, clip.ID)
		case track.Kind == Music:
			return "", fault.Invalid("%s is music, which plays under the whole film; leave it out, or move it to an audio track", clip.ID)
		}
		span = span.Hull(clip.Span())
	}
	n := nester{
		Set:         s,
		media:       media,
		clips:       slices.SortedFunc(slices.Values(clips), byStart),
		tracks:      s.tracksOfClips(clips),
		span:        span,
		withHandles: span,
	}
	lowest, crossed := n.tracks[0], s.crossings(clips)
	s.Delete(clips)
	if left := s.ClipsIn(lowest.ID, span); len(left) > 0 {
		return "", fault.New(fault.Overlap, "%s (%s) lies among them on %s", left[0].ID, left[0].Span(), lowest.Name)
	}
	req := trackRequirements{
		template: Track{Timeline: outer.ID, Kind: lowest.Kind, SyncLock: lowest.SyncLock},
		spans:    []mediatime.Range{span},
		silent:   s.allSilent(clips, media),
	}
	if err := n.keepTransitions(crossed); err != nil {
		return "", err
	}
	if err := n.keepDucking(&req); err != nil {
		return "", err
	}
	if err := n.keepStacking(&req); err != nil {
		return "", err
	}
	n.hoistSettings(&req.template)
	host, err := s.findOrAddTrack(req, lowest)
	if err != nil {
		return "", err
	}
	if len(crossed) > 0 && !host.is(lowest) {
		return "", crossed[0].errSeparated()
	}
	inner := s.newTimeline(Timeline{Name: name, Format: outer.Format})
	copies := map[id.Track]id.Track{}
	for _, track := range n.tracks {
		track.Gain -= host.Gain
		copies[track.ID] = s.copyTrack(track, inner, n.withHandles.Start)
	}
	for _, copied := range copies {
		s.ChangeTrack(copied, func(t *Track) { t.Duck = t.Duck.withTrackIDs(copies).withTriggerGain(-host.Gain) })
	}
	for _, clip := range n.clips {
		clip.Track = copies[clip.Track]
		s.place(clip.Clip, clip.Start-n.withHandles.Start)
	}
	nest := Clip{Track: host.ID, Nested: inner, In: span.Start - n.withHandles.Start, Length: span.Length(), Transition: n.transition}
	return s.place(nest, span.Start), nil
}

// nester is a nest in the making. Its clips and tracks become what will be inside.
type nester struct {
	*Set
	media  MediaLookup
	clips  []Placed
	tracks []Track
	// withHandles is the span, and the spare source that the transitions at its ends play.
	span, withHandles mediatime.Range
	transition        *Transition
}

// keepTransitions hands those at the two ends to the nest, with the handles that they need.
// It can where one plain clip is all that they act on.
func (n *nester) keepTransitions(crossed []crossing) error {
	for _, c := range crossed {
		i := slices.IndexFunc(n.clips, func(p Placed) bool { return p.is(c.outgoing) || p.is(c.incoming) })
		cut := c.outgoing.End()
		clip := n.clips[i]
		if c.outgoing.Transition == nil || clip.Track != n.tracks[0].ID || cut != n.span.Start && cut != n.span.End || clip.fadesAt(cut) ||
			slices.ContainsFunc(n.clips, func(p Placed) bool { return p.Track != clip.Track && p.Span().Overlaps(c.zone) }) {
			return c.errSeparated()
		}
		longer := clip.Span()
		if cut == n.span.Start {
			longer.Start, n.withHandles.Start = c.zone.Start, c.zone.Start
		} else {
			longer.End, n.withHandles.End = c.zone.End, c.zone.End
			n.transition, clip.Transition = clip.Transition, nil
		}
		n.clips[i] = clip.Part(longer)
	}
	return nil
}

// keepDucking keeps a duck inside if its triggers are nested too, and otherwise leaves it to the nest's track.
func (n *nester) keepDucking(req *trackRequirements) (err error) {
	sounding := n.tracksOfClips(n.withOutput(effect.Sound, n.clips, n.media))
	if len(sounding) == 0 {
		req.template.Duck = n.tracks[0].Duck
	}
	for i, track := range sounding {
		inside := slices.ContainsFunc(sounding, func(t Track) bool { return t.Triggers(track) })
		outside := slices.IndexFunc(n.TracksOf(track.Timeline), func(t Track) bool {
			return t.Triggers(track) && n.audibleIn(t, track.Duck.affectedSpan(n.span), n.media)
		})
		var duck *Duck
		if outside >= 0 || len(sounding) == 1 {
			duck = track.Duck
			n.tracks[slices.IndexFunc(n.tracks, track.is)].Duck = nil
		}
		if inside && outside >= 0 || i > 0 && !reflect.DeepEqual(duck, req.template.Duck) {
			ducked := track
			if duck == nil {
				ducked = sounding[0]
			}
			return fault.Invalid("%s ducks under sound that would stay outside the nest, and a nest is ducked only as a whole; "+
				"nest that sound too, or leave out the clips on %[1]s", ducked.Name)
		}
		req.template.Duck = duck
	}
	req.triggers, err = n.duckTriggers(sounding, n.span, n.media)
	return err
}

// keepStacking puts the nest over the pictures that its clips are over, and under those that they are under.
func (n *nester) keepStacking(req *trackRequirements) error {
	var beneath, above Placed
	shown := n.withOutput(effect.Picture, n.clips, n.media)
	for _, other := range n.withOutput(effect.Picture, n.clipsOn(n.TracksOf(req.template.Timeline), n.span), n.media) {
		for _, clip := range shown {
			switch higher := n.TrackOf(other.Clip).Level - n.TrackOf(clip.Clip).Level; {
			case !other.Span().Overlaps(clip.Span()):
			case higher < 0:
				beneath = other
			case above.ID == "":
				above = other
			}
		}
	}
	req.over, req.under = beneath.Track, above.Track
	if above.ID != "" && n.TrackOf(beneath.Clip).Level >= n.TrackOf(above.Clip).Level {
		return fault.Invalid("%s on %s is over some of these clips and under others, and a nest is one layer; nest it too, or leave out those on one side of it",
			above.ID, n.TrackOf(above.Clip).Name)
	}
	return nil
}

// hoistSettings moves to the nest's track as much of the lowest track's settings as would act from there on nothing else.
func (n *nester) hoistSettings(host *Track) {
	lowest := &n.tracks[0]
	if len(n.tracks) == 1 {
		host.Disabled, lowest.Disabled = lowest.Disabled, false
	}
	for _, kind := range []effect.MediaType{effect.Picture, effect.Sound} {
		active := n.withOutput(kind, n.clips, n.media)
		shared := slices.ContainsFunc(active, func(c Placed) bool { return c.Track != lowest.ID })
		if shared || kind == effect.Picture && !lowest.sameOnNest(active, n.withHandles) {
			continue
		}
		host.Modifiers = slices.Concat(host.Modifiers, lowest.Modifiers.For(kind))
		lowest.Modifiers = lowest.Modifiers.Keep(func(m effect.Modifier) bool { return m.MediaType() != kind })
		if kind == effect.Sound {
			host.Gain = lowest.Gain
			host.Muted, lowest.Muted = lowest.Muted, false
		}
	}
}

// sameOnNest reports whether a track's modifiers do to a nest of some pictures what they do to each.
// Most go by a picture's edges, which a nest does not keep.
func (t Track) sameOnNest(shown []Placed, span mediatime.Range) bool {
	modifiers := t.activeModifiers(effect.Picture, span)
	return modifiers == nil || onlyKinds(modifiers, "colour", "lut") &&
		!slices.ContainsFunc(shown, func(c Placed) bool { return c.Track != shown[0].Track || c.Transition != nil })
}
