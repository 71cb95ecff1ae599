package motion

import (
	"cmp"
	"math"
	"sort"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// travel is an operation that takes a node somewhere: along a curve, or to where a pointer aims.
type travel struct {
	model.Operation
	path *vector.Path
}

func newTravel(o model.Operation) travel {
	path, _ := vector.Parse(o.Path) // it was checked when it was stored
	return travel{Operation: o, path: path}
}

func (v *travel) arrival() mediatime.Ticks { return v.At + v.Duration }

// CurveEasing is the default for a move along a curve.
const CurveEasing = anim.EaseInOut

func (v *travel) progress(t mediatime.Ticks) float64 {
	easing := pointerEasing
	if v.Kind == model.CurveOperation {
		easing = CurveEasing
	}
	return cmp.Or(v.Easing, easing).Of(partOf(t-v.At, v.Duration))
}

// traveller is a node on its travels, at one time.
type traveller struct {
	*Animation
	set   *property.Set
	stage Stage
	t     mediatime.Ticks
}

// travel takes the node's anchor, or a pointer's tip, through its travels in turn. Each starts from wherever those before
// have it at that instant, so one may interrupt another. The node waits at the start of a first curve, and stays where it arrives.
func (a *Animation) travel(set *property.Set, site Site, t mediatime.Ticks, stage Stage) (effect Effect) {
	if stage == nil {
		return effect
	}
	home := site.Origin
	if a.node.Kind != property.PointerKind {
		home = home.Add(site.Box.At(vector.Pt(set.AnchorX, set.AnchorY)))
	}
	started := sort.Search(len(a.travels), func(i int) bool { return a.travels[i].At > t })
	if started == 0 && a.travels[0].Kind == model.CurveOperation {
		started = 1
	}
	first := max(started-1, 0)
	for first > 0 && a.travels[first].arrival() > t {
		first--
	}
	node, position, heading := traveller{Animation: a, set: set, stage: stage, t: t}, home, 0.0
	for i := first; i < started; i++ {
		switch v := &a.travels[i]; v.Kind {
		case model.CurveOperation:
			position, heading = node.alongCurve(v)
		case model.CarryOperation:
			middle := site.Origin.Add(site.Box.Centre())
			position = between(position, node.aim(v).Add(home.Sub(middle)), v.progress(t))
		default:
			position = v.swing(position, node.aim(v), v.progress(t))
		}
	}
	effect.Offset = position.Sub(home)
	set.Rotation += heading
	effect.Ripple = press(set, a.travels[:started], t)
	return effect
}

// keyedSince is how far keys have moved the node since a time, if that has come.
func (n traveller) keyedSince(since mediatime.Ticks) vector.Point {
	then := n.keyed(n.set, min(since, n.t), "x", "y")
	return vector.Pt(n.set.X-then.X, n.set.Y-then.Y)
}

// toParent maps the screen, or else the composition, to the coordinates of the node's parent at a time.
func (n traveller) toParent(fixed bool, t mediatime.Ticks) (m vector.Affine, ok bool) {
	parent := n.stage.Locate(n.node.Parent, t)
	m = crossing(n.stage, fixed, parent.Fixed || n.set.Fixed, t)
	return m.Then(parent.ToWorld.Inverse()), parent.ToWorld.Scale() > 0
}

// aim is where a pointer's move ends, in its parent: on the target as that is on arrival. A point is the composition's,
// or the screen's for a node that is fixed.
func (n traveller) aim(v *travel) vector.Point {
	var goal vector.Point
	var fixed bool
	if v.Target != "" {
		target := n.stage.Locate(v.Target, v.arrival())
		goal, fixed = target.Aside(v.Aside), target.Fixed
	} else {
		goal, fixed = pointOf(*v.Point), n.set.Fixed || n.stage.Locate(n.node.Parent, v.arrival()).Fixed
	}
	goal = goal.Add(pointOf(v.Offset))
	if m, ok := n.toParent(fixed, v.arrival()); ok {
		goal = m.Apply(goal)
	}
	return goal.Add(n.keyedSince(v.arrival()))
}

// alongCurve returns the node's place in its parent, and the degrees by which it is turned.
func (n traveller) alongCurve(v *travel) (position vector.Point, heading float64) {
	path := v.path
	if v.Target != "" {
		target := n.stage.Locate(v.Target, n.t)
		if m, ok := n.toParent(target.Fixed, n.t); ok {
			path = target.Path.Transformed(target.ToWorld.Then(m))
		}
	}
	measure := path.Measure()
	distance := v.progress(n.t) * measure.Length()
	position, tangent := measure.At(distance)
	overshoot := distance - min(max(distance, 0), measure.Length())
	if v.Orient {
		heading = math.Atan2(tangent.Y, tangent.X) * 180 / math.Pi
	}
	return position.Add(tangent.Times(overshoot)).Add(n.keyedSince(v.At)), heading
}
