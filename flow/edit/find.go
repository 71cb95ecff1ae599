package edit

import (
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
)

// FindNode returns the node with an id, or else the only one with that name.
func (v View) FindNode(name id.Node) (model.Node, error) {
	if node, ok := v.Nodes.Get(name); ok {
		return node, nil
	}
	var named []model.Node
	key := naming.Key(string(name))
	for node := range v.Nodes.Values() {
		if node.Name != "" && naming.Key(node.Name) == key {
			named = append(named, node)
		}
	}
	switch {
	case len(named) == 1:
		return named[0], nil
	case len(named) > 1:
		return model.Node{}, fault.Invalid("%d nodes are named %q; give the id of one: %s", len(named), name, ListNodes(named))
	case id.Issued(v.IDs, name):
		return model.Node{}, fault.New(fault.NotFound, "%s has been deleted; composition_get lists the nodes that there are", name)
	}
	return v.Nodes.Find(name)
}

// FindKind is FindNode for a tool that works on one kind.
func (v View) FindKind(name id.Node, kind property.Kind) (model.Node, error) {
	node, err := v.FindNode(name)
	if err == nil && node.Kind != kind {
		err = fault.Invalid("%s is of the kind %s, and this needs the kind %s", node.Label(), node.Kind, kind)
	}
	return node, err
}

// NodesArg names one node or several.
type NodesArg struct {
	NodeIDs []id.Node `json:"node_ids,omitempty"`
	NodeID  id.Node   `json:"node_id,omitempty"`
}

// All lists the ids as they were given.
func (a NodesArg) All() []id.Node {
	if a.NodeID == "" {
		return a.NodeIDs
	}
	return append(slices.Clip(a.NodeIDs), a.NodeID)
}

// ErrNoNodes refuses an empty [NodesArg].
var ErrNoNodes = fault.Invalid("node_ids is required; composition_get lists them")

// FindNodes returns each node once, in the order given. There must be one.
func (v View) FindNodes(names []id.Node) (nodes []model.Node, err error) {
	if len(names) == 0 {
		return nil, ErrNoNodes
	}
	seen := map[id.Node]bool{}
	for _, name := range names {
		node, err := v.FindNode(name)
		if err != nil {
			return nil, err
		}
		if !seen[node.ID] {
			seen[node.ID] = true
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}

// ListNodes names the first few nodes for a message.
func ListNodes(nodes []model.Node) string { return fault.List(nodes, 10, model.Node.Label) }
