package nodes

import (
	"encoding/json"
	"fmt"
	"slices"

	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// The most nodes that one call may describe inside a container, and how deep.
const maxDescribed, maxDescribedDepth = 1000, 20

// ContainerArg is a new container, with what is in it.
type ContainerArg struct {
	AddArg
	Children []property.Values `json:"children,omitempty" doc:"Nodes to make inside it, each an object of properties, which may have children too: [{\"icon\": \"zap\"}, {\"text\": \"Fast\", \"font_size\": 48}]. kind is needed only where the properties do not tell it."`
}

// AddContainer makes a container and all that is in it, and answers with the container's id and box.
func AddContainer(e *edit.Edit, in ContainerArg) error {
	name, err := insert(e, property.ContainerKind, in.AddArg)
	if err != nil {
		return err
	}
	if err := (&describedTree{Edit: e}).addChildren(name, in.Children, 1); err != nil {
		return err
	}
	return reportNew(e, name)
}

type describedTree struct {
	*edit.Edit
	count int
}

func (t *describedTree) addChildren(parent id.Node, children []property.Values, depth int) error {
	if t.count += len(children); t.count > maxDescribed || depth > maxDescribedDepth {
		return fault.New(fault.OutOfRange, "one call makes at most %d children, %d deep; node_duplicate makes more", maxDescribed, maxDescribedDepth)
	}
	for i, child := range children {
		if err := t.addChild(parent, child, depth); err != nil {
			return fmt.Errorf("children[%d]: %w", i, err)
		}
	}
	return nil
}

func (t *describedTree) addChild(parent id.Node, given property.Values, depth int) error {
	if kind := property.Kind(given["type"].String()); kind.Known() && !given.Has("kind") {
		given = withoutNames(given, "type").With(property.Values{"kind": given["type"]})
	}
	kind, err := kindOf(given)
	if err != nil {
		return err
	}
	name, err := insertAt(t.Edit, flow.Position{Parent: parent}, kind, withoutNames(given, "kind", "children"))
	if err != nil || !given.Has("children") {
		return err
	}
	var children []property.Values
	if json.Unmarshal([]byte(given["children"].String()), &children) != nil {
		return fault.Invalid(`children must be a list of objects, such as [{"text": "Hello"}]`)
	}
	return t.addChildren(name, children, depth+1)
}

// kindOf goes by the property that a kind needs, unless the kind is given.
func kindOf(given property.Values) (property.Kind, error) {
	kinds := slices.DeleteFunc(property.Kinds(), func(kind property.Kind) bool { return kind == property.CameraKind })
	if kind := property.Kind(given["kind"].String()); kind != "" {
		if !slices.Contains(kinds, kind) {
			return "", fault.Invalid("kind cannot be %.80q; use one of: %s", kind, fault.List(kinds, len(kinds), kindName))
		}
		return kind, nil
	}
	if _, err := property.ContainerKind.Property("shape").Parse(given["shape"], property.Theme{}); err == nil {
		given = withoutNames(given, "shape") // a box or an ellipse
	}
	if i := slices.IndexFunc(kinds, func(kind property.Kind) bool { return given.Has(needs[kind].oneOf...) }); i >= 0 {
		return kinds[i], nil
	}
	return property.ContainerKind, nil
}

func kindName(kind property.Kind) string { return string(kind) }
