package fcpxml

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// contents returns what is inside an element, on its own clock, and the part of that clock which it plays if it does not say.
func (r reader) contents(e *xmltree.Element) (inside content, whole span) {
	// An endless item is cropped to the element like anything else.
	endless := func(origin ticks) model.Item {
		item := model.Item{Name: e.Attr("name"), Channel: e.Attr("srcCh")}
		item.Start, item.Length, item.In = -2*model.MaxTime, 4*model.MaxTime, -2*model.MaxTime-origin
		return item
	}
	put := func(plays bool, kind timeline.TrackKind, items ...model.Item) {
		for _, item := range items {
			if plays {
				inside.items = append(inside.items, laneItem{Item: item, lane: lane{kind: kind}})
			}
		}
	}
	switch e.Name {
	case "title":
		put(true, timeline.Video, r.Generator(endless(0), titleText(e), timeline.Video)...)
	case "asset-clip", "video", "audio":
		asset := r.resource(e)
		if asset.Name != "asset" {
			kind := timeline.Video
			if e.Name == "audio" {
				kind = timeline.Audio
			}
			put(true, kind, r.Generator(endless(0), "", kind)...)
			break
		}
		media := r.asset(asset)
		item := endless(media.Start)
		item.Media = media
		whole = mediatime.Span(media.Start, media.Length)
		put(e.Name == "video" || e.Name == "asset-clip" && media.HasPicture, timeline.Video, item)
		put(e.Name == "audio" || e.Name == "asset-clip" && media.Channels > 0, timeline.Audio, item)
	case "ref-clip":
		nested := r.sequence(r.resource(e))
		if r.Err != nil {
			break
		}
		item := endless(nested.StartTime())
		item.Sequence = nested
		whole = mediatime.Span(nested.StartTime(), nested.Length)
		put(r.laneOf(e) >= 0 || len(model.OfKind(nested.Tracks, timeline.Video)) > 0, timeline.Video, item)
		put(true, timeline.Audio, item)
	case "mc-clip":
		return r.angles(e)
	case "clip", "sync-clip":
		whole.Start = r.time(e, "tcStart", 0)
		for _, child := range e.Children {
			if r.laneOf(child) == 0 && slices.Contains(storyElements, child.Name) && r.CountItems(1) {
				own, place := r.element(child, r.time(child, "offset", 0))
				inside.add(own)
				whole.End = max(whole.End, place.End)
			}
		}
		for _, source := range e.All("sync-source") {
			connected := source.Attr("sourceID") == "connected"
			if allDisabled(source.All("audio-role-source")) && r.CountItems(len(inside.items)/8) {
				inside.items = slices.DeleteFunc(inside.items, func(item laneItem) bool {
					return item.lane.kind == timeline.Audio && item.anchored == connected
				})
			}
		}
	}
	return inside, whole
}

// angles reads those that a multicam clip shows and hears.
func (r reader) angles(e *xmltree.Element) (inside content, whole span) {
	multicam := xmltree.Revisit(r.Reader, r.resource(e)).Child("multicam")
	whole.Start = r.time(multicam, "tcStart", 0)
	r.Lost.Add("the angles of a multicam clip that are not in use", e.Attr("name"))
	for _, source := range e.All("mc-source") {
		angles := xmltree.Revisit(r.Reader, multicam).All("mc-angle")
		plays := cmp.Or(source.Attr("srcEnable"), "all")
		i := slices.IndexFunc(angles, func(angle *xmltree.Element) bool { return angle.Attr("angleID") == source.Attr("angleID") })
		if i < 0 {
			r.Fail("multicam clip %.80q uses the angle %.40q, which it does not have", e.Attr("name"), source.Attr("angleID"))
		}
		if !r.CountItems(len(angles)) {
			break
		}
		own, end := r.storyline(angles[i], whole.Start)
		own.items = slices.DeleteFunc(own.items, func(item laneItem) bool { return plays != "all" && plays != string(item.lane.kind) })
		inside.add(content{items: own.items})
		whole.End = max(whole.End, end)
	}
	return inside, whole
}

func titleText(title *xmltree.Element) string {
	var lines []string
	for _, text := range title.All("text") {
		line := text.Text
		if styled := text.All("text-style"); len(styled) > 0 {
			line = strings.Join(lists.Map(styled, func(run *xmltree.Element) string { return run.Text }), "")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (r reader) markers(e *xmltree.Element) (markers []timeline.Marker) {
	for _, child := range e.Children {
		marker := timeline.Marker{Name: child.Attr("value"), Note: child.Attr("note"), Done: child.Attr("completed") == "1"}
		switch {
		case child.Name == "chapter-marker":
			marker.Kind = timeline.Chapter
		case child.Name != "marker":
			continue
		case child.Attr("completed") != "":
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

var supportedAdjustments = []string{"adjust-colorConform", "adjust-conform", "adjust-crop", "adjust-transform", "adjust-blend"}

// noteOmissions lists what an element has that a timeline will not.
func (r reader) noteOmissions(e *xmltree.Element) {
	for _, child := range e.Children {
		switch name := child.Name; {
		case name == "caption":
			r.Lost.Add("captions", child.Attr("name"))
		case name == "keyword" || name == "rating" || name == "note":
			r.Lost.Add("keywords, ratings and notes", e.Attr("name"))
		case slices.Contains(supportedAdjustments, name), name == "adjust-volume" && !child.HasKeyframes():
		case strings.HasPrefix(name, "filter-"), strings.HasPrefix(name, "adjust-"):
			r.Lost.Add(model.LostEffects, cmp.Or(child.Attr("name"), name))
		case strings.HasPrefix(name, "audio-") && len(child.Children) > 0:
			r.Lost.Add(model.LostEffects, name)
		}
	}
}
