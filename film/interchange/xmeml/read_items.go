package xmeml

import (
	"cmp"
	"image"
	"math"
	"slices"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// transitionItem is a transition and the cut that it is on.
type transitionItem struct {
	span
	cut       ticks
	alignment string
}

// These are the alignments of fades, which belong to one clip even where another touches it.
const fromBlack, toBlack = "start-black", "end-black"

func (r reader) track(e *xmltree.Element, kind timeline.TrackKind, s *model.Sequence) {
	track := model.Track{Name: cmp.Or(e.Value("name"), e.Attr("MZ.TrackName")), Kind: kind, Disabled: isFalse(e.Value("enabled"))}
	row := slices.DeleteFunc(slices.Clone(e.Children), func(child *xmltree.Element) bool {
		return child.Name != "clipitem" && child.Name != "generatoritem" && child.Name != "transitionitem"
	})
	track.Items = make([]model.Item, 0, min(len(row), model.MaxItems))
	// transitions has each item's neighbours at i and i+2.
	transitions := make([]*transitionItem, len(row)+2)
	for i, child := range row {
		if child.Name == "transitionitem" {
			transitions[i+1] = r.transition(child, s.Format.Rate)
		}
	}
	for i, child := range row {
		if transitions[i+1] == nil && r.CountItems(1) {
			track.Items = append(track.Items, r.items(child, transitions[i], transitions[i+2], kind, s)...)
		}
	}
	s.Tracks = append(s.Tracks, track)
}

func (r reader) transition(e *xmltree.Element, rate mediatime.Rate) *transitionItem {
	r.NoteTransition(e.Value("effect", "name"))
	t := transitionItem{span: span{Start: r.frames(e, "start", rate), End: r.frames(e, "end", rate)}, alignment: e.Value("alignment")}
	stated := ticks(r.Number("<cutPointTicks>", e.Value("cutPointTicks"))) / premiereTicks
	switch t.alignment {
	case "start", fromBlack:
		t.cut = t.Start
	case "end", toBlack:
		t.cut = t.End
	default:
		t.cut = t.Start + rate.Time(rate.Count(t.Length())/2)
		if stated > 0 && stated < t.Length() {
			t.cut = rate.Snap(t.Start + stated)
		}
	}
	return &t
}

// items reads a clip. Beside a transition its start or end is -1, and its in and out include all that the transition shows.
func (r reader) items(e *xmltree.Element, before, after *transitionItem, kind timeline.TrackKind, s *model.Sequence) []model.Item {
	rate, item := s.Format.Rate, model.Item{Name: e.Value("name")}
	place := span{Start: r.frames(e, "start", rate), End: r.frames(e, "end", rate)}
	reach := place
	if place.Start < 0 && before != nil {
		place.Start = before.cut
		reach.Start = before.Start
	}
	if place.End < 0 && after != nil {
		place.End = after.cut
		reach.End = after.End
	}
	if place.Start < 0 || place.End < place.Start || reach.Length() < 0 || e.Value("end") == "" {
		r.Fail("clip %.80q has the <start> %.20q and the <end> %.20q, and no transition explains that", item.Name, e.Value("start"), e.Value("end"))
		return nil
	}
	item.Start = reach.Start
	item.Length = reach.Length()
	item.Disabled = isFalse(e.Value("enabled"))

	// in and out count at the sequence's rate, unless only the clip's own rate makes them fill its place.
	counting := rate
	frames := int64(r.Number("<out>", e.Value("out")) - r.Number("<in>", e.Value("in")))
	if own := r.rateOf(e, rate); (own.Time(frames) - item.Length).Abs() < (rate.Time(frames)-item.Length).Abs()-rate.Frame() {
		counting = own
	}
	item.In = max(r.frames(e, "in", counting), 0)
	s.Markers = r.AppendClipMarkers(s.Markers, r.markers(e, counting), item.Placed)
	exact := ticks(r.Number("<pproTicksIn>", e.Value("pproTicksIn"))) / premiereTicks
	if exact > 0 && (exact-item.In).Abs() < counting.Frame() {
		item.In = exact
	}
	file := xmltree.Revisit(r.Reader, r.definition(cmp.Or(e.Child("file"), xmltree.New("file").Add(xmltree.Leaf("name", item.Name)))))
	if e.Child("sequence") != nil {
		item.Sequence = r.sequence(r.definition(e.Child("sequence")))
	} else if e.Name != "generatoritem" && (file.Value("mediaSource") == "" || file.Value("pathurl") != "") {
		item.Media = r.fileMedia(file, rate)
	}
	r.applyFilters(&item, e, counting, s.Format.Size())
	item = item.Slice(place)
	applyTransitions(&item, before, after)
	if kind == timeline.Audio {
		item.Channel = e.Value("sourcetrack", "trackindex")
		item.Modifiers = nil
		item.PremierePose = nil
	}
	if item.IsTitle() {
		return r.Generator(item, findParameter(e.Child("effect"), "str").Value("value"), kind)
	}
	return []model.Item{item}
}

// applyTransitions gives an item the transitions and the fades that are on its edges.
func applyTransitions(i *model.Item, before, after *transitionItem) {
	switch {
	case before == nil || before.cut != i.Start || before.alignment == toBlack:
	case before.alignment == fromBlack:
		i.PictureFade.In.Length = max(before.Length(), 0)
	default:
		i.Incoming = model.SidesOf(before.span, before.cut)
	}
	switch {
	case after == nil || after.cut != i.End() || after.alignment == fromBlack:
	case after.alignment == toBlack:
		i.PictureFade.Out.Length = max(after.Length(), 0)
	default:
		i.Transition = model.Dissolve(model.SidesOf(after.span, after.cut))
	}
}

func findParameter(effect *xmltree.Element, name string) *xmltree.Element {
	all := effect.All("parameter")
	if i := slices.IndexFunc(all, func(e *xmltree.Element) bool { return e.Value("parameterid") == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// applyFilters applies an item's speed, level and pose in a frame, and lists its other effects.
func (r reader) applyFilters(item *model.Item, e *xmltree.Element, rate mediatime.Rate, frame image.Point) {
	pose := model.DefaultPose
	if isTrue(e.Value("stillframe")) {
		held := r.frames(e, "stillframeoffset", rate)
		item.Placed = model.Retime(item.Placed, held, held)
	}
	for _, filter := range e.All("filter") {
		switch effect := filter.Child("effect"); {
		case isFalse(filter.Value("enabled")):
		case effect.Value("effectid") == "timeremap":
			item.Placed = r.timeRemap(*item, effect, r.frames(e, "duration", rate), rate)
		case effect.Value("effectid") == "audiolevels" && findParameter(effect, "level").Child("keyframe") == nil:
			level := r.Number("a level", cmp.Or(findParameter(effect, "level").Value("value"), "1"))
			item.Gain = math.Round(2000*math.Log10(max(level, 1e-5))) / 100
		default:
			r.Lost.AddIf(!r.readPose(&pose, effect, *item, frame), model.LostEffects, effect.Value("name"))
		}
	}
	item.Modifiers = r.Lost.ModifiersFor(pose, item.Name)
	if pose.Rotation != 0 && item.Media != nil && item.Media.Rotation == 0 {
		item.PremierePose = new(pose)
	}
}

// timeRemap reads a speed. The clip's in and duration then count frames of the retimed media, and a graph may map those to the file's.
func (r reader) timeRemap(item model.Item, effect *xmltree.Element, duration ticks, rate mediatime.Rate) timeline.Placed {
	var points []model.TimePoint
	for _, key := range findParameter(effect, "graphdict").All("keyframe") {
		points = append(points, model.TimePoint{At: r.frames(key, "when", rate), Source: r.frames(key, "value", rate)})
	}
	graph := model.NewTimeMap(points)
	percent := r.Number("a speed", cmp.Or(findParameter(effect, "speed").Value("value"), "100"))
	if len(graph) > 1 && findParameter(effect, "variablespeed").Value("value") == "1" && item.Length > 0 {
		return r.FollowTimeMap(graph, item.Placed, item.In, item.Name)
	}
	from, played := r.ScaledLength(item.In, percent/100), r.ScaledLength(item.Length, percent/100)
	if percent < 0 || isTrue(findParameter(effect, "reverse").Value("value")) {
		from, played = r.ScaledLength(max(duration-item.In, item.Length), percent/100), -played
	}
	if len(graph) > 1 {
		from = r.Bounded(graph.SourceAt(item.In))
	} else if percent == 0 {
		from = item.In
	}
	return model.Retime(item.Placed, from, from+played)
}
