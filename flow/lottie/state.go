package lottie

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"slices"

	"caskfilm/flow"
	"caskfilm/flow/imported"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// StateOf returns a project that no file holds, with a converted file's nodes at the top left, on no background.
// Its assets have the ids of the tree's media. The tree is used up.
func StateOf(tree *imported.Tree) (*flow.State, error) {
	return flow.Assemble(model.NewComposition(), func(draft *flow.State) error {
		for _, name := range slices.Sorted(maps.Keys(tree.Media)) {
			size, _, err := image.DecodeConfig(bytes.NewReader(tree.Media[name].Data))
			if err != nil {
				return fmt.Errorf("its %s cannot be read: %w", name, err)
			}
			if size.Width*size.Height > library.MaxPixels {
				return fault.New(fault.OutOfRange, "its %s is %dx%d; the limit is %d megapixels",
					name, size.Width, size.Height, library.MaxPixels/1_000_000)
			}
			picture := &library.Picture{Width: size.Width, Height: size.Height, Alpha: true}
			draft.Assets.Put(name, library.Asset{ID: name, Media: library.Media{Kind: library.Image, Picture: picture}})
		}
		root := &imported.Node{Node: *draft.Node(model.Root), Nodes: tree.Nodes}
		root.Values = property.Values{}
		put(draft, root)
		return nil
	})
}

func put(draft *flow.State, node *imported.Node) {
	for _, child := range node.Nodes {
		if child.ID == "" {
			child.ID = id.Next[id.Node](draft.IDs)
		}
		child.Parent = node.ID
		node.Children = append(node.Children, child.ID)
		put(draft, child)
	}
	draft.Nodes.Put(node.ID, node.Node)
}
