package monitor

import (
	"maps"
	"math"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/vector"
)

// InspectArgs name some nodes in a frame.
type InspectArgs struct {
	NodeIDs []id.Node `json:"node_ids"`
	At      edit.Time `json:"at"`
}

// Inspection has those of the nodes that exist.
type Inspection struct {
	Nodes []Inspected `json:"nodes,omitempty"`
}

// Inspected is a node in one frame.
type Inspected struct {
	ID    id.Node `json:"id"`
	Shows bool    `json:"shows"`
	// Box is in the composition, and Corners go clockwise round it on the screen. The camera has neither.
	Box        *edit.Box     `json:"box,omitempty"`
	Corners    []model.Point `json:"corners,omitempty"`
	Properties []Property    `json:"properties,omitempty"`
}

// Property is a line of the inspector.
type Property struct {
	Name  string `json:"name"`
	Group string `json:"group"`
	Value string `json:"value"`
	Doc   string `json:"doc,omitempty"`
	// Swatch is a paint as CSS, with no name of the theme left in it.
	Swatch string `json:"swatch,omitempty"`
	// Keyed means that it has keys, Moved that an animation has it away from rest, and Default that nothing gave it.
	Keyed   bool `json:"keyed,omitempty"`
	Moved   bool `json:"moved,omitempty"`
	Default bool `json:"default,omitempty"`
}

// alwaysListed are the properties that a person looks for, whether or not they were given.
var alwaysListed = []property.Name{"opacity", "fill", "font", "font_size", "font_weight", "centre_x", "centre_y", "zoom"}

// Inspect says where some nodes are in a frame, and what their properties then are.
func Inspect(v edit.View, in InspectArgs) (inspection Inspection, err error) {
	at, err := v.FrameAt(in.At)
	if err != nil {
		return inspection, err
	}
	scene := v.Scene()
	for _, name := range in.NodeIDs {
		if node := scene.Locate(name, at); node != nil {
			inspection.Nodes = append(inspection.Nodes, inspect(node, scene.Composition.Theme))
		}
	}
	return inspection, nil
}

func inspect(node *evaluate.Node, theme property.Theme) Inspected {
	found := Inspected{ID: node.Model.ID, Shows: true, Properties: propertiesOf(node, theme)}
	if node.Model.ID == model.Camera {
		return found
	}
	found.Shows, found.Box = node.Shows, new(edit.ShowBox(node.Bounds()))
	for _, corner := range []vector.Point{vector.Pt(0, 0), vector.Pt(1, 0), vector.Pt(1, 1), vector.Pt(0, 1)} {
		onScreen := node.ToScreen.Apply(node.Box.At(corner))
		found.Corners = append(found.Corners, model.Point{X: edit.Round(onScreen.X), Y: edit.Round(onScreen.Y)})
	}
	return found
}

func propertiesOf(node *evaluate.Node, theme property.Theme) (lines []Property) {
	for _, p := range node.Model.Kind.Properties() {
		now := p.Get(node.Properties)
		value, given := node.Model.Values[p.Name]
		line := Property{Name: string(p.Name), Group: p.Group, Doc: p.Doc, Keyed: node.Model.Tracks[p.Name] != nil}
		line.Moved = p.Animatable && now != p.Get(node.Resting())
		line.Default = !given && !line.Keyed && !line.Moved
		if line.Default && !slices.Contains(alwaysListed, p.Name) {
			continue
		}
		if !given || line.Moved {
			value = now
		}
		line.Value = showValue(value)
		if p.Type == property.PaintType || p.Type == property.ColourType {
			line.Swatch = swatchOf(value.String(), theme)
		}
		lines = append(lines, line)
	}
	return lines
}

func showValue(value property.Value) string {
	if value.IsNumber() {
		return property.Number(math.Round(value.Float()*1000) / 1000).String()
	}
	return edit.Shorten(value.String(), edit.Brief.Characters)
}

func swatchOf(text string, theme property.Theme) string {
	paint, err := property.ParsePaint(text, theme)
	if err != nil || paint.None() {
		return ""
	}
	return paint.String()
}

func showTheme(theme property.Theme) (lines []Property) {
	for _, name := range slices.Sorted(maps.Keys(theme.Colours)) {
		lines = append(lines, Property{Name: name, Group: "Colours", Value: theme.Colours[name], Swatch: swatchOf(name, theme)})
	}
	for _, name := range slices.Sorted(maps.Keys(theme.Fonts)) {
		lines = append(lines, Property{Name: name, Group: "Fonts", Value: string(theme.Fonts[name])})
	}
	return lines
}
