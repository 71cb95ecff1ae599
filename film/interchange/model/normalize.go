package model

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Normalize brings what a reader found into line with the rules of a timeline.
func (r *Reader) Normalize(main *Sequence) {
	tracks, depths := 0, map[*Sequence]int{}
	for _, sequence := range main.All() {
		depth := 1
		for item := range sequence.Items {
			if item.Sequence != nil && depths[item.Sequence] == 0 {
				r.Fail("%.80q is nested inside itself", item.Sequence.Name)
			}
			depth = max(depth, depths[item.Sequence]+1)
		}
		depths[sequence] = depth
		if depth-1 > timeline.MaxDepth {
			r.FailWith(fault.OutOfRange, "its timelines are nested more than %d deep, which is the limit", timeline.MaxDepth)
		}
		r.normalizeSequence(sequence)
		tracks += max(len(sequence.Tracks), 2)
		if tracks > maxTracks {
			r.FailWith(fault.OutOfRange, "it has more than %d tracks in all, which is the limit", maxTracks)
		}
		if r.Err != nil {
			return
		}
	}
	if len(main.Markers) == 0 && !slices.ContainsFunc(main.Tracks, func(track Track) bool { return len(track.Items) > 0 }) {
		r.Fail("its timeline %.80q has no clips", main.Name)
	}
}

func (r *Reader) normalizeSequence(s *Sequence) {
	if stated := s.Format.Rate; (mediatime.Format{Width: mediatime.MinSide, Height: mediatime.MinSide, Rate: stated}).Check() != nil {
		s.Format.Rate, s.Start = stated.Standard(), mediatime.Timecode{}
		r.Lost.Add("frame rates that a timeline cannot have (a standard one is used)", stated.String())
	}
	rate := s.Format.Rate
	s.Start.Rate, s.Start.Frame, s.Length = rate, max(s.Start.Frame, 0), max(rate.Snap(s.Length), 0)
	var tracks []Track
	for _, track := range mergeChannels(s.Tracks) {
		track.Items = r.snapToFrames(track.Items, rate)
		for _, row := range r.splitOverlaps(track) {
			r.resolveTransitions(row.Items, rate)
			tracks = append(tracks, row)
			if len(row.Items) > 0 {
				s.Length = max(s.Length, row.Items[len(row.Items)-1].End())
			}
		}
	}
	if s.Length > timeline.MaxLength {
		r.FailWith(fault.OutOfRange, "%.80q lasts %s; the limit is %s (24 hours)", s.Name, s.Length, timeline.MaxLength)
	}
	s.Tracks, s.Markers = r.mergeAudio(tracks), r.normalizeMarkers(s.Markers, rate)
}

// snapToFrames rounds ends, never lengths, so that items of another rate neither drift nor overlap.
func (r *Reader) snapToFrames(items []Item, rate mediatime.Rate) []Item {
	kept := items[:0]
	for _, item := range items {
		if item.Start < 0 && item.End() > 0 {
			item = item.Slice(span{End: item.End()})
		}
		start, end := rate.Snap(r.Bounded(item.Start)), rate.Snap(r.Bounded(item.End()))
		if end <= max(start, 0) {
			r.Lost.AddIf(item.Length > 0, "clips that are shorter than a frame, or before the start", item.Name)
			continue
		}
		item.Start = start
		item.Length = end - start
		item.In = r.Bounded(item.In)
		item.KeyOffset = 0
		if item.IsStatic() {
			item.In, item.Retime, item.FreezeAt = 0, timeline.Retime{}, nil
		} else if item.FreezeAt != nil {
			item.In, item.FreezeAt = 0, new(r.Bounded(*item.FreezeAt))
		}
		factor := min(max(item.Speed.Factor(), timeline.MinSpeed), timeline.MaxSpeed)
		clamped := max(factor/item.Speed.Factor(), item.Speed.Factor()/factor) > 1.001
		r.Lost.AddIf(clamped, "speeds below 0.1 or above 16 (the nearest is used)", item.Name)
		item.Speed, item.Gain = mediatime.SpeedNear(factor, rate.Frame()), min(max(item.Gain, -96), 40)
		kept = append(kept, item)
	}
	slices.SortStableFunc(kept, func(a, b Item) int { return cmp.Compare(a.Start, b.Start) })
	return kept
}

