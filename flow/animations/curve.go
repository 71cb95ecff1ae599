package animations

import (
	"cmp"
	"fmt"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/vector"
)

// CurveArgs are those of animation_follow_curve.
type CurveArgs struct {
	NodeID   id.Node       `json:"node_id,omitempty"`
	Points   []Spot        `json:"points,omitempty" doc:"Two or more, each as [x, y], {x, y} or \"x, y\", in the node's parent. Its anchor passes through them."`
	Straight bool          `json:"straight,omitempty" doc:"Joins the points with lines, not a smooth curve."`
	PathID   id.Node       `json:"path_id,omitempty" doc:"Or a path node, wherever that is and however it changes."`
	D        string        `json:"d,omitempty" max:"1e6" doc:"Or SVG path data, in the node's parent."`
	At       edit.Time     `json:"at,omitempty" doc:"When it sets off: seconds, a marker or a beat. Default: the node's start."`
	Duration *edit.Seconds `json:"duration,omitempty" like:"model.Operation.Duration" doc:"Seconds. Default 1.5."`
	EasingArg
	Orient *bool `json:"orient,omitempty" doc:"Turns it so that its right side leads."`
	ExistingArg
}

// FollowCurve moves a node along a curve. It replaces one that the node sets off on at the same time.
func FollowCurve(e *edit.Edit, in CurveArgs) (Timing, error) {
	if in.NodeID == "" && in.AnimationID == "" {
		return Timing{}, fault.Invalid("node_id is required: the node to move")
	}
	parts, err := partsFor(e.View, edit.NodesArg{NodeID: in.NodeID}, in.ExistingArg, model.CurveOperation)
	if err != nil {
		return Timing{}, err
	}
	node, o := e.Node(parts[0].Node), &parts[0].Operation
	if in.AnimationID == "" {
		o.At, o.Duration = node.Start, motion.UsualDuration(*o)
	}
	if o.At, err = e.TimeOr("at", in.At, o.At); err != nil {
		return Timing{}, err
	}
	easing, err := in.EasingArg.Parse()
	if err != nil {
		return Timing{}, err
	}
	o.Easing, o.Duration = cmp.Or(easing, o.Easing), in.Duration.Or(o.Duration)
	if in.Orient != nil {
		o.Orient = *in.Orient
	}
	if err := in.setCurve(e.View, o); err != nil {
		return Timing{}, err
	}
	span := motion.SpanOf(*o, 0)
	WarnIfUnseen(e, node, span)
	replaced := findLike(node, func(old model.Operation) bool { return old.Kind == o.Kind && old.At == o.At })
	return TimingOf(span), Store(e, cmp.Or(in.AnimationID, replaced), parts...)
}

func (a CurveArgs) setCurve(v edit.View, o *model.Operation) error {
	hasPoints, hasNode, hasData := len(a.Points) > 0, a.PathID != "", a.D != ""
	switch {
	case hasPoints && hasNode || hasPoints && hasData || hasNode && hasData:
		return fault.Invalid("give one of points, path_id and d")
	case hasNode:
		path, err := v.FindKind(a.PathID, property.PathKind)
		o.Target, o.Path = path.ID, ""
		return err
	case hasData:
		o.Target, o.Path = "", a.D
	case hasPoints:
		points := make([]vector.Point, len(a.Points))
		for i, spot := range a.Points {
			point, err := spot.Point(fmt.Sprintf("points[%d]", i))
			if err != nil {
				return err
			}
			points[i] = vector.Pt(point.X, point.Y)
		}
		o.Target, o.Path = "", curveThrough(points, a.Straight).String()
	case a.AnimationID == "":
		return fault.Invalid("give the curve as points, path_id or d")
	}
	return nil
}

// curveThrough makes a loop with no corner of points that end where they began.
func curveThrough(points []vector.Point, straight bool) *vector.Path {
	last := len(points) - 1
	switch {
	case straight:
		return vector.Polyline(points, false)
	case last > 2 && points[0] == points[last]:
		return vector.Smooth(points[:last], true)
	}
	return vector.Smooth(points, false)
}
