package timeline

import (
	"maps"
	"reflect"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// MirrorOptions is what [Set.Mirror] needs to know from outside the timelines.
type MirrorOptions struct {
	Media    MediaLookup
	Pictures PictureLookup
	// Replaced are the assets whose pictures this draft has changed.
	Replaced []id.Asset
	// Whole goes through every clip, and not only those that this draft has changed.
	Whole bool
}

// Mirrored lists the clips of a version whose framing may now need a look at the footage.
type Mirrored struct {
	// Clips are new or have changed, and Unaimed are those with punch-ins that are still aimed for the original's frame.
	Clips, Unaimed []id.Clip
}

// mirror brings one version into line with its original. Each track, clip and marker there has a twin here, which names it as its origin.
//
// A twin has its origin's order and gap, so a ripple changes as few rows in the version as it did in the original.
type mirror struct {
	*Set
	MirrorOptions
	// was is the version as the draft found it.
	version, was Timeline
	tracks       map[id.Track]id.Track
	links        map[id.Link]id.Link
	// redrawn are the original's clips that play the same source, in which the picture has changed.
	redrawn map[id.Clip]bool
	result  Mirrored
}

// Mirror gives a version its original's tracks, clips and markers, fitted to its own shape. It keeps their twins' ids and overrides.
//
//	original  |  ·  A  ·  |   16:9
//	version      |  A  |      9:16, covering
func (s *Set) Mirror(version Timeline, options MirrorOptions) Mirrored {
	original, _ := s.All.Get(version.Reframing.From)
	earlier, _ := s.All.Original(original.ID)
	was, existed := s.All.Original(version.ID)
	if !existed {
		was = version
	}
	version.Format.Rate, version.Background = original.Format.Rate, original.Background
	if stored, _ := s.All.Get(version.ID); !reflect.DeepEqual(stored, version) {
		s.All.Put(version.ID, version)
	}
	m := &mirror{Set: s, MirrorOptions: options, version: version, was: was, links: map[id.Link]id.Link{"": ""}}
	m.Whole = m.Whole || was.Format != version.Format || earlier.Format != original.Format
	m.redrawn = s.redrawnClips(options.Replaced)

	unwanted := m.mirrorTracks()
	m.mirrorClips()
	for _, track := range unwanted {
		s.RemoveTrack(track)
	}
	if m.Whole || version.Reframing.Span != nil || len(s.Markers.Touched()) > 0 {
		s.MarkersOn(version.ID).Mirror(m.markers(), s.ids)
	}
	edited := slices.DeleteFunc(slices.Collect(maps.Values(m.tracks)), func(track id.Track) bool { return !s.edited[track] })
	s.settleTracks(edited, options.Media, nil) // a span may cut into a transition; the original's own have been warned of
	return m.result
}

// redrawnClips finds those that play some assets, or a timeline in which this draft has changed a clip, however deeply that is nested.
func (s *Set) redrawnClips(assets []id.Asset) map[id.Clip]bool {
	redrawn := map[id.Clip]bool{}
	for _, name := range referringIDs(s, assets...) {
		redrawn[name] = true
	}
	var films []id.Timeline
	for track := range s.edited {
		films = append(films, s.TimelineOf(track).ID)
	}
	for i := 0; i < len(films); i++ {
		for _, clip := range s.clipsNesting(films[i]) {
			if !redrawn[clip.ID] {
				redrawn[clip.ID] = true
				films = append(films, s.TimelineOf(clip.Track).ID)
			}
		}
	}
	return redrawn
}

// mirrorTracks returns the version's tracks that stand for none.
func (m *mirror) mirrorTracks() (unwanted []Track) {
	originals, start := m.TracksOf(m.version.Reframing.From), m.version.Reframing.ShownSpan().Start
	unwanted, m.tracks = m.TracksOf(m.version.ID), map[id.Track]id.Track{}
	for _, track := range originals {
		if i := slices.IndexFunc(unwanted, func(twin Track) bool { return twin.Origin == track.ID }); i >= 0 {
			m.tracks[track.ID] = unwanted[i].ID
			unwanted = slices.Delete(unwanted, i, i+1)
		} else {
			m.tracks[track.ID] = id.Next[id.Track](m.ids)
		}
	}
	for _, track := range originals {
		twin, _ := m.Tracks.Get(m.tracks[track.ID])
		track.ID, track.Origin, track.Timeline = m.tracks[track.ID], track.ID, m.version.ID
		track.Duck = track.Duck.withTrackIDs(m.tracks)
		track.Modifiers = track.Modifiers.Retimed(func(t mediatime.Ticks) mediatime.Ticks { return t - start })
		track.Modifiers = m.withIDsOf(twin.Modifiers, track.Modifiers)
		if !reflect.DeepEqual(track, twin) {
			m.Whole = m.Whole || !reflect.DeepEqual(track.Modifiers, twin.Modifiers) // they bear on each clip's fit
			m.Tracks.Put(track.ID, track)
		}
	}
	return unwanted
}

// mirrorClips works out every twin before it stores any, since the pieces of a clip take after the twin that it had.
func (m *mirror) mirrorClips() {
	originals, unwanted := m.clipsToMirror()
	twins := make([]Clip, len(originals))
	for i, original := range originals {
		twins[i] = m.twin(original)
		delete(unwanted, twins[i].ID)
	}
	for _, clip := range unwanted {
		m.discard(clip)
	}
	rippled := len(m.TimeMaps(m.version.Reframing.From)) > 0
	for _, twin := range twins {
		stored, _ := m.clips.Get(twin.ID)
		same := reflect.DeepEqual(stored, twin)
		if !same {
			m.put(twin)
		}
		if m.Whole || !same && !(rippled && stored.SameContent(twin)) {
			m.result.Clips = append(m.result.Clips, twin.ID)
		}
	}
}

// clipsToMirror lists the original's clips that need their twins worked out, and the version's that go unless they are among those.
func (m *mirror) clipsToMirror() (originals []Placed, unwanted map[id.Clip]Clip) {
	from := m.version.Reframing.From
	unwanted = map[id.Clip]Clip{}
	if m.Whole || m.version.Reframing.Span != nil {
		for _, track := range m.TracksOf(from) {
			originals = append(originals, m.partsIn(track, m.version.Reframing.ShownSpan())...)
		}
		for _, clip := range m.clipsOn(m.TracksOf(m.version.ID), Always) {
			unwanted[clip.ID] = clip.Clip
		}
		return originals, unwanted
	}
	names := slices.AppendSeq(m.clips.Touched(), maps.Keys(m.redrawn))
	slices.SortFunc(names, id.Compare)
	for _, name := range slices.Compact(names) {
		if clip, exists := m.Clip(name); exists && m.tracks[clip.Track] != "" {
			originals = append(originals, clip)
		} else if twin, exists := m.twinOf(name, m.version.ID); exists {
			unwanted[twin.ID] = twin
		}
	}
	return originals, unwanted
}

// markers lists the original's that the version shows, in its time.
func (m *mirror) markers() (shown []Marker) {
	span := m.version.Reframing.ShownSpan()
	for _, marker := range m.MarkersOn(m.version.Reframing.From).All() {
		if span.Contains(marker.Start) {
			marker.Timeline, marker.Start = m.version.ID, marker.Start-span.Start
			shown = append(shown, marker)
		}
	}
	return shown
}

// RippleVersion moves a version's span and its own markers as this draft has moved its original, and returns it with that span.
// The map is for whatever else keeps to its times, and is nil if nothing has to move.
func (s *Set) RippleVersion(version Timeline) (Timeline, TimeMap) {
	reframing, timeMaps := *version.Reframing, s.TimeMaps(version.Reframing.From)
	moved := func(span mediatime.Range) mediatime.Range {
		for _, timeMap := range timeMaps {
			span = timeMap(span)
		}
		return span
	}
	before := reframing.ShownSpan().Start
	if reframing.Span != nil {
		original, _ := s.All.Get(reframing.From)
		span, rate := moved(*reframing.Span), original.Format.Rate
		reframing.Span = &mediatime.Range{Start: max(rate.Snap(span.Start), 0), End: rate.Snap(span.End)}
	}
	version.Reframing = &reframing
	if len(timeMaps) == 0 || len(s.TimeMaps(version.ID)) > 0 || reframing.ShownSpan().Empty() {
		return version, nil
	}
	timeMap := func(span mediatime.Range) mediatime.Range {
		span = moved(mediatime.Span(span.Start+before, span.Length()))
		return mediatime.Span(span.Start-reframing.ShownSpan().Start, span.Length())
	}
	s.remap(version.ID, timeMap)
	return version, timeMap
}
