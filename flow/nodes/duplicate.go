package nodes

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/internal/naming"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// DuplicateArg is a node, and how its copies differ from it.
type DuplicateArg struct {
	NodeID     id.Node           `json:"node_id"`
	Count      int               `json:"count,omitempty" min:"1" max:"5000" doc:"By default one, or as many as properties has."`
	OffsetX    float64           `json:"offset_x,omitempty" min:"-1e5" max:"1e5" doc:"Pixels from each to the next. A row, column or grid needs none."`
	OffsetY    float64           `json:"offset_y,omitempty" min:"-1e5" max:"1e5"`
	OffsetTime edit.Length       `json:"offset_time,omitempty" doc:"By how much each one's span and animation follow the one before: seconds, or such as \"2 beats\"."`
	ParentID   id.Node           `json:"parent_id,omitempty" doc:"By default they go just in front of the original."`
	Properties []property.Values `json:"properties,omitempty" doc:"An object for each copy, or one for all. \"title.text\" sets text on the descendant named title."`
}

// Duplicate copies a node with its children and animation.
func Duplicate(e *edit.Edit, in DuplicateArg) error {
	names, err := findInTree(e.View, []id.Node{in.NodeID})
	if err != nil {
		return err
	}
	originals := slices.Collect(e.Subtree(names[0]))
	count := cmp.Or(in.Count, len(in.Properties), 1)
	if len(in.Properties) > 1 && len(in.Properties) != count {
		return fault.Invalid("count is %d, but properties has %d objects; give one for each copy, or one for all", count, len(in.Properties))
	}
	if total := e.Nodes.Len() - 2 + count*len(originals); total > flow.MaxNodes {
		return fault.New(fault.OutOfRange, "that would make %d nodes; the limit is %d", total, flow.MaxNodes)
	}
	at := positionAfter(e.State, names[0])
	if in.ParentID != "" {
		if at, err = findPosition(e.View, in.ParentID, ""); err != nil {
			return err
		}
		at = e.BehindPointers(at.Parent)
	}
	step, err := stepOf(e, originals[0], in.OffsetTime)
	if err != nil {
		return err
	}
	tops, copies := make([]model.Node, count), make([]map[id.Node]id.Node, count)
	freeNames := numberedNames(e.State, originals[0].Name, count)
	for i := range count {
		copies[i] = copySubtree(e.State, originals, step.times(i+1))
		by := vector.Pt(in.OffsetX, in.OffsetY).Times(float64(i + 1))
		tops[i] = withCurvesMoved(offset(*e.Node(copies[i][names[0]]), by), raster.Translation(by))
		tops[i].Name = freeNames[i]
		e.Report.IDs = append(e.Report.IDs, string(tops[i].ID))
	}
	if count == 1 {
		e.Report.ID = e.Report.IDs[0]
	}
	if err := e.Insert(at, tops...); err != nil {
		return err
	}
	for i := 0; i < count && len(in.Properties) > 0; i++ {
		which := min(i, len(in.Properties)-1)
		if err := customize(e, originals, copies[i], in.Properties[which]); err != nil {
			return fmt.Errorf("properties[%d]: %w", which, err)
		}
	}
	return nil
}

// numberedNames returns names that no node has, so that each serves as an id: "card 2" follows "card", and "step 4" follows "step 3".
func numberedNames(state *flow.State, name string, count int) (names []string) {
	if name == "" {
		return make([]string, count)
	}
	taken := map[string]bool{}
	for node := range state.Nodes.Values() {
		taken[naming.Key(node.Name)] = true
	}
	number := 1
	if parts := numbered.FindStringSubmatch(name); parts != nil {
		name = parts[1]
		number, _ = strconv.Atoi(parts[2])
	}
	const maxStem = 190 // which leaves room for the number
	name = naming.Truncate(name, maxStem)
	for len(names) < count {
		number++
		if next := fmt.Sprintf("%s %d", name, number); !taken[naming.Key(next)] {
			names = append(names, next)
		}
	}
	return names
}

var numbered = regexp.MustCompile(`^(.+) (\d{1,6})$`)

// copySubtree puts copies in the table, later by some time, and returns each one's id under that of its original.
// Masks and targets inside the subtree are copied with it.
func copySubtree(state *flow.State, originals []*model.Node, later timeStep) map[id.Node]id.Node {
	copies, animations := map[id.Node]id.Node{}, map[id.Animation]id.Animation{}
	for _, original := range originals {
		copies[original.ID] = id.Next[id.Node](state.IDs)
	}
	replace := func(name id.Node) id.Node { return cmp.Or(copies[name], name) }
	for _, original := range originals {
		node := later.applyTo(*original)
		node.ID = replace(node.ID)
		node.Parent = replace(node.Parent)
		node.Children = lists.Map(node.Children, replace)
		if mask := node.Mask(); mask != "" {
			node.Values = node.Values.With(property.Values{"mask_id": property.Text(replace(mask))})
		}
		node.Operations = lists.Map(node.Operations, func(operation model.Operation) model.Operation {
			if animations[operation.ID] == "" {
				animations[operation.ID] = id.Next[id.Animation](state.IDs)
			}
			return operation.Remapped(replace, animations[operation.ID])
		})
		state.Nodes.Put(node.ID, node)
	}
	return copies
}

// customize sets a copy's properties, and those of its descendants: as "title.text", or as children: {"title": {"text": …}}.
func customize(e *edit.Edit, originals []*model.Node, copies map[id.Node]id.Node, given property.Values) error {
	byDescendant := map[string]property.Values{}
	if nested := given["children"]; !nested.IsZero() && json.Unmarshal([]byte(nested.String()), &byDescendant) != nil {
		return fault.Invalid(`children must be properties by a descendant's name, as in {"title": {"text": "Fast"}}`)
	}
	for key, value := range withoutNames(given, "children") {
		dot := strings.LastIndex(string(key), ".")
		descendant := string(key[:max(dot, 0)])
		if byDescendant[descendant] == nil {
			byDescendant[descendant] = property.Values{}
		}
		byDescendant[descendant][key[dot+1:]] = value
	}
	for _, descendant := range slices.Sorted(maps.Keys(byDescendant)) {
		matches, err := findWithin(originals, descendant)
		if err != nil {
			return err
		}
		for _, original := range matches {
			if err := change(e, copies[original.ID], byDescendant[descendant]); err != nil {
				return err
			}
		}
	}
	return nil
}

// findWithin returns the nodes of a subtree that have an id or a name, or else are its only one of a kind. No name is its top.
func findWithin(subtree []*model.Node, name string) (found []*model.Node, err error) {
	if name == "" {
		return subtree[:1], nil
	}
	var ofKind []*model.Node
	for _, node := range subtree {
		if string(node.ID) == name || naming.Same(node.Name, name) {
			found = append(found, node)
		} else if string(node.Kind) == name {
			ofKind = append(ofKind, node)
		}
	}
	if len(found) == 0 && len(ofKind) == 1 {
		return ofKind, nil
	}
	if len(found) == 0 {
		err = fault.New(fault.NotFound, "%s holds nothing named %.80q; it is: %s",
			subtree[0].Label(), name, fault.List(subtree, 20, (*model.Node).Label))
	}
	return found, err
}
