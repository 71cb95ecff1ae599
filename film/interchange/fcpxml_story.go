package interchange

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// FCPXML has no tracks. Each element has a clock of its own, on which it contains some elements and anchors others.
// So an element is read into items on its parent's clock, and the parent crops or moves those in turn.

// lane stands for a track.
type lane struct {
	kind   timeline.TrackKind
	number int
}

// compare puts pictures from the bottom up, and then sound from the storyline outwards.
func (l lane) compare(other lane) int {
	if l.kind == timeline.Video || other.kind == timeline.Video {
		return cmp.Or(cmp.Compare(other.kind, l.kind), cmp.Compare(l.number, other.number))
	}
	return cmp.Or(cmp.Compare(max(l.number, -l.number), max(other.number, -other.number)), cmp.Compare(l.number, other.number))
}

type laned struct {
	Item
	lane lane
	// anchored items hang from a storyline's element, and have no part in its transitions.
	anchored bool
}

// story is what some elements hold.
type story struct {
	items   []laned
	markers []timeline.Marker
}

func (s *story) add(more story) {
	s.items, s.markers = append(s.items, more.items...), append(s.markers, more.markers...)
}

func (s story) moved(by ticks, lanes int) story {
	for i := range s.items {
		s.items[i].Start += by
		s.items[i].lane.number += lanes
	}
	for i := range s.markers {
		s.markers[i].Start += by
	}
	return s
}

var storyElements = []string{"asset-clip", "clip", "ref-clip", "sync-clip", "mc-clip", "audition", "video", "audio", "title", "gap", "spine"}

// storyline reads elements that follow each other from a time, and says where they end.
func (r fcpxmlReader) storyline(e *element, at ticks) (told story, end ticks) {
	var entry span
	var before *element
	previous := 0
	for _, child := range cmp.Or(e, &element{}).children {
		if !r.spend(1) {
			break
		} else if child.name == "transition" {
			r.transitionNamed(child.attribute("name"))
			length := max(r.time(child, "duration", 0), 0)
			entry = mediatime.Span(r.time(child, "offset", at-length/2), length)
			for i := previous; i < len(told.items); i++ {
				if item := &told.items[i]; !item.anchored && item.End() == at {
					item.Transition = dissolve(sidesOf(entry, at))
				}
			}
			for _, marker := range r.markers(child) { // a transition's clock is not stated
				marker.Start = entry.Start + min(max(marker.Start-mediatime.Hour, 0), length)
				told.markers = append(told.markers, marker)
			}
			previous = len(told.items)
			continue
		} else if !slices.Contains(storyElements, child.name) {
			r.lost.Add(lostUnknown, child.name)
			at = r.bounded(r.time(child, "offset", at) + r.time(child, "duration", 0))
			continue
		}
		own, place := r.element(child, r.time(child, "offset", at))
		if place.Start == at && r.fills(child, before) {
			own.items = slices.DeleteFunc(own.items, func(item laned) bool { return !item.anchored })
			for i := previous; i < len(told.items); i++ {
				if item := &told.items[i]; !item.anchored && item.End() == at {
					item.Length += place.Length()
				}
			}
		}
		for i := range own.items {
			if item := &own.items[i]; !item.anchored && item.Start == place.Start && !entry.Empty() {
				item.entry = sidesOf(entry, place.Start)
			}
		}
		before, previous, at, entry = child, len(told.items), r.bounded(place.End), span{}
		told.add(own)
	}
	return told, at
}

// sidesOf divides a transition at a cut.
func sidesOf(transition span, cut ticks) timeline.Sides {
	return timeline.Sides{Before: max(cut-transition.Start, 0), After: max(transition.End-cut, 0)}
}

