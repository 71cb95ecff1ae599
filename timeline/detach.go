package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
)

// DetachSound moves the sound of some clips of one video track to new clips on another track, and links each pair.
// Without a track it finds or adds one that treats the sound as theirs did. No sample of the film changes.
//
//	before  V1  [ A♪ ]
//	after   V1  [ A  ]
//	        A1  [ ♪  ]
func (s *Set) DetachSound(clips []Placed, to *Track, media MediaLookup) (sounds []id.Clip, err error) {
	from := s.TrackOf(clips[0].Clip)
	if crossed := s.crossings(clips); len(crossed) > 0 {
		return nil, fault.Invalid("a transition joins %s and %s, and its crossfade needs their sound on one track; detach both in one call, or transition_remove first",
			crossed[0].outgoing.ID, crossed[0].incoming.ID)
	}
	req := trackRequirements{template: from}
	req.template.Kind, req.template.Modifiers = Audio, from.Modifiers.For(effect.Sound)
	for _, clip := range slices.SortedFunc(slices.Values(clips), byStart) {
		req.spans = append(req.spans, clip.Span())
	}
	if req.triggers, err = s.duckTriggers([]Track{from}, req.bounds(), media); err != nil {
		return nil, err
	}
	if to == nil {
		found, err := s.findOrAddTrack(req, Track{})
		if err != nil {
			return nil, err
		}
		to = &found
	} else if cause := s.mismatch(*to, req); cause != "" {
		return nil, fault.Invalid("against %s, %s %s, so the sound would change; name no track, and then clip_move the sound if that change is wanted", from.Name, to.Name, cause)
	}
	for _, clip := range clips {
		clip, _ = s.Clip(clip.ID)
		if err := CheckNoLinkedOn(s.Linked(clip)[1:], *to); err != nil {
			return nil, err
		}
		if clip.Link == "" {
			clip.Link, clip.Sync = id.Next[id.Link](s.ids), clip.In
		}
		s.rewrite(clip.pictureOnly(), 0)
		sound := clip.SoundOnly()
		sound.ID, sound.Origin = "", ""
		sound.Track = to.ID
		sound.Gain += from.Gain - to.Gain
		sounds = append(sounds, s.place(sound, clip.Start))
	}
	return sounds, nil
}
