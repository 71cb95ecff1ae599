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
	reportNew(e, name)
	return nil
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
	kind, properties, err := takeKind(withoutNames(given, "children"))
	if err != nil {
		return err
	}
	name, err := insertAt(t.Edit, flow.Position{Parent: parent}, kind, properties)
	if err != nil || !given.Has("children") {
		return err
	}
	var children []property.Values
	if json.Unmarshal([]byte(given["children"].String()), &children) != nil {
		return fault.Invalid(`children must be a list of objects, such as [{"text": "Hello"}]`)
	}
	return t.addChildren(name, children, depth+1)
}

// takeKind divides a child into its kind and its properties. A chart has a property that is also called kind.
func takeKind(given property.Values) (property.Kind, property.Values, error) {
	kinds := slices.DeleteFunc(property.Kinds(), func(kind property.Kind) bool { return kind == property.CameraKind })
	for _, name := range []property.Name{"kind", "type"} {
		if kind := property.Kind(given[name].String()); slices.Contains(kinds, kind) {
			return kind, withoutNames(given, name), nil
		}
	}
	kind := impliedKind(given)
	if given.Has("kind") && kind.Property("kind") == nil {
		names := fault.List(kinds, len(kinds), func(kind property.Kind) string { return string(kind) })
		return "", nil, fault.Invalid("kind cannot be %.80q; use one of: %s", given["kind"], names)
	}
	return kind, given, nil
}

// impliedKind goes by the property that a kind needs.
func impliedKind(given property.Values) property.Kind {
	if given.Has("data", "values", "series") { // a chart may have a number, as a text does
		return property.ChartKind
	}
	if _, err := property.ContainerKind.Property("shape").Parse(given["shape"], property.Theme{}); err == nil {
		given = withoutNames(given, "shape") // a box or an ellipse
	}
	for _, kind := range property.Kinds() {
		if given.Has(needs[kind].oneOf...) {
			return kind
		}
	}
	return property.ContainerKind
}
