// Package edl reads and writes CMX 3600 edit decision lists.
package edl

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type (
	ticks = mediatime.Ticks
	span  = mediatime.Range
)

// reader counts a list at one rate.
type reader struct {
	*model.Reader
	editList
	timebase mediatime.Rate
	// rateKnown means that the rate is no guess.
	rateKnown bool
	// tracks are by channel, and the picture's has none.
	tracks map[string][]model.Item
	// inexact counts the events whose source and record lengths differ by a frame.
	inexact int
}

// Read parses a list. It has to choose a rate, since the format states none. It takes the first at which every event adds up.
func Read(r *model.Reader, text []byte) *model.Sequence {
	list := parse(r, string(text))
	if r.Err != nil {
		return nil
	}
	stated, _ := mediatime.ParseRate(list.statedRate)
	known := cmp.Or(r.Rates.Given, stated)
	candidates := []mediatime.Rate{known}
	if known.Num == 0 {
		candidates = slices.DeleteFunc(candidateRates(r.Rates), func(rate mediatime.Rate) bool {
			return rate.Num == 0 || rate.Nominal() <= list.lastFrame
		})
	} else if known.Nominal() < 1 || known.Nominal() > mediatime.MaxFPS {
		r.Fail("%s fps cannot be a timeline's rate", known)
		return nil
	}
	var best *reader
	var sequence *model.Sequence
	furthest := -1
	for _, rate := range candidates {
		attempt := &reader{Reader: model.NewReader(r.Rates), editList: list, timebase: rate, tracks: map[string][]model.Item{}}
		attempt.Lost, attempt.rateKnown = slices.Clone(r.Lost), known.Num != 0
		s, read := attempt.sequence()
		if attempt.Err == nil {
			read++ // for its markers
		}
		if read > furthest || read == furthest && attempt.inexact < best.inexact {
			best, sequence, furthest = attempt, s, read
		}
		if best.Err == nil && best.inexact == 0 {
			break
		}
	}
	if best == nil {
		r.Fail("its timecodes count to frame %d, which no usual rate has; give fps", list.lastFrame)
		return nil
	}
	*r = *best.Reader
	if known.Num == 0 {
		r.RateGuessed = true
		r.Warnings = append(r.Warnings, fmt.Sprintf("An EDL does not state its frame rate. It was read at %s fps; if that is wrong, undo and give fps.", best.timebase))
	}
	return sequence
}

// sequence also says how many events it read before any failure.
func (r *reader) sequence() (s *model.Sequence, read int) {
	whole := span{Start: mediatime.Forever}
	for _, event := range r.events {
		for _, line := range event.lines {
			whole = whole.Hull(r.addLine(line, event))
		}
		if r.Err != nil {
			return nil, read
		}
		read++
	}
	s = &model.Sequence{Name: r.title, Format: mediatime.Format{Rate: r.timebase}, Markers: r.markers()}
	if len(r.events) == 0 {
		whole = mediatime.Span(r.hourBefore(s.Markers), 0)
	}
	s.Start, s.Length = mediatime.Timecode{Frame: r.timebase.Count(whole.Start), Drop: r.drop}, whole.Length()
	for _, channel := range slices.Sorted(maps.Keys(r.tracks)) {
		track := model.Track{Kind: timeline.Audio, Items: r.tracks[channel]}
		if channel == "" {
			track.Kind = timeline.Video
		}
		for i := range track.Items {
			track.Items[i].Start -= whole.Start
		}
		s.Tracks = append(s.Tracks, track)
	}
	for i := range s.Markers {
		s.Markers[i].Start -= whole.Start
	}
	return s, read
}

// markers are at their record times.
func (r *reader) markers() (markers []timeline.Marker) {
	for _, mark := range r.listMarkers {
		place := timeline.RelativeTime[id.Marker]{Start: r.time(mark.row, mark.at, r.drop)}
		if frames := r.Number("a marker's length", mark.frames); frames > 1 {
			place.Length = r.Frames(frames, r.timebase)
		}
		markers = append(markers, timeline.Marker{RelativeTime: place, Name: mark.name, Note: mark.note})
	}
	return markers
}

// hourBefore is where a list of nothing but markers is taken to start, since it does not say.
func (r *reader) hourBefore(markers []timeline.Marker) ticks {
	if r.Err != nil {
		return 0
	}
	first := slices.MinFunc(markers, func(a, b timeline.Marker) int { return cmp.Compare(a.Start, b.Start) })
	return first.Start.Floor(r.time(r.listMarkers[0].row, "01:00:00:00", r.drop))
}

