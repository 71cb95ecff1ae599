package nodes

import (
	"caskfilm/engine/session"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// MeasureArg is some nodes and a time.
type MeasureArg struct {
	edit.NodesArg
	At edit.Time `json:"at,omitempty" doc:"By default they are measured at rest, without their animation."`
	session.Page
}

// Measurements are where some nodes are.
type Measurements struct {
	At    *edit.Seconds `json:"at,omitempty"`
	Nodes []Measurement `json:"nodes"`
	session.Paging
}

// Measurement is where one node is.
type Measurement struct {
	ID   id.Node `json:"id"`
	Name string  `json:"name,omitempty"`
	// Box and Screen are the upright boxes round it in the composition, and as the camera shows it.
	Box    edit.Box `json:"box"`
	Screen edit.Box `json:"screen"`
	// Width and Height are as it was laid out, before any transform.
	Width   float64 `json:"width"`
	Height  float64 `json:"height"`
	Shows   bool    `json:"shows"`
	Opacity float64 `json:"opacity"`

	Lines     []Line  `json:"lines,omitempty"`
	MoreLines int     `json:"more_lines,omitempty"`
	Truncated bool    `json:"truncated,omitempty"`
	Length    float64 `json:"length,omitempty"`
}

// Line is a line of text.
type Line struct {
	Text  string  `json:"text"`
	Width float64 `json:"width"`
}

// Measure gives the boxes of some nodes after layout.
func Measure(v edit.View, in MeasureArg) (Measurements, error) {
	nodes, err := v.FindNodes(in.All())
	if err != nil {
		return Measurements{}, err
	}
	for _, node := range nodes {
		if node.Kind == property.CameraKind {
			return Measurements{}, fault.Invalid("the camera has no box; camera_get says what it sees")
		}
	}
	locate, at, err := locatorAt(v, in.At)
	if err != nil {
		return Measurements{}, err
	}
	measured, paging := session.PageOf(nodes, in.Page, func(node model.Node) Measurement { return measure(locate(node.ID)) })
	return Measurements{At: at, Nodes: measured, Paging: paging}, nil
}

func measure(node *evaluate.Node) Measurement {
	const maxLines = 50
	size := node.Box.Size()
	m := Measurement{
		ID: node.Model.ID, Name: node.Model.Name, Box: edit.ShowBox(node.Bounds()), Screen: edit.ShowBox(node.ScreenBounds()),
		Width: edit.Round(size.X), Height: edit.Round(size.Y), Shows: node.Shows, Opacity: property.Computed(node.Opacity).Float(),
	}
	if node.Model.Kind == property.PathKind {
		m.Length = edit.Round(node.Path.Measure().Length())
	}
	if node.Text != nil {
		lines := node.Text.Lines
		m.MoreLines = max(len(lines)-maxLines, 0)
		m.Truncated = node.Text.Truncated
		for _, line := range lines[:len(lines)-m.MoreLines] {
			m.Lines = append(m.Lines, Line{Text: edit.Shorten(line.Text, edit.Brief.Characters), Width: edit.Round(line.Box.Size().X)})
		}
	}
	return m
}
