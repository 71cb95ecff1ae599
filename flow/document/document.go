// Package document is a project as JSON that people can read, compare and write by hand.
//
// Its types embed the stored ones, and a node's properties go by the property table, so what either gains is in the document
// without further code.
//
//	State ─ Of ─▶ Document ─ Text ─▶ JSON ─ Read ─▶ Document ─ Build ─▶ State
package document

import (
	"encoding/json"
	"slices"

	"caskfilm/common/documents"
	"caskfilm/engine/project"
	"caskfilm/flow"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// Version is the format that this release writes, and the newest that it reads.
const Version = 1

// Document is all of a project but its history. Its paths are absolute.
type Document struct {
	Version int `json:"caskflow"`
	project.Info
	model.Composition
	Assets []Asset `json:"assets,omitempty"`
	Root   Content `json:"root,omitzero"`
	Camera Content `json:"camera,omitzero"`
	// Nodes are the top level, from the back to the front.
	Nodes  []Node        `json:"nodes"`
	Sounds []model.Sound `json:"sounds,omitempty"`
	Takes  []model.Take  `json:"takes,omitempty"`

	// ids has the highest of each kind that is mentioned, so that none is given out again.
	ids id.Counters
}

// Asset is a media file.
type Asset struct {
	library.Asset `omit:"relative modifiers provenance"`
}

// Node is a node with all below it.
type Node struct {
	model.Node `omit:"parent children values tracks operations"`
	Content
	Nodes []Node `json:"children,omitempty"`
}

// Content is a node's properties and animation.
type Content struct {
	Properties map[property.Name]json.RawMessage `json:"properties,omitempty"`
	Keyframes  model.Tracks                      `json:"keyframes,omitempty"`
	Animations []Animation                       `json:"animations,omitempty"`
}

// Animation is an operation, which takes as long as its tool would make it if the duration is left out.
type Animation struct {
	model.Operation `omit:"duration"`
	Length          *mediatime.Ticks `json:"duration,omitempty" min:"0" max:"86400"`
}

func animationOf(operation model.Operation) Animation {
	if operation.Duration == 0 && motion.UsualDuration(operation) == 0 {
		return Animation{Operation: operation}
	}
	return Animation{Operation: operation, Length: &operation.Duration}
}

// Of describes a state of the project in a folder.
func Of(state *flow.State, dir string) Document {
	d := Document{
		Version:     Version,
		Info:        state.Info(),
		Composition: state.Composition(),
		Root:        contentOf(state.Node(model.Root)),
		Camera:      contentOf(state.Node(model.Camera)),
		Nodes:       childrenOf(state, model.Root),
		Sounds:      slices.Collect(state.Sounds.Values()),
		Takes:       slices.Collect(state.Takes.Values()),
	}
	for asset := range state.Assets.Values() {
		d.Assets = append(d.Assets, Asset{documents.DescribeAsset(asset, dir)})
	}
	return d
}

func childrenOf(state *flow.State, parent id.Node) []Node {
	return lists.Map(state.Node(parent).Children, func(name id.Node) Node {
		node := state.Node(name)
		return Node{Node: *node, Content: contentOf(node), Nodes: childrenOf(state, name)}
	})
}

func contentOf(node *model.Node) (content Content) {
	if len(node.Values) > 0 {
		content.Properties = map[property.Name]json.RawMessage{}
	}
	for name, value := range node.Values {
		content.Properties[name] = node.Kind.Property(name).JSON(value)
	}
	if len(node.Tracks) > 0 {
		content.Keyframes = node.Tracks
	}
	if len(node.Operations) > 0 {
		content.Animations = lists.Map(node.Operations, animationOf)
	}
	return content
}

// Text writes the document. Its paths are relative to a folder, if one is given.
func (d Document) Text(folder string) []byte {
	d.Assets = lists.Map(d.Assets, func(asset Asset) Asset { return Asset{documents.RelativeTo(folder, asset.Asset)} })
	return documents.Encode(d)
}