func (r *reader) time(row int, label string, drop bool) ticks {
	drop = drop || strings.ContainsAny(label, ";,")
	// Drop-frame labels at a whole rate are rare, so they are no evidence for one.
	code, err := mediatime.ParseTimecode(model.WithDropSeparator(label, drop), r.timebase.TimecodeRate(drop && r.rateKnown))
	if err != nil {
		r.Fail("line %d: %v; fps sets the rate", row, err)
	}
	return r.timebase.Time(code.Frame)
}

// channelsOf lists the tracks that a line is on. Channels that go together are one clip.
func channelsOf(line *eventLine) (tracks []string) {
	sound := strings.Trim(line.channels, "V/")
	if line.channels == "B" || strings.Contains(line.channels, "V") {
		tracks = append(tracks, "")
	}
	if line.channels == "B" || sound == "A" || sound == "AA" {
		return append(tracks, "A1")
	}
	if strings.HasPrefix(sound, "A") {
		return append(tracks, sound)
	}
	return tracks
}

// addLine adds a line's items, and returns its place on the record side.
func (r *reader) addLine(line *eventLine, event *listEvent) span {
	place := span{Start: r.time(line.row, line.recordIn, r.drop), End: r.time(line.row, line.recordOut, r.drop)}
	if place.Length() < 0 {
		r.Fail("line %d: event %s ends at %s, before it starts at %s", line.row, line.number, line.recordOut, line.recordIn)
	}
	item := model.Item{Name: cmp.Or(line.name, line.reel)}
	item.Start, item.Length = place.Start, place.Length()
	if !line.isBlack() && !place.Empty() {
		path := cmp.Or(model.PathOf(line.file), item.Name)
		item.Media = r.InternMedia(model.Media{Path: path, Anchor: library.Anchor{CountRate: r.timebase}})
		item.Placed = r.withSource(line, item.Placed)
	}
	r.Lost.AddIf(line.edit[0] == 'W', model.LostTransitionKinds, line.edit)
	r.Lost.AddIf(line.edit[0] == 'K', "keys (each is a clip on a higher track)", line.number)
	for _, channel := range channelsOf(line) {
		own := item
		own.Channel = channel
		if line.isTransition() {
			own = r.addTransition(own, line, event.cut)
		}
		if own.Media != nil {
			r.tracks[channel] = append(r.tracks[channel], own)
		}
	}
	return place
}

// withSource gives a clip its source. Without a speed, that must be as long as its place.
func (r *reader) withSource(line *eventLine, clip timeline.Placed) timeline.Placed {
	frame := r.timebase.Frame()
	if line.speed != "" {
		factor := r.Number("a speed", line.speed) / float64(r.timebase.Nominal())
		first := r.time(line.row, line.speedStart, line.drop)
		played := r.ScaledLength(clip.Length, factor)
		if factor < 0 {
			first, played = first+r.ScaledLength(frame, factor), -played
		}
		return model.Retime(clip, first, first+played)
	}
	clip.In = r.time(line.row, line.sourceIn, line.drop)
	switch length := r.time(line.row, line.sourceOut, line.drop) - clip.In; {
	case (length - clip.Length).Abs() > frame:
		r.Fail("line %d: the timecodes of event %s do not match: at %s fps its source has %d frames and its record %d, and no M2 line gives a speed",
			line.row, line.number, r.timebase, r.timebase.Count(length), r.timebase.Count(clip.Length))
	case length != clip.Length:
		r.inexact++
		r.Lost.Add("source lengths that are a frame off their record lengths (the record side is kept)", line.number)
	}
	return clip
}

// addTransition joins an item to the one before it. In a list, a transition starts where the incoming source does.
func (r *reader) addTransition(item model.Item, line *eventLine, cut string) model.Item {
	sides := timeline.Sides{After: r.Frames(r.Number("a transition's length", line.frames), r.timebase)}
	outgoing := &model.Item{}
	if items := r.tracks[item.Channel]; len(items) > 0 && items[len(items)-1].End() == item.Start {
		outgoing = &items[len(items)-1]
	}
	if item.Media == nil { // the outgoing source plays on while it fades to black
		sides = timeline.Sides{Before: min(sides.After, item.Length)}
	} else if cut != "" && outgoing.Media != nil {
		if before := r.time(line.row, cut, r.drop) - item.Start; before > 0 && before <= sides.After && before < item.Length {
			sides = timeline.Sides{Before: before, After: sides.After - before}
		}
	}
	outgoing.Placed = outgoing.Part(span{Start: outgoing.Start, End: outgoing.End() + sides.Before})
	item = item.Slice(span{Start: item.Start + sides.Before, End: item.End()})
	outgoing.Transition = model.Dissolve(sides)
	item.Incoming = sides
	return item
}
