package motion

import (
	"math"
	"math/bits"

	"caskfilm/flow/model"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Inherited is what a node takes from its place in the tree, and the staggers of its ancestors. It is comparable.
type Inherited struct {
	delay mediatime.Ticks
	// cut is when it, or a container round it, comes in on a hard cut. It is 0 if none does.
	cut mediatime.Ticks
	// group is the parent, if that staggers its children.
	group *model.Node
	index int
}

// Child returns what one of the node's children inherits.
func (a *Animation) Child(child id.Node) Inherited {
	if a.childIndex == nil {
		return Inherited{delay: a.delay, cut: a.cut}
	}
	return Inherited{delay: a.delay, cut: a.cut, group: a.node, index: a.childIndex[child]}
}

// stagger finds the node's delay, and returns its operations and those that staggers give it, as they really fall in time.
func (a *Animation) stagger(inherited Inherited) []model.Operation {
	var given, own []model.Operation
	takeTurn := func(o model.Operation, index, count int) {
		turn := newSchedule(o, count).delay(index)
		if o.OnlyDelays() {
			a.delay += turn
			return
		}
		o.Kind = model.PresetOperation
		given = append(given, o.Shifted(turn+inherited.delay))
	}
	if group := inherited.group; group != nil {
		for _, o := range group.Operations {
			if staggersChildren(o) {
				takeTurn(o, inherited.index, len(group.Children))
			}
		}
	}
	for _, o := range a.node.Operations {
		switch {
		case staggersChildren(o):
			a.indexChildren()
		case o.Kind == model.StaggerOperation:
			takeTurn(o, o.Index, o.Count)
		default:
			own = append(own, o)
		}
	}
	for _, o := range own {
		given = append(given, o.Shifted(a.delay))
	}
	sortByTime(given)
	return given
}

func staggersChildren(o model.Operation) bool {
	return o.Kind == model.StaggerOperation && o.Count == 0
}

func (a *Animation) indexChildren() {
	a.childIndex = make(map[id.Node]int, len(a.node.Children))
	for i, child := range a.node.Children {
		a.childIndex[child] = i
	}
}

// schedule is when each of some nodes, or pieces of a text, has its turn.
type schedule struct {
	order model.Order
	count int
	// interval is in ticks, and not whole where a total is divided.
	interval float64
}

// pace is a default interval, which shortens so that many pieces start within some time.
type pace struct{ interval, within mediatime.Ticks }

const ms = mediatime.Millisecond

var paces = map[model.TextUnit]pace{
	"":           {interval: 80 * ms, within: 900 * ms},
	model.Letter: {interval: 25 * ms, within: 800 * ms},
	model.Word:   {interval: 70 * ms, within: 1200 * ms},
	model.Line:   {interval: 120 * ms, within: 1200 * ms},
}

var typingPaces = map[model.TextUnit]pace{
	model.Letter: {interval: 55 * ms, within: mediatime.Minute},
	model.Word:   {interval: 120 * ms, within: mediatime.Minute},
	model.Line:   {interval: 300 * ms, within: mediatime.Minute},
}

func newSchedule(o model.Operation, count int) schedule {
	s := schedule{order: o.Order, count: count}
	turns := float64(max(s.lastTurn(), 1))
	switch {
	case o.Interval != nil:
		s.interval = float64(*o.Interval)
	case o.Total != nil:
		s.interval = float64(*o.Total) / turns
	default:
		p, preset := paces[o.By], PresetOf(o)
		if preset != nil && preset.Types {
			p = typingPaces[o.By]
		}
		s.interval = min(float64(p.interval), float64(p.within)/turns)
		if preset != nil && preset.Role == Exit {
			s.interval /= 2 // what leaves should not keep the viewer waiting
		}
	}
	return s
}

// Interval is the time from one start to the next, among some number of nodes or pieces.
func Interval(o model.Operation, pieces int) mediatime.Ticks { return newSchedule(o, pieces).timeOf(1) }

func (s schedule) lastTurn() int {
	last := max(s.count-1, 0)
	if s.order == model.FromCentre || s.order == model.FromEdges {
		return last / 2
	}
	return last
}

func (s schedule) turn(index int) int {
	fromEdge := min(index, s.count-1-index)
	switch s.order {
	case model.FromLast:
		return s.count - 1 - index
	case model.FromCentre:
		return s.lastTurn() - fromEdge
	case model.FromEdges:
		return fromEdge
	case model.AtRandom:
		return shuffled(index, s.count)
	}
	return index
}

func (s schedule) delay(index int) mediatime.Ticks { return s.timeOf(s.turn(index)) }

// spread is from the first start to the last.
func (s schedule) spread() mediatime.Ticks { return s.timeOf(s.lastTurn()) }

func (s schedule) timeOf(turn int) mediatime.Ticks {
	return mediatime.Ticks(math.Round(min(s.interval*float64(turn), float64(2*model.MaxTime))))
}

// shuffled returns an index's place in a fixed shuffle of some number of things, without making the whole shuffle.
// Each step permutes the numbers below a power of two, and a result that is too large goes round again.
func shuffled(index, count int) int {
	width := bits.Len(uint(count))
	mask, x := uint64(1)<<width-1, uint64(index)
	for {
		for _, key := range [...]uint64{0x9e3779b97f4a7c15, 0xbf58476d1ce4e5bb, 0x94d049bb133111eb} {
			x = (x*key + key>>32) & mask
			x ^= x >> max(width/2, 1)
		}
		if x < uint64(count) {
			return int(x)
		}
	}
}
