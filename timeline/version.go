package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Reframing records how a version of a timeline is made from its original.
type Reframing struct {
	From id.Timeline `json:"from"`
	Mode FitMode     `json:"mode"`
	// Span is the part of the original that it shows. In a live version it moves with the original's ripples.
	Span *mediatime.Range `json:"span,omitempty"`
	// Centred crops do not follow their subjects.
	Centred bool         `json:"centred,omitempty"`
	State   VersionState `json:"state,omitempty"`
}

// VersionState says how a version stands to its original. One without a state is a copy from format 1,
// of which only a comparison can tell whether it is stale.
type VersionState string

const (
	// Live versions are changed in the same commit as their original.
	Live VersionState = "live"
	// Forked versions have been given a cut of their own. They become Stale when their original next changes.
	Forked VersionState = "forked"
	Stale  VersionState = "stale"
	// Detached versions were parted from their original on purpose, and so are never stale.
	Detached VersionState = "detached"
)

// VersionStates lists them all.
var VersionStates = []VersionState{Live, Forked, Stale, Detached}

// IsLive reports whether the timeline is a version that follows its original.
func (t Timeline) IsLive() bool { return t.Reframing != nil && t.Reframing.State == Live }

// WithState returns a version in another state.
func (t Timeline) WithState(state VersionState) Timeline {
	reframing := *t.Reframing
	reframing.State = state
	t.Reframing = &reframing
	return t
}

// ShownSpan is the time of the original that the version shows.
func (r Reframing) ShownSpan() mediatime.Range {
	if r.Span == nil {
		return mediatime.Span(0, mediatime.Forever)
	}
	return *r.Span
}

// Originals lists a version's original, the original of that, and so on. It ends before any would be repeated.
func (s *Set) Originals(version Timeline) (originals []id.Timeline) {
	for version.Reframing != nil && !slices.Contains(originals, version.Reframing.From) {
		originals = append(originals, version.Reframing.From)
		version, _ = s.All.Get(version.Reframing.From)
	}
	return originals
}

// Versions lists the timelines that were made from others, each after its original.
func (s *Set) Versions() (versions []Timeline) {
	for film := range s.All.Values() {
		if film.Reframing != nil {
			versions = append(versions, film)
		}
	}
	slices.SortStableFunc(versions, func(a, b Timeline) int { return len(s.Originals(a)) - len(s.Originals(b)) })
	return versions
}

// twinOf returns the clip that stands for another in a version. Of the pieces of one that was split there, that is the first.
func (s *Set) twinOf(origin id.Clip, version id.Timeline) (Clip, bool) {
	for _, name := range referringIDs(s, origin) {
		if clip, _ := s.clips.Get(name); s.TrackOf(clip).Timeline == version {
			return clip, true
		}
	}
	return Clip{}, false
}

// partsIn lists what a span of a track plays, with the gaps that it has once the span starts at 0. Start stays the track's own time.
func (s *Set) partsIn(track Track, span mediatime.Range) []Placed {
	clips := s.ClipsIn(track.ID, span)
	if track.Kind == Music && span.Start > 0 {
		clips = s.withRunningLoop(track.ID, span, clips)
	}
	end := span.Start
	for i, clip := range clips {
		if !clip.Loop && !span.ContainsRange(clip.Span()) {
			clip = clip.Part(clip.Span().Intersect(span))
		}
		clip.Gap, end = clip.Start-end, clip.End()
		clips[i] = clip
	}
	return clips
}

// withRunningLoop adds a loop that began before a span and is still playing in it. It will start afresh, and yield to the next clip.
func (s *Set) withRunningLoop(track id.Track, span mediatime.Range, clips []Placed) []Placed {
	loop, _ := s.index(track).lastBy(span.Start)
	if !loop.Loop {
		return clips
	}
	clips = slices.DeleteFunc(clips, loop.is)
	loop.Start = span.Start
	if len(clips) > 0 && clips[0].Start < loop.End() {
		loop = loop.Part(mediatime.Range{Start: span.Start, End: clips[0].Start})
		loop.Loop = false
	}
	return append([]Placed{loop}, clips...)
}
