// Package model is the entities of a composition, as they are stored. Their maps and slices are replaced, never changed in place.
package model

import (
	"maps"
	"slices"

	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Two nodes always exist.
const (
	// Root is a container of the composition's size. Its fill is the background, and its children are the top level.
	Root id.Node = "root"
	// Camera is outside the tree.
	Camera id.Node = "camera"
)

// RootDefaults are the values that the root has unless it is given others.
var RootDefaults = property.Values{"fill": property.Text("background")}

// Node is one thing in a composition.
type Node struct {
	ID     id.Node       `json:"id"`
	Kind   property.Kind `json:"kind"`
	Name   string        `json:"name,omitempty" max:"200"`
	Parent id.Node       `json:"parent,omitempty"`
	// Children are in order from the back to the front.
	Children []id.Node `json:"children,omitempty"`
	// It shows from Start up to but not including End. An End of 0 is never.
	Start mediatime.Ticks `json:"start,omitempty" min:"0" max:"86400"`
	End   mediatime.Ticks `json:"end,omitempty" min:"0" max:"86400"`
	// Values are the resting properties that were given.
	Values     property.Values `json:"values,omitempty"`
	Tracks     Tracks          `json:"tracks,omitempty"`
	Operations []Operation     `json:"operations,omitempty"`
}

// Key is a property's value at a time.
type Key struct {
	anim.Timing
	Value property.Value `json:"value"`
	// SRGB blends its colours into the next key's as Lottie does, and not in Oklab.
	SRGB bool `json:"srgb,omitempty"`
}

// Tracks has the keys of each animated property, in order of time. No track is empty.
type Tracks map[property.Name][]Key

// With returns a copy in which a property has some keys, or none.
func (t Tracks) With(name property.Name, keys []Key) Tracks {
	changed := make(Tracks, len(t)+1)
	maps.Copy(changed, t)
	changed[name] = keys
	if len(keys) == 0 {
		delete(changed, name)
	}
	return changed
}

// Names lists the animated properties in alphabetical order.
func (t Tracks) Names() []property.Name { return slices.Sorted(maps.Keys(t)) }

// Span is when the node shows, if its parent does.
func (n Node) Span() mediatime.Range {
	if n.End == 0 {
		return mediatime.Range{Start: n.Start, End: mediatime.Forever}
	}
	return mediatime.Range{Start: n.Start, End: n.End}
}

// Value returns a resting property as it is stored, or else its default.
func (n Node) Value(name property.Name) property.Value {
	if value, given := n.Values[name]; given {
		return value
	}
	if p := n.Kind.Property(name); p != nil {
		return p.Default
	}
	return property.Value{}
}

// Mask returns the node that masks this one, if any.
func (n Node) Mask() id.Node { return id.Node(n.Values["mask_id"].String()) }

// Animated reports whether it has keys or operations.
func (n Node) Animated() bool { return len(n.Tracks) > 0 || len(n.Operations) > 0 }

// Label names a node in a message.
func (n Node) Label() string {
	if n.Name == "" {
		return string(n.ID)
	}
	return string(n.ID) + " (" + n.Name + ")"
}

// Assets lists what it uses of the library: its picture, and its fonts.
func (n Node) Assets() (assets []id.Asset) {
	for _, values := range append(property.StoredRuns(n.Values["runs"]), n.Values) {
		if asset := values["asset_id"].String(); asset != "" {
			assets = append(assets, id.Asset(asset))
		}
		if asset := property.Font(values["font"].String()).Asset(); asset != "" {
			assets = append(assets, asset)
		}
	}
	return assets
}
