package monitor

import (
	"cmp"
	"strings"

	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// Node is a row of the tree. Its times are when things really happen, after any stagger.
type Node struct {
	ID    id.Node       `json:"id"`
	Kind  property.Kind `json:"kind"`
	Label string        `json:"label"`
	// Parent is left out at the top level.
	Parent id.Node `json:"parent_id,omitempty"`
	// Start and End are when it and all above it are within their spans.
	Start  edit.Seconds `json:"start"`
	End    edit.Seconds `json:"end"`
	Hidden bool         `json:"hidden,omitempty"`

	Tracks     []Track     `json:"tracks,omitempty"`
	Operations []Operation `json:"operations,omitempty"`
}

// Track is when a property has keys.
type Track struct {
	Property property.Name  `json:"property"`
	Times    []edit.Seconds `json:"times"`
}

// Operation is when an animation plays.
type Operation struct {
	ID    id.Animation `json:"id"`
	Label string       `json:"label"`
	// Role is left out for what is no preset: a curve, or a move of a pointer or of the camera.
	Role  motion.Role  `json:"role,omitempty"`
	Start edit.Seconds `json:"start"`
	End   edit.Seconds `json:"end"`
}

func showTree(scene *evaluate.Scene, film mediatime.Range) []Node {
	rows := []Node{showNode(scene, scene.Locate(model.Camera, 0), film, film)}
	var visit func(node *evaluate.Node, within mediatime.Range)
	visit = func(node *evaluate.Node, within mediatime.Range) {
		span := within.Intersect(node.Animation().Shows())
		rows = append(rows, showNode(scene, node, span, film))
		for _, child := range node.Children {
			visit(child, span)
		}
	}
	visit(scene.LocateAll(0).Root, film)
	return rows
}

func showNode(scene *evaluate.Scene, node *evaluate.Node, span, film mediatime.Range) Node {
	stored, animation := node.Model, node.Animation()
	row := Node{
		ID: stored.ID, Kind: stored.Kind, Label: labelOf(scene, node),
		Hidden: stored.ID != model.Camera && !node.Resting().Visible && stored.Tracks["visible"] == nil,
	}
	if !span.Empty() {
		row.Start, row.End = edit.ToMillis(span.Start), edit.ToMillis(span.End)
	}
	if stored.Parent != model.Root {
		row.Parent = stored.Parent
	}
	for _, name := range stored.Tracks.Names() {
		times := lists.Map(stored.Tracks[name], func(key model.Key) edit.Seconds { return edit.ToMillis(key.Time + animation.Delay()) })
		row.Tracks = append(row.Tracks, Track{Property: name, Times: times})
	}
	for _, o := range animation.Operations() {
		row.Operations = append(row.Operations, showOperation(node, o, film))
	}
	return row
}

func showOperation(node *evaluate.Node, o model.Operation, film mediatime.Range) Operation {
	shown, pieces := Operation{ID: o.ID, Label: cmp.Or(o.Preset, string(o.Kind))}, 0
	if o.Kind == model.TextOperation && node.Words() != nil {
		shown.Label += " by " + string(o.By)
		pieces = len(motion.Pieces(node.Words().Block, o.By))
	}
	if o.Kind == model.PresetOperation || o.Kind == model.TextOperation {
		shown.Role = motion.PresetOf(o).Role
	}
	span := motion.SpanOf(o, pieces)
	shown.Start, shown.End = edit.ToMillis(span.Start), edit.ToMillis(min(span.End, max(film.End, span.Start)))
	return shown
}

// labelOf is a node's name, or else what it shows.
func labelOf(scene *evaluate.Scene, node *evaluate.Node) string {
	const longest = 60
	stored := node.Model
	var content string
	switch {
	case stored.ID == model.Root:
		content = "Composition"
	case stored.ID == model.Camera:
		content = "Camera"
	case stored.Kind == property.TextKind:
		content = node.Resting().Words()
	case stored.Kind == property.IconKind:
		content = stored.Value("icon").String()
	case stored.Kind == property.ImageKind:
		asset, _ := scene.State.Assets.Get(node.Resting().AssetID)
		content = asset.Name
	}
	content = strings.Join(strings.Fields(content), " ")
	return edit.Shorten(cmp.Or(stored.Name, content, string(stored.Kind)), longest)
}
