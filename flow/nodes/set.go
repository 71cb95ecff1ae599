// Package nodes is the tools that add, read, change, arrange and delete nodes.
package nodes

import (
	"fmt"
	"slices"
	"strings"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
	"caskfilm/media/mediatime"
)

// SetArg is some nodes, and the properties to give each.
type SetArg struct {
	edit.NodesArg
	Properties property.Values `json:"properties,omitempty" doc:"By name, as node_catalog lists them. null goes back to the default."`
}

// Set changes the resting properties of some nodes.
func Set(e *edit.Edit, in SetArg) error {
	nodes, err := e.FindNodes(in.All())
	if err != nil {
		return err
	}
	if len(in.Properties) == 0 {
		return fault.Invalid("there is nothing to set; give properties by name, as node_catalog lists them")
	}
	for _, node := range nodes {
		if err := change(e, node.ID, in.Properties); err != nil {
			return err
		}
	}
	return nil
}

// SetLayout is Set, which says plainly that only a container has a layout.
func SetLayout(e *edit.Edit, in SetArg) error {
	for _, name := range in.All() {
		if _, err := e.FindKind(name, property.ContainerKind); err != nil && in.Properties.Has("layout") {
			return err
		}
	}
	return Set(e, in)
}

// MaskArg gives a node a mask, or with no mask_id, takes its mask away.
type MaskArg struct {
	edit.NodesArg
	MaskID   id.Node           `json:"mask_id,omitempty" doc:"Left out, or \"none\", takes the mask away."`
	Mode     property.MaskMode `json:"mode,omitempty" doc:"alpha (the default) goes by the mask's opacity, luma by its brightness."`
	Inverted *bool             `json:"inverted,omitempty" doc:"Shows the node where the mask is not."`
	Feather  *float64          `json:"feather,omitempty" min:"0" max:"1000" doc:"Softens the edge, in pixels."`
}

// SetMask keeps the mask that a node has if only its settings are given.
func SetMask(e *edit.Edit, in MaskArg) error {
	values := property.Values{}
	if in.Mode != "" {
		values["mask_mode"] = property.Text(in.Mode)
	}
	if in.Inverted != nil {
		values["mask_inverted"] = property.Flag(*in.Inverted)
	}
	if in.Feather != nil {
		values["mask_feather"] = property.Number(*in.Feather)
	}
	if in.MaskID == property.None || in.MaskID == "" && len(values) == 0 {
		values = property.Values{"mask_id": {}, "mask_mode": {}, "mask_inverted": {}, "mask_feather": {}}
	} else if in.MaskID != "" {
		values["mask_id"] = property.Text(in.MaskID)
	}
	return Set(e, SetArg{NodesArg: in.NodesArg, Properties: values})
}

// change gives a node that exists some properties as a user wrote them.
func change(e *edit.Edit, name id.Node, given property.Values) error {
	was := *e.Node(name)
	node, changes, err := withProperties(e, was, given)
	if err != nil {
		return fmt.Errorf("%s: %w", was.Label(), err)
	}
	for _, name := range changes.Names() {
		if keys := len(node.Tracks[name]); keys > 0 {
			e.Warn("%s has %d keyframes on %s, which override the value that was set; keyframe_clear removes them.", node.Label(), keys, name)
		}
	}
	put := func() error {
		e.Nodes.Put(name, node)
		return nil
	}
	switch {
	case laysOut(&was) && !laysOut(&node):
		return keepPlaces(e, node.Children, put)
	case !laysOut(&was) && laysOut(&node):
		takeSlots(e, node.Children)
	}
	return put()
}

func laysOut(node *model.Node) bool {
	return node.Kind == property.ContainerKind && node.Value("layout") != property.Text(property.Free)
}

// withProperties checks what a user wrote, and returns a node with that, and the properties that were set under their real names.
func withProperties(e *edit.Edit, node model.Node, given property.Values) (_ model.Node, changes property.Values, err error) {
	if node.Kind == property.ChartKind {
		if given, err = gatherChart(e, node, given); err != nil {
			return node, nil, err
		}
	}
	if given, err = expand(node.Kind, withCounter(node, given)); err != nil {
		return node, nil, err
	}
	if node, err = withNameAndSpan(e.View, node, given); err != nil {
		return node, nil, err
	}
	given = withoutNames(given, "name", "start", "end", "duration")
	if changes, err = e.ParseProperties(node.Kind, given); err != nil {
		return node, nil, err
	}
	if err := checkForRoot(node, changes); err != nil {
		return node, nil, err
	}
	if err := complete(node, changes); err != nil {
		return node, nil, err
	}
	node.Values = node.Values.With(changes)
	if node.ID == model.Root {
		node.Values = model.RootDefaults.With(node.Values)
	}
	if changes.Has("data", "kind", "number", "value") {
		err = checkNumbers(e, node)
	}
	return node, changes, err
}

func withoutNames(values property.Values, names ...property.Name) property.Values {
	rest := property.Values{}
	for name, value := range values {
		if !slices.Contains(names, name) {
			rest[name] = value
		}
	}
	return rest
}

// withNameAndSpan takes what is set like a property, but is not one.
func withNameAndSpan(v edit.View, node model.Node, given property.Values) (_ model.Node, err error) {
	if name, ok := given["name"]; ok {
		node.Name = strings.Join(strings.Fields(limit.Printable(name.String())), " ")
	}
	if !given.Has("start", "end", "duration") && node.Span() == (mediatime.Range{End: mediatime.Forever}) {
		return node, nil
	}
	if node.ID == model.Root || node.ID == model.Camera {
		return node, fault.Invalid("it is always there, so it has no start or end; composition_set changes the duration")
	}
	if start, ok := given["start"]; ok {
		if node.Start, err = v.TimeOr("start", edit.Time(start.String()), 0); err != nil {
			return node, err
		}
	}
	if end, ok := given["end"]; ok {
		if node.End, err = endOf(v, end); err != nil {
			return node, err
		}
	}
	if given.Has("duration") {
		length, err := mediatime.ParseSeconds(given["duration"].String())
		if err != nil || length <= 0 || given.Has("end") {
			return node, fault.Invalid("duration must be a number of seconds above 0, and stands in place of end")
		}
		node.End = node.Start + length
	}
	return node, nil
}

func endOf(v edit.View, given property.Value) (mediatime.Ticks, error) {
	if slices.Contains([]string{"", property.None, "never", "forever"}, given.String()) {
		return 0, nil
	}
	end, err := v.Time("end", edit.Time(given.String()))
	if err == nil && end == 0 {
		err = fault.New(fault.OutOfRange, `end is 0, so it would never show; use a later time, "none" for no end, or visible: false`)
	}
	return end, err
}

// checkForRoot refuses what would have no effect on the root.
func checkForRoot(node model.Node, changes property.Values) error {
	if node.ID != model.Root {
		return nil
	}
	for _, name := range changes.Names() {
		if group := node.Kind.Property(name).Group; group == "Placement" || group == "Masking" {
			return fault.Invalid("it fills the frame, and takes no %s; composition_set changes the size, and node_group makes a container", name)
		}
	}
	return nil
}
