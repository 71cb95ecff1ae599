package model

import (
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Operation is an animation as it was asked for. It adds to what is under it. The nodes of one call share its id.
type Operation struct {
	ID         id.Animation    `json:"id"`
	Preset     string          `json:"preset"`
	At         mediatime.Ticks `json:"at"`
	Duration   mediatime.Ticks `json:"duration"`
	Easing     anim.Easing     `json:"easing,omitempty"`
	Parameters property.Values `json:"parameters,omitempty"`
	// Target is the node that it aims at, follows or runs along.
	Target id.Node `json:"target,omitempty"`
}

// Shifted returns the operation at a later time.
func (o Operation) Shifted(by mediatime.Ticks) Operation {
	o.At += by
	return o
}

// Refers lists the other nodes that it needs. Deleting one of those removes the operation.
func (o Operation) Refers() []id.Node {
	if o.Target == "" {
		return nil
	}
	return []id.Node{o.Target}
}

// Remapped returns the operation for a copy of its node: under a new id, and with the nodes that it refers to replaced.
func (o Operation) Remapped(replace func(id.Node) id.Node, name id.Animation) Operation {
	o.ID = name
	if o.Target != "" {
		o.Target = replace(o.Target)
	}
	return o
}
