package nodes

import (
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
)

// GetArg is a node, and a time to look at it.
type GetArg struct {
	NodeID id.Node   `json:"node_id"`
	At     edit.Time `json:"at,omitempty" doc:"Gives the properties as they then are. By default they are at rest."`
}

// Detail is all of one node.
type Detail struct {
	edit.Node
	At *edit.Seconds `json:"at,omitempty"`
	// Resting has the resting values of the properties that differ at that time.
	Resting edit.Properties `json:"resting,omitempty"`
	Box     *edit.Box       `json:"box,omitempty"`
	Shows   *bool           `json:"shows,omitempty"`
}

// Get describes a node at rest, or at a time.
func Get(v edit.View, in GetArg) (Detail, error) {
	node, err := v.FindNode(in.NodeID)
	if err != nil {
		return Detail{}, err
	}
	locate, at, err := locatorAt(v, in.At)
	if err != nil {
		return Detail{}, err
	}
	detail, now := Detail{At: at}, v.Composition().Resting(&node)
	if node.ID != model.Camera {
		located := locate(node.ID)
		now = *located.Properties
		detail.Box = new(edit.ShowBox(located.Bounds()))
		if at != nil {
			detail.Shows = &located.Shows
		}
	} else if at != nil {
		camera := v.Scene().Camera(at.Ticks())
		now.Lens = property.Lens{CentreX: camera.Centre.X, CentreY: camera.Centre.Y, Zoom: camera.Zoom}
		now.Rotation = camera.Rotation
	}
	if at != nil {
		moved, resting := differences(node, v.Composition().Resting(&node), now)
		node.Values = node.Values.With(moved)
		detail.Resting = edit.ShowProperties(node.Kind, resting, edit.Brief)
	}
	detail.Node = v.ShowNodeIn(&node, edit.Full)
	return detail, nil
}

// differences returns the properties that have keys or are away from rest, as they now are and as they rest.
func differences(node model.Node, rest, now property.Set) (moved, resting property.Values) {
	moved, resting = property.Values{}, property.Values{}
	for _, p := range node.Kind.Properties() {
		if value := p.Get(&now); p.Animatable && (value != p.Get(&rest) || len(node.Tracks[p.Name]) > 0) {
			if value.IsNumber() {
				value = property.Computed(value.Float())
			}
			moved[p.Name] = value
			resting[p.Name] = node.Value(p.Name)
		}
	}
	return moved, resting
}

// locatorAt locates nodes at a time, or with none, at rest.
func locatorAt(v edit.View, given edit.Time) (locator, *edit.Seconds, error) {
	if given == "" {
		return atRest(v), nil, nil
	}
	at, err := v.Time("at", given)
	scene := v.Scene()
	return func(name id.Node) *evaluate.Node { return scene.Locate(name, at) }, new(edit.Seconds(at)), err
}
