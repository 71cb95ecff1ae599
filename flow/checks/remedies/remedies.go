// Package remedies works out the calls that mend what a check has found.
package remedies

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// Remedy is how to mend a problem.
type Remedy struct {
	Fix  string `json:"fix"`
	Tool string `json:"tool"`
	// Arguments, where they can be worked out, are those of a call to the tool that does what Fix says first.
	Arguments Arguments `json:"arguments,omitempty"`
}

// Arguments is a JSON object.
type Arguments map[string]any

// Advise is a remedy whose values are the caller's to choose.
func Advise(tool, format string, args ...any) Remedy {
	return Remedy{Tool: tool, Fix: tool + " " + fmt.Sprintf(format, args...)}
}

// Set is the remedy of giving a node some properties. Those that have keys would ignore that.
func Set(node *model.Node, properties Arguments) Remedy {
	if len(properties) == 0 {
		return Advise("node_set", "to move %s, or what is in it", node.ID)
	}
	names := slices.Sorted(maps.Keys(properties))
	values := strings.Join(lists.Map(names, func(name string) string { return fmt.Sprint(name, " ", properties[name]) }), ", ")
	if slices.ContainsFunc(names, func(name string) bool { return node.Tracks[property.Name(name)] != nil }) {
		return Advise("keyframe_set", "on %s, so that it then has %s", node.ID, values)
	}
	remedy := Advise("node_set", "%s to %s", node.ID, values)
	remedy.Arguments = Arguments{"node_ids": []any{node.ID}, "properties": properties}
	return remedy
}

// Or adds another way.
func (r Remedy) Or(format string, args ...any) Remedy {
	r.Fix += "; or " + fmt.Sprintf(format, args...)
	return r
}

// Move is the remedy of moving a node by some of the screen's pixels.
func Move(n *evaluate.Node, by vector.Point) Remedy { return Set(n.Model, MovedBy(n, by)) }

// MovedBy returns the x and y of such a move.
func MovedBy(n *evaluate.Node, by vector.Point) Arguments {
	toParent := n.ToScreen.Inverse().Then(n.ToParent)
	by = toParent.Apply(by).Sub(toParent.Apply(vector.Point{}))
	properties := Arguments{}
	if math.Abs(by.X) > 0.01 {
		properties["x"] = roundAway(n.Properties.X+by.X, by.X)
	}
	if math.Abs(by.Y) > 0.01 {
		properties["y"] = roundAway(n.Properties.Y+by.Y, by.Y)
	}
	return properties
}

// roundAway rounds to a whole number in a direction.
func roundAway(value, direction float64) int {
	if direction < 0 {
		return int(math.Floor(value))
	}
	return int(math.Ceil(value))
}

// ShiftInto is the shortest move that puts one rectangle in another, or else at its top or left.
func ShiftInto(r, room vector.Rect) vector.Point {
	return vector.Pt(
		max(min(room.Max.X-r.Max.X, 0), room.Min.X-r.Min.X),
		max(min(room.Max.Y-r.Max.Y, 0), room.Min.Y-r.Min.Y),
	)
}

// FitInto is the remedy for a node that passes a part of the screen: to move it or, if it is too large, to make it smaller too.
func FitInto(n *evaluate.Node, room vector.Rect) Remedy {
	bounds := n.ScreenBounds()
	fits := room.Size().Div(bounds.Size()).MinSide()
	if fits >= 1 {
		return Move(n, ShiftInto(bounds, room))
	}
	if n.Text == nil {
		anchor := n.ToScreen.Apply(n.Anchor())
		shrunk := vector.Rect{Min: bounds.Min.Sub(anchor).Times(fits).Add(anchor), Max: bounds.Max.Sub(anchor).Times(fits).Add(anchor)}
		properties := MovedBy(n, ShiftInto(shrunk, room))
		properties["scale"] = math.Floor(n.Properties.Scale*fits*100) / 100
		return Set(n.Model, properties)
	}
	properties := Arguments{}
	if _, placed := n.Properties.Place.Fraction(); !placed && !shapes.InFlow(n) {
		shift := ShiftInto(bounds, room)
		properties, room.Min = MovedBy(n, shift), bounds.Min.Add(shift)
	}
	size := room.Size().Div(n.ToScreen.AxisScales())
	properties["max_width"], properties["max_height"], properties["text_fit"] = max(int(size.X), 1), max(int(size.Y), 1), property.Shrink
	return Set(n.Model, properties)
}

// BringInFront is the remedy for a node that another lies over: their branches of the tree change places.
func BringInFront(n, over *evaluate.Node) Remedy {
	branches := map[id.Node]*evaluate.Node{}
	for branch := n; branch.Parent != nil; branch = branch.Parent {
		branches[branch.Model.Parent] = branch
	}
	for branches[over.Model.Parent] == nil {
		over = over.Parent
	}
	behind := branches[over.Model.Parent]
	if shapes.InFlow(over) && shapes.InFlow(behind) { // their order is also their place
		return Advise("node_set", "to move %s or %s clear of the other", behind.Model.ID, over.Model.ID)
	}
	remedy := Advise("node_reparent", "%s before %s, which puts it behind", over.Model.ID, behind.Model.ID)
	remedy.Arguments = Arguments{"node_ids": []any{over.Model.ID}, "before": behind.Model.ID}
	return remedy.Or("node_set to move one of them")
}

const hundredth = 10 * mediatime.Millisecond

// SetDuration is the remedy of making the film last until a time.
func SetDuration(until mediatime.Ticks) Remedy {
	until = min(until.Ceil(mediatime.Second/10), model.MaxTime)
	remedy := Advise("composition_set", "with a duration of %s", until.Round(hundredth))
	remedy.Arguments = Arguments{"duration": edit.Seconds(until)}
	return remedy
}

// ShiftTime is the remedy of opening time, or of closing it up.
func ShiftTime(at, by mediatime.Ticks) Remedy {
	remedy := Advise("composition_shift_time", "at %s by %s", at.Round(hundredth), by.Round(hundredth))
	remedy.Arguments = Arguments{"at": edit.ToMillis(at), "by": edit.ToMillis(by)}
	return remedy
}
