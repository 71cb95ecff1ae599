package interchange

import (
	"cmp"
	"image"
	"math"
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// blend is a transition and the cut that it is on.
type blend struct {
	span
	cut       ticks
	alignment string
}

// These are the alignments of fades, which belong to one clip even where another touches it.
const fromBlack, toBlack = "start-black", "end-black"

func (r xmemlReader) track(e *element, kind timeline.TrackKind, s *Sequence) {
	track := Track{Name: cmp.Or(e.value("name"), e.attribute("MZ.TrackName")), Kind: kind, Disabled: isFalse(e.value("enabled"))}
	row := slices.DeleteFunc(slices.Clone(e.children), func(child *element) bool {
		return child.name != "clipitem" && child.name != "generatoritem" && child.name != "transitionitem"
	})
	track.Items = make([]Item, 0, min(len(row), maxItems))
	// blends has each item's neighbours at i and i+2.
	blends := make([]*blend, len(row)+2)
	for i, child := range row {
		if child.name == "transitionitem" {
			blends[i+1] = r.transition(child, s.Format.Rate)
		}
	}
	for i, child := range row {
		if blends[i+1] == nil && r.spend(1) {
			track.Items = append(track.Items, r.items(child, blends[i], blends[i+2], kind, s)...)
		}
	}
	s.Tracks = append(s.Tracks, track)
}

func (r xmemlReader) transition(e *element, rate mediatime.Rate) *blend {
	r.transitionNamed(e.value("effect", "name"))
	b := blend{span: span{Start: r.count(e, "start", rate), End: r.count(e, "end", rate)}, alignment: e.value("alignment")}
	switch stated := ticks(r.number("<cutPointTicks>", e.value("cutPointTicks"))) / premiereTicks; b.alignment {
	case "start", fromBlack:
		b.cut = b.Start
	case "end", toBlack:
		b.cut = b.End
	default:
		if b.cut = b.Start + rate.Time(rate.Count(b.Length())/2); stated > 0 && stated < b.Length() {
			b.cut = rate.Snap(b.Start + stated)
		}
	}
	return &b
}

// items reads a clip. Beside a transition its start or end is -1, and its in and out include all that the transition shows.
func (r xmemlReader) items(e *element, before, after *blend, kind timeline.TrackKind, s *Sequence) []Item {
	rate, item := s.Format.Rate, Item{Name: e.value("name")}
	place := span{Start: r.count(e, "start", rate), End: r.count(e, "end", rate)}
	reach := place
	if place.Start < 0 && before != nil {
		place.Start, reach.Start = before.cut, before.Start
	}
	if place.End < 0 && after != nil {
		place.End, reach.End = after.cut, after.End
	}
	if place.Start < 0 || place.End < place.Start || reach.Length() < 0 || e.value("end") == "" {
		r.fail("clip %.80q has the <start> %.20q and the <end> %.20q, and no transition explains that", item.Name, e.value("start"), e.value("end"))
		return nil
	}
	item.Start, item.Length, item.Disabled = reach.Start, reach.Length(), isFalse(e.value("enabled"))

	// in and out count at the sequence's rate, unless only the clip's own rate makes them fill its place.
	counting, frames := rate, int64(r.number("<out>", e.value("out"))-r.number("<in>", e.value("in")))
	if own := r.rateOf(e, rate); (own.Time(frames) - item.Length).Abs() < (rate.Time(frames)-item.Length).Abs()-rate.Frame() {
		counting = own
	}
	item.In = max(r.count(e, "in", counting), 0)
	s.Markers = r.marked(s.Markers, r.markers(e, counting), item.Placed)
	if exact := ticks(r.number("<pproTicksIn>", e.value("pproTicksIn"))) / premiereTicks; exact > 0 && (exact-item.In).Abs() < counting.Frame() {
		item.In = exact
	}
	file := revisit(r.reading, r.definition(cmp.Or(e.child("file"), tag("file").add(leaf("name", item.Name)))))
	if e.child("sequence") != nil {
		item.Sequence = r.sequence(r.definition(e.child("sequence")))
	} else if e.name != "generatoritem" && (file.value("mediaSource") == "" || file.value("pathurl") != "") {
		item.Media = r.described(file, rate)
	}
	r.filter(&item, e, counting, s.Format.Size())
	item = item.part(place)
	join(&item, before, after)
	if kind == timeline.Audio {
		item.channel, item.Modifiers, item.rotated = e.value("sourcetrack", "trackindex"), nil, nil
	}
	if item.IsTitle() {
		return r.generated(item, parameter(e.child("effect"), "str").value("value"), kind)
	}
	return []Item{item}
}

// join gives an item the transitions and the fades that are on its edges.
func join(i *Item, before, after *blend) {
	switch {
	case before == nil || before.cut != i.Start || before.alignment == toBlack:
	case before.alignment == fromBlack:
		i.PictureFade.In.Length = max(before.Length(), 0)
	default:
		i.entry = sidesOf(before.span, before.cut)
	}
	switch {
	case after == nil || after.cut != i.End() || after.alignment == fromBlack:
	case after.alignment == toBlack:
		i.PictureFade.Out.Length = max(after.Length(), 0)
	default:
		i.Transition = dissolve(sidesOf(after.span, after.cut))
	}
}

func parameter(effect *element, name string) *element {
	all := effect.all("parameter")
	if i := slices.IndexFunc(all, func(e *element) bool { return e.value("parameterid") == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// filter applies an item's speed, level and pose in a frame, and lists its other effects.
func (r xmemlReader) filter(item *Item, e *element, rate mediatime.Rate, frame image.Point) {
	pose := unposed
	if isTrue(e.value("stillframe")) {
		held := r.count(e, "stillframeoffset", rate)
		item.Placed = paced(item.Placed, held, held)
	}
	for _, filter := range e.all("filter") {
		switch effect := filter.child("effect"); {
		case isFalse(filter.value("enabled")):
		case effect.value("effectid") == "timeremap":
			item.Placed = r.remapped(*item, effect, r.count(e, "duration", rate), rate)
		case effect.value("effectid") == "audiolevels" && parameter(effect, "level").child("keyframe") == nil:
			level := r.number("a level", cmp.Or(parameter(effect, "level").value("value"), "1"))
			item.Gain = math.Round(2000*math.Log10(max(level, 1e-5))) / 100
		default:
			r.lost.addIf(!r.pose(&pose, effect, *item, frame), lostEffects, effect.value("name"))
		}
	}
	item.Modifiers = r.lost.modifiers(pose, item.Name)
	if pose.degrees != 0 && item.Media != nil && item.Media.Turn == 0 {
		item.rotated = new(pose)
	}
}

// remapped reads a speed. The clip's in and duration then count frames of the retimed media, and a graph may map those to the file's.
func (r xmemlReader) remapped(item Item, effect *element, duration ticks, rate mediatime.Rate) timeline.Placed {
	var points []point
	for _, key := range parameter(effect, "graphdict").all("keyframe") {
		points = append(points, point{r.count(key, "when", rate), r.count(key, "value", rate)})
	}
	graph, percent := curveThrough(points), r.number("a speed", cmp.Or(parameter(effect, "speed").value("value"), "100"))
	if len(graph) > 1 && parameter(effect, "variablespeed").value("value") == "1" && item.Length > 0 {
		return r.follow(graph, item.Placed, item.In, item.Name)
	}
	from, played := r.covered(item.In, percent/100), r.covered(item.Length, percent/100)
	if percent < 0 || isTrue(parameter(effect, "reverse").value("value")) {
		from, played = r.covered(max(duration-item.In, item.Length), percent/100), -played
	}
	if len(graph) > 1 {
		from = r.bounded(graph.at(item.In))
	} else if percent == 0 {
		from = item.In
	}
	return paced(item.Placed, from, from+played)
}
