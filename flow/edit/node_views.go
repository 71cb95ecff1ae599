package edit

import (
	"encoding/json"
	"math"
	"slices"
	"unicode/utf8"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/vector"
)

// Node is a node in an answer. It leaves out what was never set.
type Node struct {
	ID     id.Node       `json:"id"`
	Kind   property.Kind `json:"kind"`
	Name   string        `json:"name,omitempty"`
	Parent id.Node       `json:"parent_id,omitempty"`
	Start  Seconds       `json:"start,omitempty"`
	End    Seconds       `json:"end,omitempty"`

	Properties Properties `json:"properties,omitempty"`
	// Keyframes counts those of each property.
	Keyframes  map[property.Name]int `json:"keyframes,omitempty"`
	Animations []Animation           `json:"animations,omitempty"`
	Children   []id.Node             `json:"children,omitempty"`
	// The lists leave out this many.
	MoreAnimations int `json:"more_animations,omitempty"`
	MoreChildren   int `json:"more_children,omitempty"`
}

// Properties are values by name, as an answer shows them.
type Properties map[property.Name]json.RawMessage

// Detail is how much of a node's long texts and lists an answer has.
type Detail struct{ Characters, Animations, Children int }

// Brief suits a list of nodes, and Full one node alone.
var (
	Brief = Detail{Characters: 200, Animations: 8, Children: 20}
	Full  = Detail{Characters: 5000, Animations: 50, Children: 300}
)

// ShowNode describes a node briefly.
func (v View) ShowNode(node *model.Node) Node { return v.ShowNodeIn(node, Brief) }

// ShowNodeIn describes a node. Of too many animations, it gives the latest.
func (v View) ShowNodeIn(node *model.Node, detail Detail) Node {
	shown := Node{
		ID: node.ID, Kind: node.Kind, Name: node.Name, Start: Seconds(node.Start), End: Seconds(node.End),
		Properties:     ShowProperties(node.Kind, node.Values, detail),
		Keyframes:      map[property.Name]int{},
		MoreAnimations: max(len(node.Operations)-detail.Animations, 0),
		MoreChildren:   max(len(node.Children)-detail.Children, 0),
	}
	if node.Parent != model.Root {
		shown.Parent = node.Parent
	}
	for name, keys := range node.Tracks {
		shown.Keyframes[name] = len(keys)
	}
	shown.Animations = lists.Map(node.Operations[shown.MoreAnimations:], ShowAnimation)
	shown.Children = slices.Clone(node.Children[:len(node.Children)-shown.MoreChildren])
	return shown
}

// ShowProperties cuts short the values that are too long.
func ShowProperties(kind property.Kind, values property.Values, detail Detail) Properties {
	shown := Properties{}
	for name, value := range values {
		if short := Shorten(value.String(), detail.Characters); short != value.String() {
			shown[name], _ = json.Marshal(short) // it is a string
		} else {
			shown[name] = kind.Property(name).JSON(value)
		}
	}
	return shown
}

// Shorten ends a text of more than some characters with an ellipsis.
func Shorten(text string, characters int) string {
	if utf8.RuneCountInString(text) <= characters {
		return text
	}
	return string([]rune(text)[:characters]) + "…"
}

// Box is a rectangle in an answer.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// ShowBox rounds a rectangle.
func ShowBox(r vector.Rect) Box {
	return Box{X: Round(r.Min.X), Y: Round(r.Min.Y), Width: Round(r.Size().X), Height: Round(r.Size().Y)}
}

// Round keeps a hundredth of a pixel.
func Round(pixels float64) float64 { return property.Number(math.Round(pixels*100) / 100).Float() }
