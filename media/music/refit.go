package music

import (
	"context"
	"math"
	"slices"

	"caskfilm/media/mediatime"
)

// The work of a refit grows with the music's length times the film's.
const (
	MaxRefitSource = 20 * 60 * mediatime.Second
	MaxRefitLength = 6 * 3600 * mediatime.Second
)

// Target is what a piece of music is to be refitted to. Its times count from the start of the time to fill.
type Target struct {
	// Source is the part of the piece to use.
	Source mediatime.Range
	Length mediatime.Ticks
	// Cuts should fall on beats, and are in order. With any, the music's start stays where it is, since that would move every beat.
	Cuts []mediatime.Ticks
}

// Section is an unbroken stretch of the music. Each but the first begins on a downbeat.
type Section struct {
	// Start is in the target's time, and In is the source time that plays there.
	Start, In mediatime.Ticks
}

// Arrangement is a piece of music at another length.
type Arrangement struct {
	// Sections follow one another. The first may start a little late, or a little way into the source.
	Sections []Section
	// End is when the last one ends, and Ringing is how much of the last notes' decay is lost there.
	End, Ringing mediatime.Ticks
}

// route is a way through the bars, as far as the start of one.
type route struct {
	cost float64
	// offset turns source time into the target's, and run is the bars since the latest join.
	offset mediatime.Ticks
	run    int
	joins  *taken
}

// taken is a list of the sections that joins began, latest first.
type taken struct {
	Section
	before *taken
}

const (
	// joinCost is paid for each join, however good, so that there are few.
	joinCost = 0.25
	// A run of fewer than minRun bars pays shortRunCost for each that it lacks.
	minRun, shortRunCost = 4, 0.15
	// A film's end pays for each second by which it misses the ending.
	missCost = 0.4
)

var unreached = route{cost: math.Inf(1)}

// Refit shortens or lengthens a piece so that it begins with its own beginning and ends with its own ending.
// It goes through the target a bar at a time, keeping the cheapest route to each bar of the source.
// It reports false for a piece that is too short to be made long enough.
//
//	source  [ a b c d e f g end ]
//	shorter [ a b | f g end ]
//	longer  [ a b c d e | b c d e f g end ]
func (f *Features) Refit(ctx context.Context, beats Beats, target Target) (_ Arrangement, ok bool, err error) {
	r := refitter{grid: f.gridIn(beats, target.Source), Target: target, ending: f.endingOf(target.Source)}
	// The last two bars are the ending, which no join may enter or leave.
	sounding, _ := slices.BinarySearch(r.BarTimes(), r.ringing)
	r.Downbeats = r.Downbeats[:max(sounding-1, 0)]
	best := r.finish(route{offset: -target.Source.Start, run: minRun}, 0)
	routes := slices.Repeat([]route{unreached}, len(r.Downbeats))
	r.joins = make([][]join, len(routes))
	if len(routes) > 1 {
		routes[0] = route{offset: -target.Source.Start}
	}
	for slices.ContainsFunc(routes, route.reached) {
		if err := ctx.Err(); err != nil {
			return Arrangement{}, false, err
		}
		routes = r.advance(routes)
		for bar, way := range routes {
			if way.reached() && way.run == 0 {
				if finished := r.finish(way, bar); finished.cost < best.cost {
					best = finished
				}
			}
		}
	}
	const maxGap = 5 * mediatime.Second
	return r.arrange(best), r.miss(r.Length-best.offset) <= maxGap, nil
}

func (r route) reached() bool { return !math.IsInf(r.cost, 1) }

type refitter struct {
	grid
	Target
	ending
	// joins has those out of each bar, once they are needed.
	joins [][]join
}

// advance plays one more bar of each route, and then goes on or takes a join.
func (r *refitter) advance(routes []route) []route {
	next := slices.Repeat([]route{unreached}, len(routes))
	for bar, way := range routes[:len(routes)-1] {
		from := bar + 1
		if !way.reached() || r.barTime(from)+way.offset >= r.Length {
			continue
		}
		way.cost += r.offBeatCost(way.offset, r.barTime(bar), r.barTime(from))
		way.run++
		if way.cost < next[from].cost {
			next[from] = way
		}
		if r.joins[from] == nil {
			r.joins[from] = r.joinsFrom(from)
		}
		leaving := way.cost + joinCost + shortRunCost*float64(max(minRun-way.run, 0))
		for _, j := range r.joins[from] {
			if cost := leaving + j.cost; cost < next[j.to].cost {
				section := Section{Start: r.barTime(from) + way.offset, In: r.barTime(from) + j.shift}
				next[j.to] = route{cost: cost, offset: way.offset - j.shift, joins: &taken{Section: section, before: way.joins}}
			}
		}
	}
	return next
}

// finish plays a route on from a bar to the end.
func (r *refitter) finish(way route, bar int) route {
	from := r.Source.Start
	if way.joins != nil {
		from = r.barTime(bar)
		way.cost += shortRunCost * float64(max(minRun-1-(len(r.Downbeats)-bar), 0))
	}
	end := r.Length - way.offset
	miss := r.miss(end).Over(mediatime.Second)
	switch {
	case miss < 0 && len(r.Cuts) > 0: // with the start held, the last notes would be lost
		miss *= 10
	case miss < 0: // to lose the first notes is worse than a rest
		miss *= 2
	}
	way.cost += missCost*math.Abs(miss)*max(math.Abs(miss), 1) + r.offBeatCost(way.offset, from, end)
	return way
}

// offBeatCost charges for the cuts that miss the beats while some of the source plays.
func (r *refitter) offBeatCost(offset, from, to mediatime.Ticks) (cost float64) {
	const free, worst, worstCost = 20 * mediatime.Millisecond, 100 * mediatime.Millisecond, 0.3
	first, _ := slices.BinarySearch(r.Cuts, from+offset)
	beyond, _ := slices.BinarySearch(r.Cuts, to+offset)
	for _, cut := range r.Cuts[first:max(beyond, first)] {
		cost += worstCost * min(max(DistanceToBeat(r.Times, cut-offset)-free, 0), worst).Over(worst)
	}
	return cost
}

// DistanceToBeat returns how far a time is from the nearest of some beats, which are in order.
func DistanceToBeat(beats []mediatime.Ticks, at mediatime.Ticks) mediatime.Ticks {
	i, _ := slices.BinarySearch(beats, at)
	distance := mediatime.Forever
	for _, beat := range beats[max(i-1, 0):min(i+1, len(beats))] {
		distance = min(distance, (beat - at).Abs())
	}
	return distance
}

// arrange lays a route out. Whole bars seldom make the exact length, so the start takes up what the ending's decay cannot.
func (r *refitter) arrange(way route) Arrangement {
	delay := r.miss(r.Length - way.offset)
	if len(r.Cuts) > 0 && delay > -mediatime.Second {
		delay = 0
	}
	var sections []Section
	for join := way.joins; join != nil; join = join.before {
		sections = append(sections, Section{Start: join.Start + delay, In: join.In})
	}
	sections = append(sections, Section{Start: delay, In: r.Source.Start})
	slices.Reverse(sections)
	for len(sections) > 1 && sections[1].Start < mediatime.Second/2 {
		sections = sections[1:]
	}
	if first := &sections[0]; first.Start < 0 || first.In != r.Source.Start {
		first.Start, first.In = 0, first.In-first.Start
	}
	offset := way.offset + delay
	end := min(r.Length, r.Source.End+offset)
	return Arrangement{Sections: sections, End: end, Ringing: max(r.silent+offset-end, 0)}
}
