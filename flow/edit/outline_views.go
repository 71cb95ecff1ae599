package edit

import (
	"cmp"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
)

// OutlineNode is a node in a list of many.
type OutlineNode struct {
	ID     id.Node       `json:"id"`
	Kind   property.Kind `json:"kind"`
	Name   string        `json:"name,omitempty"`
	Parent id.Node       `json:"parent_id,omitempty"`
	// Text is the start of its words, its title or its icon's name.
	Text   string  `json:"text,omitempty"`
	Start  Seconds `json:"start,omitempty"`
	End    Seconds `json:"end,omitempty"`
	Hidden bool    `json:"hidden,omitempty"`
	// Animated names the properties that have keys, and then its presets.
	Animated []string `json:"animated,omitempty"`
	Children int      `json:"children,omitempty"`
}

// ShowOutline describes a node in a line.
func (v View) ShowOutline(node *model.Node) OutlineNode {
	const maxCharacters = 60
	shown := OutlineNode{
		ID: node.ID, Kind: node.Kind, Name: node.Name, Text: Shorten(v.WordsOf(node), maxCharacters),
		Start: Seconds(node.Start), End: Seconds(node.End),
		Hidden: node.Values["visible"] == property.Flag(false), Children: len(node.Children),
	}
	if node.Parent != model.Root {
		shown.Parent = node.Parent
	}
	for _, name := range node.Tracks.Names() {
		shown.Animated = append(shown.Animated, string(name))
	}
	for _, operation := range node.Operations {
		if preset := string(ShowAnimation(operation).Preset); !slices.Contains(shown.Animated, preset) {
			shown.Animated = append(shown.Animated, preset)
		}
	}
	return shown
}

// WordsOf returns what a node says at rest, or else its title or its icon's name.
func (v View) WordsOf(node *model.Node) string {
	if node.Values.Has("runs", "number") {
		resting := v.Composition().Resting(node)
		return resting.Words()
	}
	return cmp.Or(node.Values["text"].String(), node.Values["title"].String(), node.Values["icon"].String())
}
