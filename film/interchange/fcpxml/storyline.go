package fcpxml

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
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

type laneItem struct {
	model.Item
	lane lane
	// anchored items hang from a storyline's element, and have no part in its transitions.
	anchored bool
}

// content is what some elements hold.
type content struct {
	items   []laneItem
	markers []timeline.Marker
}

func (s *content) add(more content) {
	s.items = append(s.items, more.items...)
	s.markers = append(s.markers, more.markers...)
}

func (s content) shifted(by ticks, lanes int) content {
	for i := range s.items {
		s.items[i].Start += by
		s.items[i].lane.number += lanes
	}
	for i := range s.markers {
		s.markers[i].Start += by
	}
	return s
}

var storyElements = []string{
	"asset-clip", "clip", "ref-clip", "sync-clip", "mc-clip", "audition", "video", "audio", "title", "gap", "spine",
}

// storyline reads elements that follow each other from a time, and says where they end.
func (r reader) storyline(e *xmltree.Element, at ticks) (found content, end ticks) {
	var incoming span
	var before *xmltree.Element
	previous := 0
	for _, child := range cmp.Or(e, &xmltree.Element{}).Children {
		if !r.CountItems(1) {
			break
		}
		if child.Name == "transition" {
			r.NoteTransition(child.Attr("name"))
			length := max(r.time(child, "duration", 0), 0)
			incoming = mediatime.Span(r.time(child, "offset", at-length/2), length)
			for i := previous; i < len(found.items); i++ {
				if item := &found.items[i]; !item.anchored && item.End() == at {
					item.Transition = model.Dissolve(model.SidesOf(incoming, at))
				}
			}
			for _, marker := range r.markers(child) { // a transition's clock is not stated
				marker.Start = incoming.Start + min(max(marker.Start-mediatime.Hour, 0), length)
				found.markers = append(found.markers, marker)
			}
			previous = len(found.items)
			continue
		}
		if !slices.Contains(storyElements, child.Name) {
			r.Lost.Add(model.LostUnknown, child.Name)
			at = r.Bounded(r.time(child, "offset", at) + r.time(child, "duration", 0))
			continue
		}
		own, place := r.element(child, r.time(child, "offset", at))
		if place.Start == at && r.isFiller(child, before) {
			own.items = slices.DeleteFunc(own.items, func(item laneItem) bool { return !item.anchored })
			for i := previous; i < len(found.items); i++ {
				if item := &found.items[i]; !item.anchored && item.End() == at {
					item.Length += place.Length()
				}
			}
		}
		for i := range own.items {
			if item := &own.items[i]; !item.anchored && item.Start == place.Start && !incoming.Empty() {
				item.Incoming = model.SidesOf(incoming, place.Start)
			}
		}
		before, previous = child, len(found.items)
		at = r.Bounded(place.End)
		incoming = span{}
		found.add(own)
	}
	return found, at
}

// element reads one that starts at a time on its parent's clock.
func (r reader) element(e *xmltree.Element, at ticks) (found content, place span) {
	r.depth++ // the receiver is a copy, so this lasts only as long as the call
	r.CheckSize(0, r.depth)
	if !r.CountItems(len(e.Children) / 8) {
		return found, place
	}
	switch e.Name {
	case "spine":
		found, end := r.storyline(e, 0)
		return found.shifted(at, 0), mediatime.Span(at, end)
	case "audition":
		if len(e.Children) > 0 {
			r.Lost.AddIf(len(e.Children) > 1, "the picks of an audition that are not in use", e.Children[0].Attr("name"))
			return r.element(e.Children[0], at)
		}
		return found, mediatime.Span(at, 0)
	}
	within := r
	if own, contains := r.containerSize(e); contains && sameAspect(own, r.frame) {
		within.frame = own
	} else if contains { // so that what is placed in it is listed, and not misplaced
		within.frame = image.Point{}
	}
	inside, whole := within.contents(e)
	clock := timeline.Placed{Start: at}
	clock.In, clock.Speed = r.time(e, "start", whole.Start), r.conformSpeed(e.Child("conform-rate"))
	clock.Length = r.time(e, "duration", whole.End-clock.In)
	if clock.Length < 0 {
		r.Fail("<%s> %.80q has a negative duration", e.Name, e.Attr("name"))
	}
	if !r.CountItems(len(inside.items) / 2) {
		return found, place
	}
	windows := r.windows(e, clock)
	for _, item := range inside.items {
		window, plays := windows[item.lane.kind]
		r.Lost.AddIf(plays && item.Transition != nil && !window.AsShot(), "transitions inside a retimed clip", item.Name)
		if !plays {
			continue
		}
		item.anchored = false
		item.Item, plays = item.ThroughContainer(window)
		if plays {
			r.applyAdjustments(&item, e, window.Span())
			found.items = append(found.items, item)
		}
	}
	found.markers = r.AppendClipMarkers(r.AppendClipMarkers(nil, r.markers(e), clock), inside.markers, clock)
	for _, child := range e.Children {
		if number := r.laneOf(child); number != 0 && slices.Contains(storyElements, child.Name) {
			connected, _ := r.element(child, r.Bounded(clock.TimeOf(r.time(child, "offset", 0))))
			for i := range connected.items {
				connected.items[i].anchored = true
			}
			r.CountItems(1 + len(connected.items)/8)
			found.add(connected.shifted(0, number))
		}
	}
	r.noteOmissions(e)
	return found, clock.Span()
}

func (r reader) laneOf(e *xmltree.Element) int {
	return int(min(max(r.Number("a lane", e.Attr("lane")), -1e6), 1e6))
}

// windows says which part of its contents an element plays, for each kind that it plays at all.
func (r reader) windows(e *xmltree.Element, clock timeline.Placed) map[timeline.TrackKind]timeline.Placed {
	clock.Disabled = e.Attr("enabled") == "0"
	sound := clock
	sound.In, sound.Length = r.time(e, "audioStart", clock.In), r.time(e, "audioDuration", clock.Length)
	sound.Start = r.Bounded(clock.TimeOf(sound.In))
	sound.Gain = r.Number("a volume", strings.TrimSuffix(e.Child("adjust-volume").Attr("amount"), "dB"))
	windows := map[timeline.TrackKind]timeline.Placed{timeline.Video: clock, timeline.Audio: sound}
	if e.Attr("srcEnable") == "audio" {
		delete(windows, timeline.Video)
	}
	if e.Attr("srcEnable") == "video" || allDisabled(e.All("audio-channel-source")) || allDisabled(e.All("audio-role-source")) {
		delete(windows, timeline.Audio)
	}
	var points []model.TimePoint
	for _, stated := range e.Child("timeMap").All("timept") {
		points = append(points, model.TimePoint{At: r.time(stated, "time", 0), Source: r.time(stated, "value", 0)})
	}
	if timeMap := model.NewTimeMap(points).TrimHolds(r.frameRate.Frame()); len(timeMap) > 1 {
		for kind, window := range windows {
			windows[kind] = r.FollowTimeMap(timeMap, window, window.In, e.Attr("name"))
		}
	}
	return windows
}

func allDisabled(sources []*xmltree.Element) bool {
	enabled := func(e *xmltree.Element) bool { return e.Attr("active") != "0" && e.Attr("enabled") != "0" }
	return len(sources) > 0 && !slices.ContainsFunc(sources, enabled)
}
