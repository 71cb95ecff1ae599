package timeline

import (
	"cmp"
	"reflect"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Nest moves some clips of one timeline into a new one, and puts a clip of that in their place. The film does not change.
// That clip goes on the lowest of their tracks, unless that track's treatment or level would not suit them all.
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
	f := nester{Set: s, media: media, clips: slices.SortedFunc(slices.Values(clips), byStart), tracks: s.tracksOfClips(clips), span: span, withHandles: span}
	lowest, crossed := f.tracks[0], s.crossings(clips)
	s.Delete(clips)
	if left := s.ClipsIn(lowest.ID, span); len(left) > 0 {
		return "", fault.New(fault.Overlap, "%s (%s) lies among them on %s", left[0].ID, left[0].Span(), lowest.Name)
	}
	b := trackRequirements{template: Track{Timeline: outer.ID, Kind: lowest.Kind, SyncLock: lowest.SyncLock}, spans: []mediatime.Range{span}, silent: s.allSilent(clips, media)}
	if err := cmp.Or(f.keepTransitions(crossed), f.keepDucking(&b), f.keepStacking(&b)); err != nil {
		return "", err
	}
	f.hoistSettings(&b.template)
	host, err := s.findOrAddTrack(b, lowest)
	if err != nil {
		return "", err
	} else if len(crossed) > 0 && !host.is(lowest) {
		return "", crossed[0].errSeparated()
	}
	inner, twins := s.newTimeline(Timeline{Name: name, Format: outer.Format}), map[id.Track]id.Track{}
	for _, track := range f.tracks {
		track.Gain -= host.Gain
		twins[track.ID] = s.copyTrack(track, inner, f.withHandles.Start)
	}
	for _, twin := range twins {
		s.ChangeTrack(twin, func(t *Track) { t.Duck = t.Duck.withTrackIDs(twins).withTriggerGain(-host.Gain) })
	}
	for _, clip := range f.clips {
		clip.Track = twins[clip.Track]
		s.place(clip.Clip, clip.Start-f.withHandles.Start)
	}
	return s.place(Clip{Track: host.ID, Nested: inner, In: span.Start - f.withHandles.Start, Length: span.Length(), Transition: f.transition}, span.Start), nil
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

// keepTransitions hands those at the two ends to the nest, with the source that they need. It can where one plain clip is all that they act on.
func (f *nester) keepTransitions(crossed []crossing) error {
	for _, c := range crossed {
		i, cut := slices.IndexFunc(f.clips, func(p Placed) bool { return p.is(c.outgoing) || p.is(c.incoming) }), c.outgoing.End()
		clip := f.clips[i]
		if c.outgoing.Transition == nil || clip.Track != f.tracks[0].ID || cut != f.span.Start && cut != f.span.End || clip.fadesAt(cut) ||
			slices.ContainsFunc(f.clips, func(p Placed) bool { return p.Track != clip.Track && p.Span().Overlaps(c.zone) }) {
			return c.errSeparated()
		}
		longer := clip.Span()
		if cut == f.span.Start {
			longer.Start, f.withHandles.Start = c.zone.Start, c.zone.Start
		} else {
			longer.End, f.withHandles.End, f.transition, clip.Transition = c.zone.End, c.zone.End, clip.Transition, nil
		}
		f.clips[i] = clip.Part(longer)
	}
	return nil
}

// keepDucking keeps a duck inside if its triggers are nested too, and otherwise leaves it to the nest's track.
func (f *nester) keepDucking(b *trackRequirements) (err error) {
	sounding := f.tracksOfClips(f.withOutput(effect.Sound, f.clips, f.media))
	if len(sounding) == 0 {
		b.template.Duck = f.tracks[0].Duck
	}
	for i, track := range sounding {
		inside := slices.ContainsFunc(sounding, func(t Track) bool { return t.Triggers(track) })
		outside := slices.IndexFunc(f.TracksOf(track.Timeline), func(t Track) bool {
			return t.Triggers(track) && f.audibleIn(t, track.Duck.affectedSpan(f.span), f.media)
		})
		var duck *Duck
		if outside >= 0 || len(sounding) == 1 {
			duck, f.tracks[slices.IndexFunc(f.tracks, track.is)].Duck = track.Duck, nil
		}
		if inside && outside >= 0 || i > 0 && !reflect.DeepEqual(duck, b.template.Duck) {
			ducked := track
			if duck == nil {
				ducked = sounding[0]
			}
			return fault.Invalid("%s ducks under sound that would stay outside the nest, and a nest is ducked only as a whole; "+
				"nest that sound too, or leave out the clips on %[1]s", ducked.Name)
		}
		b.template.Duck = duck
	}
	b.triggers, err = f.duckTriggers(sounding, f.span, f.media)
	return err
}

// keepStacking puts the nest over the pictures that its clips are over, and under those that they are under.
func (f *nester) keepStacking(b *trackRequirements) error {
	var beneath, above Placed
	shown := f.withOutput(effect.Picture, f.clips, f.media)
	for _, other := range f.withOutput(effect.Picture, f.clipsOn(f.TracksOf(b.template.Timeline), f.span), f.media) {
		for _, clip := range shown {
			switch higher := f.TrackOf(other.Clip).Level - f.TrackOf(clip.Clip).Level; {
			case !other.Span().Overlaps(clip.Span()):
			case higher < 0:
				beneath = other
			case above.ID == "":
				above = other
			}
		}
	}
	if b.over, b.under = beneath.Track, above.Track; above.ID != "" && f.TrackOf(beneath.Clip).Level >= f.TrackOf(above.Clip).Level {
		return fault.Invalid("%s on %s is over some of these clips and under others, and a nest is one layer; nest it too, or leave out those on one side of it",
			above.ID, f.TrackOf(above.Clip).Name)
	}
	return nil
}

// hoistSettings moves to the nest's track as much of the lowest track's treatment as would act from there on nothing else.
func (f *nester) hoistSettings(host *Track) {
	lowest := &f.tracks[0]
	if len(f.tracks) == 1 {
		host.Disabled, lowest.Disabled = lowest.Disabled, false
	}
	for _, sense := range []effect.MediaType{effect.Picture, effect.Sound} {
		giving := f.withOutput(sense, f.clips, f.media)
		if slices.ContainsFunc(giving, func(c Placed) bool { return c.Track != lowest.ID }) || sense == effect.Picture && !lowest.sameOnNest(giving, f.withHandles) {
			continue
		}
		host.Modifiers = slices.Concat(host.Modifiers, lowest.Modifiers.For(sense))
		if lowest.Modifiers = lowest.Modifiers.Keep(func(m effect.Modifier) bool { return m.MediaType() != sense }); sense == effect.Sound {
			host.Gain, host.Muted, lowest.Muted = lowest.Gain, lowest.Muted, false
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
