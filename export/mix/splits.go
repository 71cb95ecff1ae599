package mix

import (
	"math"
	"reflect"
	"slices"

	"caskfilm/library/decode"
	"caskfilm/media/dsp"
	"caskfilm/media/effect"
)

// maxSpeed is the fastest that a region plays.
const maxSpeed = 16

// route is how a region reaches the film's mix. Its times are the film's.
type route struct {
	// origin is where the region's own mix starts.
	origin int64
	// from and to bound what is heard of that, and softFrom and softTo are the flags of the nests whose edges those are.
	from, to         int64
	softFrom, softTo *bool
	// level is in dB.
	level     func(at int64) float64
	duck      float64
	modifiers effect.Stack
	// idle is for how long its bus's filter has heard nothing when the region starts. It is 0 without one.
	idle int64
}

// edge is where a region is first or last heard.
type edge struct {
	route
	region *Region
	at     int64
	// soft spares its declick. It is the region's own flag, or that of a nest which cuts it off.
	soft *bool
}

func (r route) edges(v *Region) (start, end edge) {
	start = edge{route: r, region: v, at: r.origin + v.Start, soft: &v.SoftStart}
	end = edge{route: r, region: v, at: r.origin + v.End, soft: &v.SoftEnd}
	if start.at < r.from {
		start.at, start.soft = r.from, r.softFrom
	}
	if end.at > r.to {
		end.at, end.soft = r.to, r.softTo
	}
	return start, end
}

// junction is a source, at a time in the film.
type junction struct {
	source decode.SourceID
	at     int64
}

func (e edge) junction() junction { return junction{source: e.region.Source, at: e.at} }

// played is how much of the region lies before the edge.
func (e edge) played() int64 { return e.at - e.origin - e.region.Start }

// sample is where the edge is in the source.
func (e edge) sample() int64 {
	v := e.region
	consumed := v.Retime.Consumes(v.Preroll + e.played())
	if v.Retime.Reverse {
		return v.NestedFrom + v.To - consumed
	}
	return v.NestedFrom + v.From + consumed
}

// takesUp reports whether a start goes on with the source where an end leaves it, and treats it alike.
func (e edge) takesUp(end edge) bool {
	retime := e.region.Retime
	var rounding int64
	if !retime.asShot() { // both are placed to the nearest sample, which at speed is several of the source's
		rounding = 2 * maxSpeed
	}
	return retime.sameAs(end.region.Retime) && max(e.sample()-end.sample(), end.sample()-e.sample()) <= rounding && e.sameProcessing(end)
}

func (e edge) sameProcessing(other edge) bool {
	return e.duck == other.duck && reflect.DeepEqual(e.modifiers, other.modifiers) && math.Abs(e.level(e.at)-other.level(e.at)) < 0.1
}

// JoinSplits keeps a split unheard when one half is on another track or inside a nest. Where one region takes up a source as another
// leaves it, and is treated alike, neither gets a declick, and the second's track first hears what the first's has heard.
// Nested regions are still named by their timelines.
func (m Mix) JoinSplits(remix Remixer) {
	var starts []edge
	ends := map[junction][]edge{}
	// cut counts the edges behind each flag that no region takes up. A nest's can stand for several.
	cut := map[*bool]int{}
	m.walk(route{from: math.MinInt64, to: math.MaxInt64, level: func(int64) float64 { return 0 }}, func(v *Region, r route) {
		start, end := r.edges(v)
		if start.at >= end.at {
			return
		}
		cut[start.soft]++
		cut[end.soft]++
		if v.Nested != nil {
			v.Nested.JoinSplits(remix)
		}
		starts = append(starts, start)
		ends[end.junction()] = append(ends[end.junction()], end)
	})
	var joins []join
	for _, start := range starts {
		waiting := ends[start.junction()]
		if i := slices.IndexFunc(waiting, start.takesUp); i >= 0 {
			cut[start.soft]--
			cut[waiting[i].soft]--
			joins = append(joins, join{end: waiting[i], start: start})
			ends[start.junction()] = slices.Delete(waiting, i, i+1)
		}
	}
	joins = slices.DeleteFunc(joins, func(j join) bool { return cut[j.end.soft] > 0 || cut[j.start.soft] > 0 })
	shareRetimes(joins, remix)
	for _, j := range joins {
		*j.end.soft, *j.start.soft = true, true
		if j.start.played() == 0 && (j.start.region.Nested == nil || j.start.region.Nested == j.end.region.Nested) {
			j.start.region.warmUp(min(j.start.idle, j.end.played()))
		}
	}
}

// join is where one region takes up what another leaves.
type join struct{ end, start edge }

// walk visits every region, and in place of a nest that only changes their level, those inside it.
func (m Mix) walk(outer route, visit func(*Region, route)) {
	for _, bus := range m.Buses {
		var busyUntil int64 = math.MinInt64
		for i := range bus.Regions {
			v, r := &bus.Regions[i], outer
			r.level = func(at int64) float64 { return outer.level(at) + bus.Gain + dsp.Decibels(v.gain(at-outer.origin)) }
			r.duck += bus.Duck.Depth
			r.modifiers = slices.Concat(bus.Filter.Modifiers, r.modifiers)
			r.idle = 0
			if len(bus.Filter.Modifiers) > 0 {
				r.idle = max(v.Start-max(busyUntil, v.Start-maxWarmUp), 0)
			}
			busyUntil = max(busyUntil, v.End)
			if v.Nested == nil || v.Preroll > 0 || !v.Retime.asShot() {
				for _, filter := range slices.Backward(v.Filters) {
					r.modifiers = slices.Concat(filter.Modifiers, r.modifiers)
				}
				visit(v, r)
				continue
			}
			start, end := r.edges(v)
			r.origin += v.Start
			r.from, r.softFrom = start.at, start.soft
			r.to, r.softTo = end.at, end.soft
			v.Nested.walk(r, visit)
		}
	}
}
