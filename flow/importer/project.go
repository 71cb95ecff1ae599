package importer

import (
	"maps"

	"caskfilm/engine/project"
	"caskfilm/flow"
	"caskfilm/flow/imported"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/raster"
)

// readProject takes another project's nodes. Its media stays where it is.
func readProject(request imported.Request) (*imported.Tree, error) {
	dir, err := project.Folder(flow.Format.App, request.Path)
	if err != nil {
		return nil, err
	}
	open, err := flow.Format.Open(dir)
	if err != nil {
		return nil, err
	}
	defer open.Close()
	state := open.Snapshot()
	composition := state.Composition()
	tree := &imported.Tree{
		Size:  raster.PointOf(composition.Format.Size()),
		Media: map[id.Asset]imported.Media{},
		Theme: property.Theme{Colours: composition.Theme.Colours, Fonts: maps.Clone(composition.Theme.Fonts)},
	}
	root := copyNode(state, model.Root)
	root.Name = "composition"
	root.Values = root.Values.With(property.Values{"width": property.Number(tree.Size.X), "height": property.Number(tree.Size.Y)})
	if root.Values["fill"] == property.Text("background") {
		delete(root.Values, "fill") // this project has a background of its own
	}
	tree.Nodes = []*imported.Node{root}

	var used []id.Asset
	for node := range tree.All {
		used = append(used, node.Assets()...)
		if node.Animated() || node.Start > 0 || node.End > 0 {
			tree.Duration = composition.Duration
		}
	}
	for _, font := range composition.Theme.Fonts {
		used = append(used, font.Asset())
	}
	for _, name := range used {
		if asset, exists := state.Assets.Get(name); exists {
			path, found := asset.Locate(dir)
			if !found {
				path = asset.Path
			}
			tree.Media[name] = imported.Media{Path: path}
		}
	}

	if camera := state.Node(model.Camera); camera.Animated() || len(camera.Values) > 0 {
		tree.LeaveOut("its camera")
	}
	if state.Sounds.Len() > 0 {
		tree.LeaveOut("its sound tracks")
	}
	return tree, nil
}

func copyNode(state *flow.State, name id.Node) *imported.Node {
	node := state.Node(name)
	children := lists.Map(node.Children, func(child id.Node) *imported.Node { return copyNode(state, child) })
	return &imported.Node{Node: *node, Nodes: children}
}
