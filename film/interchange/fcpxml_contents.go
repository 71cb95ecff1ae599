package interchange

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// contents returns what is inside an element, on its own clock, and the part of that clock which it plays if it does not say.
func (r fcpxmlReader) contents(e *element) (inside story, whole span) {
	// An endless item is cropped to the element like anything else.
	endless := func(origin ticks) Item {
		item := Item{Name: e.attribute("name"), channel: e.attribute("srcCh")}
		item.Start, item.Length, item.In = -2*maxTime, 4*maxTime, -2*maxTime-origin
		return item
	}
	put := func(plays bool, kind timeline.TrackKind, items ...Item) {
		for _, item := range items {
			if plays {
				inside.items = append(inside.items, laned{Item: item, lane: lane{kind: kind}})
			}
		}
	}
	switch e.name {
	case "title":
		put(true, timeline.Video, r.generated(endless(0), wordsOf(e), timeline.Video)...)
	case "asset-clip", "video", "audio":
		asset := r.resource(e)
		if asset.name != "asset" {
			kind := timeline.Video
			if e.name == "audio" {
				kind = timeline.Audio
			}
			put(true, kind, r.generated(endless(0), "", kind)...)
			break
		}
		media := r.asset(asset)
		item := endless(media.Start)
		item.Media, whole = media, mediatime.Span(media.Start, media.Length)
		put(e.name == "video" || e.name == "asset-clip" && media.Picture, timeline.Video, item)
		put(e.name == "audio" || e.name == "asset-clip" && media.Channels > 0, timeline.Audio, item)
	case "ref-clip":
		nested := r.sequence(r.resource(e))
		if r.err != nil {
			break
		}
		item := endless(nested.startTime())
		item.Sequence, whole = nested, mediatime.Span(nested.startTime(), nested.Length)
		put(r.laneOf(e) >= 0 || len(ofKind(nested.Tracks, timeline.Video)) > 0, timeline.Video, item)
		put(true, timeline.Audio, item)
	case "mc-clip":
		return r.angles(e)
	case "clip", "sync-clip":
		whole.Start = r.time(e, "tcStart", 0)
		for _, child := range e.children {
			if r.laneOf(child) == 0 && slices.Contains(storyElements, child.name) && r.spend(1) {
				own, place := r.element(child, r.time(child, "offset", 0))
				inside.add(own)
				whole.End = max(whole.End, place.End)
			}
		}
		for _, source := range e.all("sync-source") {
			if connected := source.attribute("sourceID") == "connected"; allOff(source.all("audio-role-source")) && r.spend(len(inside.items)/8) {
				inside.items = slices.DeleteFunc(inside.items, func(item laned) bool { return item.lane.kind == timeline.Audio && item.anchored == connected })
			}
		}
	}
	return inside, whole
}

// angles reads those that a multicam clip shows and hears.
func (r fcpxmlReader) angles(e *element) (inside story, whole span) {
	multicam := revisit(r.reading, r.resource(e)).child("multicam")
	whole.Start = r.time(multicam, "tcStart", 0)
	r.lost.Add("the angles of a multicam clip that are not in use", e.attribute("name"))
	for _, source := range e.all("mc-source") {
		angles, plays := revisit(r.reading, multicam).all("mc-angle"), cmp.Or(source.attribute("srcEnable"), "all")
		i := slices.IndexFunc(angles, func(angle *element) bool { return angle.attribute("angleID") == source.attribute("angleID") })
		if i < 0 {
			r.fail("multicam clip %.80q uses the angle %.40q, which it does not have", e.attribute("name"), source.attribute("angleID"))
		}
		if !r.spend(len(angles)) {
			break
		}
		own, end := r.storyline(angles[i], whole.Start)
		own.items = slices.DeleteFunc(own.items, func(item laned) bool { return plays != "all" && plays != string(item.lane.kind) })
		inside.add(story{items: own.items})
		whole.End = max(whole.End, end)
	}
	return inside, whole
}

func wordsOf(title *element) string {
	var lines []string
	for _, text := range title.all("text") {
		line := text.text
		if styled := text.all("text-style"); len(styled) > 0 {
			line = strings.Join(lists.Map(styled, func(run *element) string { return run.text }), "")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (r fcpxmlReader) markers(e *element) (markers []timeline.Marker) {
	for _, child := range e.children {
		marker := timeline.Marker{Name: child.attribute("value"), Note: child.attribute("note"), Done: child.attribute("completed") == "1"}
		if child.name == "chapter-marker" {
			marker.Kind = timeline.Chapter
		} else if child.name != "marker" {
			continue
		} else if child.attribute("completed") != "" {
			marker.Kind = timeline.ToDo
		}
		// Final Cut gives a point the length of one frame of its clip, whose rate may be lower than the sequence's.
		if length := r.time(child, "duration", 0); length >= 2*r.frameRate.Frame() && length > mediatime.Second/23 {
			marker.Length = length
		}
		marker.Start = r.time(child, "start", 0)
		markers = append(markers, marker)
	}
	return markers
}

var readAdjustments = []string{"adjust-colorConform", "adjust-conform", "adjust-crop", "adjust-transform", "adjust-blend"}

// omit lists what an element has that a timeline will not.
func (r fcpxmlReader) omit(e *element) {
	for _, child := range e.children {
		switch name := child.name; {
		case name == "caption":
			r.lost.Add("captions", child.attribute("name"))
		case name == "keyword" || name == "rating" || name == "note":
			r.lost.Add("keywords, ratings and notes", e.attribute("name"))
		case slices.Contains(readAdjustments, name), name == "adjust-volume" && !child.keyed():
		case strings.HasPrefix(name, "filter-"), strings.HasPrefix(name, "adjust-"):
			r.lost.Add(lostEffects, cmp.Or(child.attribute("name"), name))
		case strings.HasPrefix(name, "audio-") && len(child.children) > 0:
			r.lost.Add(lostEffects, name)
		}
	}
}
