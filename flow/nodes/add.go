package nodes

import (
	"cmp"
	"maps"

	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// AddArg is a new node's place in the tree, and its properties.
type AddArg struct {
	ParentID   id.Node         `json:"parent_id,omitempty" doc:"A container. By default the top level."`
	Before     id.Node         `json:"before,omitempty" doc:"A sibling to go before, and so behind. By default it goes in front of all but a pointer."`
	Properties property.Values `json:"properties,omitempty" doc:"Any others that node_catalog lists. They may also be given as arguments."`
}

// needs has, for some kinds, the properties of which a node must have one.
var needs = map[property.Kind]struct {
	oneOf   []property.Name
	message string
}{
	property.TextKind:  {[]property.Name{"text", "runs", "number"}, "give text, or styled runs, or number for a counter"},
	property.ImageKind: {[]property.Name{"asset_id"}, "asset_id is required; library_import gives one for a file"},
	property.PathKind:  {[]property.Name{"d", "shape"}, "give d (SVG path data) or shape (line, arrow, arc, polygon, star)"},
	property.IconKind:  {[]property.Name{"icon"}, "icon is required; icon_search finds their names"},
	property.ChartKind: {[]property.Name{"data"}, "give data, such as [3, 5, 8], or csv, the path of a file"},
	property.CodeKind:  {[]property.Name{"code"}, "code is required"},
}

// Add makes a node, and answers with its id and its box.
func Add(e *edit.Edit, kind property.Kind, in AddArg) error {
	name, err := insert(e, kind, in)
	if err != nil {
		return err
	}
	reportNew(e, name)
	return nil
}

func insert(e *edit.Edit, kind property.Kind, in AddArg) (id.Node, error) {
	at, err := findPosition(e.View, in.ParentID, in.Before)
	if err != nil {
		return "", err
	}
	if at.Before == "" && kind != property.PointerKind {
		at = e.BehindPointers(at.Parent)
	}
	return insertAt(e, at, kind, in.Properties)
}

func insertAt(e *edit.Edit, at flow.Position, kind property.Kind, given property.Values) (id.Node, error) {
	// Some clients send "" for what they leave out. A text may begin empty, to be filled by keyframes.
	maps.DeleteFunc(given, func(name property.Name, value property.Value) bool {
		return value.String() == "" && (name != "text" && name != "code" || given.Has("runs"))
	})
	node, _, err := withProperties(e, model.Node{Kind: kind}, given)
	if err != nil {
		return "", err
	}
	if node.Values.Has("value") && !node.Values.Has("number", "text", "runs") {
		node.Values = node.Values.With(property.Values{"number": property.Text("0,0")})
	}
	if need, ok := needs[kind]; ok && !node.Values.Has(need.oneOf...) {
		return "", fault.Invalid("%s", need.message)
	}
	node.ID = id.Next[id.Node](e.IDs)
	if err := e.Insert(at, node); err != nil {
		return "", err
	}
	if node.Start >= e.Composition().Duration {
		e.Warn("%s starts at %v, when the composition has ended; composition_set makes it longer.", node.Label(), node.Start)
	}
	return node.ID, nil
}

func reportNew(e *edit.Edit, name id.Node) {
	e.Report.ID = string(name)
	e.Measure(func() { e.Report.Box = new(edit.ShowBox(atRest(e.View)(name).Bounds())) })
}

// findPosition takes the parent from the sibling, if only that is named.
func findPosition(v edit.View, parentID, before id.Node) (at flow.Position, err error) {
	if before != "" {
		sibling, err := v.FindNode(before)
		if err != nil {
			return at, err
		}
		at.Before = sibling.ID
		parentID = cmp.Or(parentID, sibling.Parent)
	}
	parent, err := v.FindNode(cmp.Or(parentID, model.Root))
	at.Parent = parent.ID
	return at, err
}