// splitOverlaps moves items that overlap to further tracks.
func (r *Reader) splitOverlaps(track Track) []Track {
	items := track.Items
	track.Items = items[:0] // the first row has at most as many as have been looked at
	rows := []Track{track}
	for _, item := range items {
		i := slices.IndexFunc(rows, func(row Track) bool { return len(row.Items) == 0 || row.Items[len(row.Items)-1].End() <= item.Start })
		if i < 0 && len(rows) == timeline.MaxTracks {
			r.FailWith(fault.OutOfRange, "more than %d clips play at %s; that is the most tracks that a timeline has", timeline.MaxTracks, item.Start)
			return nil
		}
		if i < 0 {
			i = len(rows)
			rows = append(rows, Track{Kind: track.Kind, Disabled: track.Disabled})
		}
		rows[i].Items = append(rows[i].Items, item)
	}
	return rows
}

// resolveTransitions keeps those that have a clip on both sides, and makes fades of the rest.
func (r *Reader) resolveTransitions(items []Item, rate mediatime.Rate) {
	fade := func(length ticks) timeline.Fade { return timeline.Fade{Length: max(rate.Snap(length), 0)} }
	var incoming timeline.Sides
	for i := range items {
		item, outgoing := &items[i], items[i].Outgoing()
		fades := item.PictureFade
		if incoming.Length() == 0 {
			fades.In = cmp.Or(fade(item.Incoming.After), fades.In)
			r.Lost.AddIf(item.Incoming.Before > 0, lostFadeOverhang, item.Name)
		}
		item.Incoming, item.Transition = incoming, nil
		incoming = timeline.Sides{}
		if i+1 < len(items) && items[i+1].Start == item.End() && items[i+1].Incoming.Length() > 0 {
			if length := outgoing.Length(); length > timeline.MaxTransition {
				outgoing.Before = outgoing.Before.Scaled(timeline.MaxTransition, length).Floor(rate.Frame())
				outgoing.After = outgoing.After.Scaled(timeline.MaxTransition, length).Floor(rate.Frame())
				r.Lost.Add("the part of a transition beyond 10 s", item.Name)
			}
			incoming = timeline.Sides{Before: fade(outgoing.Before).Length, After: fade(outgoing.After).Length}
			if incoming.Length() > 0 {
				item.Transition = Dissolve(incoming)
			}
		} else {
			fades.Out = cmp.Or(fade(outgoing.Before), fades.Out)
			r.Lost.AddIf(outgoing.After > 0, lostFadeOverhang, item.Name)
		}
		item.PictureFade = fades.FittedTo(item.Length)
	}
}

const lostFadeOverhang = "the part of a fade that lies beyond its clip"

func (r *Reader) normalizeMarkers(markers []timeline.Marker, rate mediatime.Rate) (kept []timeline.Marker) {
	seen := map[timeline.Marker]bool{}
	for _, marker := range markers {
		start, end := rate.Snap(marker.Start), rate.Snap(marker.Start+max(marker.Length, 0))
		marker.Start = start
		marker.Length = end - start
		marker.Kind = cmp.Or(marker.Kind, timeline.Note)
		switch {
		case seen[marker]: // the picture and the sound of a clip each have a copy
		case start < 0 || end > timeline.MaxLength:
			r.Lost.Add(LostMarkers, marker.Name)
		case len(kept) == timeline.MaxMarkers:
			r.Lost.Add("markers beyond the most that a timeline has", marker.Name)
		default:
			kept = append(kept, marker)
			seen[marker] = true
		}
	}
	return kept
}