// element reads one that starts at a time on its parent's clock.
func (r fcpxmlReader) element(e *element, at ticks) (told story, place span) {
	r.depth++ // the receiver is a copy, so this lasts only as long as the call
	if r.checkSize(0, r.depth); !r.spend(len(e.children) / 8) {
		return told, place
	}
	switch e.name {
	case "spine":
		told, end := r.storyline(e, 0)
		return told.moved(at, 0), mediatime.Span(at, end)
	case "audition":
		if len(e.children) > 0 {
			r.lost.addIf(len(e.children) > 1, "the picks of an audition that are not in use", e.children[0].attribute("name"))
			return r.element(e.children[0], at)
		}
		return told, mediatime.Span(at, 0)
	}
	within := r
	if own, contains := r.containerSize(e); contains && sameShape(own, r.frame) {
		within.frame = own
	} else if contains { // so that what is placed in it is listed, and not misplaced
		within.frame = image.Point{}
	}
	inside, whole := within.contents(e)
	clock := timeline.Placed{Start: at}
	clock.In, clock.Speed = r.time(e, "start", whole.Start), r.conformed(e.child("conform-rate"))
	if clock.Length = r.time(e, "duration", whole.End-clock.In); clock.Length < 0 {
		r.fail("<%s> %.80q has a negative duration", e.name, e.attribute("name"))
	}
	if !r.spend(len(inside.items) / 2) {
		return told, place
	}
	windows := r.windows(e, clock)
	for _, item := range inside.items {
		window, plays := windows[item.lane.kind]
		r.lost.addIf(plays && item.Transition != nil && window.Pace != timeline.Pace{}, "transitions inside a retimed clip", item.Name)
		if item.anchored = false; plays {
			if item.Item, plays = item.through(window); plays {
				r.adjust(&item, e, window.Span())
				told.items = append(told.items, item)
			}
		}
	}
	told.markers = r.marked(r.marked(nil, r.markers(e), clock), inside.markers, clock)
	for _, child := range e.children {
		if number := r.laneOf(child); number != 0 && slices.Contains(storyElements, child.name) {
			hung, _ := r.element(child, r.bounded(clock.TimeOf(r.time(child, "offset", 0))))
			for i := range hung.items {
				hung.items[i].anchored = true
			}
			r.spend(1 + len(hung.items)/8)
			told.add(hung.moved(0, number))
		}
	}
	r.omit(e)
	return told, clock.Span()
}

func (r fcpxmlReader) laneOf(e *element) int {
	return int(min(max(r.number("a lane", e.attribute("lane")), -1e6), 1e6))
}

// windows says which part of its contents an element plays, for each kind that it plays at all.
func (r fcpxmlReader) windows(e *element, clock timeline.Placed) map[timeline.TrackKind]timeline.Placed {
	clock.Disabled = e.attribute("enabled") == "0"
	sound := clock
	sound.In, sound.Length = r.time(e, "audioStart", clock.In), r.time(e, "audioDuration", clock.Length)
	sound.Start = r.bounded(clock.TimeOf(sound.In))
	sound.Gain = r.number("a volume", strings.TrimSuffix(e.child("adjust-volume").attribute("amount"), "dB"))
	windows := map[timeline.TrackKind]timeline.Placed{timeline.Video: clock, timeline.Audio: sound}
	if e.attribute("srcEnable") == "audio" {
		delete(windows, timeline.Video)
	}
	if e.attribute("srcEnable") == "video" || allOff(e.all("audio-channel-source")) || allOff(e.all("audio-role-source")) {
		delete(windows, timeline.Audio)
	}
	var points []point
	for _, stated := range e.child("timeMap").all("timept") {
		points = append(points, point{r.time(stated, "time", 0), r.time(stated, "value", 0)})
	}
	if timeMap := curveThrough(points).withoutRests(r.frameRate.Frame()); len(timeMap) > 1 {
		for kind, window := range windows {
			windows[kind] = r.follow(timeMap, window, window.In, e.attribute("name"))
		}
	}
	return windows
}

func allOff(sources []*element) bool {
	return len(sources) > 0 && !slices.ContainsFunc(sources, func(e *element) bool { return e.attribute("active") != "0" && e.attribute("enabled") != "0" })
}
