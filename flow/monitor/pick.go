package monitor

import (
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/vector"
)

// PickArgs are a click on a frame, in the screen's pixels.
type PickArgs struct {
	At edit.Time `json:"at"`
	model.Point
	// Reach is how far a click may miss a thin line.
	Reach float64 `json:"reach,omitempty" min:"0" max:"1000"`
}

// Picked is the node that was clicked, if any.
type Picked struct {
	ID id.Node `json:"id,omitempty"`
}

// Pick finds the frontmost node that can be seen at a point. A container that paints nothing lets the click through.
func Pick(v edit.View, in PickArgs) (Picked, error) {
	at, err := v.FrameAt(in.At)
	if err != nil {
		return Picked{}, err
	}
	for _, node := range slices.Backward(slices.Collect(v.Scene().At(at).All())) {
		if paints(node) && isHit(node, vector.Pt(in.X, in.Y), in.Reach) {
			return Picked{ID: node.Model.ID}, nil
		}
	}
	return Picked{}, nil
}

func paints(node *evaluate.Node) bool {
	p := node.Properties
	return node.Model.Kind != property.ContainerKind || !p.Fill.None() || !p.Stroke.None() || p.BackgroundBlur > 0
}

// isHit tries a path at a cross of points round the click, since it may be a hairline.
func isHit(node *evaluate.Node, click vector.Point, reach float64) bool {
	if node.Path == nil {
		return node.Covers(click)
	}
	const steps = 4
	for i := -steps; i <= steps; i++ {
		across := reach * float64(i) / steps
		if node.Covers(click.Add(vector.Pt(across, 0))) || node.Covers(click.Add(vector.Pt(0, across))) {
			return true
		}
	}
	return false
}
