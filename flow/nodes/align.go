package nodes

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

type (
	// Edge is what to line up.
	Edge string
	// Axis is a direction to spread nodes in.
	Axis string
	// Side is where to go beside a node.
	Side string
)

// The choices of node_align.
var (
	Edges = []Edge{
		"left", "centre_x", "right", "top", "centre_y", "middle", "bottom", "centre",
		"top_left", "top_right", "bottom_left", "bottom_right",
	}
	Axes  = []Axis{"horizontal", "vertical"}
	Sides = []Side{"left", "right", "above", "below"}
)

// AlignArg is some nodes and how to arrange them.
type AlignArg struct {
	edit.NodesArg
	Align      Edge     `json:"align,omitempty" doc:"centre is both ways for one node, and across for several. middle is centre_y."`
	To         string   `json:"to,omitempty" doc:"each_other (the default for several), parent (for one), frame, safe_area or a node's id."`
	Distribute Axis     `json:"distribute,omitempty" doc:"Makes the gaps between them equal."`
	Beside     id.Node  `json:"beside,omitempty" doc:"A node to put them next to, centred on it unless align says otherwise."`
	Side       Side     `json:"side,omitempty" doc:"Of that node; by default below."`
	Gap        *float64 `json:"gap,omitempty" min:"-1e5" max:"1e5" doc:"Pixels, for distribute or beside."`
}

// span is a box along one axis.
type span struct{ start, length float64 }

// box is across, and then down.
type box [2]span

func boxOf(r vector.Rect) box { return box{{r.Min.X, r.Size().X}, {r.Min.Y, r.Size().Y}} }

// Align moves nodes once, by their resting boxes. It leaves no rule behind.
func Align(e *edit.Edit, in AlignArg) error {
	names, err := findInTree(e.View, in.All())
	if err != nil {
		return err
	}
	if in.Align == "" && in.Distribute == "" && in.Beside == "" && in.Side == "" {
		return fault.Invalid("say what to do: align, distribute, or beside with side")
	}
	locate := atRest(e.View)
	boxes := make([]box, len(names))
	for i, name := range names {
		boxes[i] = boxOf(locate(name).Bounds())
	}
	target, err := alignTarget(e.View, locate, names, in)
	if err != nil {
		return err
	}
	arrange(boxes, boxOf(target), in)
	var moved []model.Node
	for i, name := range names {
		node := locate(name)
		by := vector.Point{X: boxes[i][0].start, Y: boxes[i][1].start}.Sub(node.Bounds().Min)
		moved = append(moved, nudged(*e.Node(name), locate(node.Model.Parent).ToComposition, by))
	}
	for _, node := range moved {
		e.Nodes.Put(node.ID, node)
	}
	return nil
}

func alignTarget(v edit.View, locate locator, names []id.Node, in AlignArg) (vector.Rect, error) {
	to := cmp.Or(string(in.Beside), in.To)
	if to == "" && len(names) == 1 {
		to = "parent"
	}
	switch strings.ReplaceAll(strings.ToLower(to), " ", "_") {
	case "", "each_other", "selection", "nodes":
		var corners []vector.Point
		for _, name := range names {
			bounds := locate(name).Bounds()
			corners = append(corners, bounds.Min, bounds.Max)
		}
		return raster.BoundingBox(corners...), nil
	case "parent":
		return locate(v.Node(names[0]).Parent).Bounds(), nil
	case "frame", "composition", "screen":
		return v.Scene().Frame(), nil
	case "safe_area", "safe":
		return v.Scene().SafeArea(), nil
	}
	other, err := v.FindNode(id.Node(to))
	switch {
	case err != nil:
		return vector.Rect{}, fault.New(fault.NotFound, "%v; to may also be each_other, parent, frame or safe_area", err)
	case other.ID == model.Camera, slices.Contains(names, other.ID) && (in.Beside != "" || in.Side != ""):
		return vector.Rect{}, fault.Invalid("they cannot be placed by %s; name another node", other.Label())
	}
	return locate(other.ID).Bounds(), nil
}

// defaultGap is between a node and one that is put beside it.
const defaultGap = 24

func arrange(boxes []box, target box, in AlignArg) {
	fractions := fractionsOf(in.Align, len(boxes))
	beside := in.Beside != "" || in.Side != ""
	along := slices.Index(Axes, in.Distribute)
	if beside {
		along = slices.Index(Sides, cmp.Or(in.Side, "below")) / 2
		if _, given := fractions[1-along]; !given {
			fractions[1-along] = 0.5
		}
	}
	for axis, fraction := range fractions {
		for i := range boxes {
			if axis != along {
				boxes[i][axis].start = target[axis].start + (target[axis].length-boxes[i][axis].length)*fraction
			}
		}
	}
	if along < 0 {
		return
	}
	row, total := make([]*span, len(boxes)), 0.0
	for i := range boxes {
		row[i] = &boxes[i][along]
		total += row[i].length
	}
	slices.SortStableFunc(row, func(a, b *span) int { return cmp.Compare(a.start, b.start) })
	room, gaps := target[along], float64(len(row)-1)
	gap := (room.length - total) / max(gaps, 1)
	if in.Gap != nil {
		gap = *in.Gap
	} else if beside {
		gap = defaultGap
	}
	next := room.start + (room.length-total-gap*gaps)*fractions[along]
	switch {
	case beside && (in.Side == "left" || in.Side == "above"):
		next = room.start - total - gap*(gaps+1)
	case beside:
		next = room.start + room.length + gap
	}
	for _, item := range row {
		item.start = next
		next += item.length + gap
	}
}

// fractionsOf returns how far along the target an edge lies, for each axis that it names.
func fractionsOf(edge Edge, nodes int) map[int]float64 {
	if edge == "centre" && nodes == 1 {
		return map[int]float64{0: 0.5, 1: 0.5}
	}
	switch edge {
	case "centre", "centre_x":
		return map[int]float64{0: 0.5}
	case "middle", "centre_y":
		return map[int]float64{1: 0.5}
	}
	fractions := map[int]float64{}
	for i, word := range []string{"left", "right", "top", "bottom"} {
		if strings.Contains(string(edge), word) {
			fractions[i/2] = float64(i % 2)
		}
	}
	return fractions
}
