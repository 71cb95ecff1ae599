package compositions

import (
	"cmp"

	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/id"
)

// GetArg narrows the outline.
type GetArg struct {
	NodeID id.Node `json:"node_id,omitempty" doc:"Outlines only this node and what it holds."`
	Depth  *int    `json:"depth,omitempty" min:"0" doc:"How many levels down to go. By default all."`
	session.Page
}

// Outline is the composition and its tree.
type Outline struct {
	Revision store.Revision `json:"revision"`
	// The first page alone has these.
	*project.Info
	*edit.Composition
	// Camera is there once it has been set or animated.
	Camera *edit.OutlineNode `json:"camera,omitempty"`
	Sounds int               `json:"sounds,omitempty"`
	// Nodes are in the order in which they are drawn, each container before its children.
	Nodes []edit.OutlineNode `json:"nodes"`
	session.Paging
}

// Get reads the composition.
func Get(v edit.View, in GetArg) (Outline, error) {
	top, err := v.FindNode(cmp.Or(in.NodeID, model.Root))
	if err != nil {
		return Outline{}, err
	}
	outline := Outline{Revision: v.Revision}
	if in.Offset == 0 {
		outline.Info = new(v.Info())
		outline.Composition = new(v.ShowComposition())
		outline.Sounds = v.Sounds.Len()
		if camera := v.Node(model.Camera); camera.Animated() || len(camera.Values) > 0 {
			outline.Camera = new(v.ShowOutline(camera))
		}
	}
	var nodes []*model.Node
	var visit func(node *model.Node, depth int)
	visit = func(node *model.Node, depth int) {
		if node.ID != model.Root || node.Animated() {
			nodes = append(nodes, node)
		}
		for i := 0; i < len(node.Children) && (in.Depth == nil || depth < *in.Depth); i++ {
			visit(v.Node(node.Children[i]), depth+1)
		}
	}
	visit(&top, 0)
	room := session.ByteBudget(session.MaxAnswerBytes)
	room.Spend(outline)
	outline.Nodes, outline.Paging = session.PageWithin(room, nodes, in.Page, v.ShowOutline)
	return outline, nil
}
