package scenes

import (
	"fmt"
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Set is all of a project's scenes, props and shots.
type Set struct {
	All   entity.Table[id.Scene, Scene]
	Props entity.Table[id.Prop, Prop]
	Shots entity.Table[id.Shot, Shot]
}

// NewSet returns one with nothing in it.
func NewSet() *Set {
	return &Set{entity.NewTable[id.Scene, Scene](), entity.NewTable[id.Prop, Prop](), entity.NewTable[id.Shot, Shot]()}
}

// Draft returns a copy to edit.
func (s *Set) Draft() *Set { return &Set{s.All.Draft(), s.Props.Draft(), s.Shots.Draft()} }

// Collections lists the tables.
func (s *Set) Collections() []entity.Collection {
	return []entity.Collection{s.All, s.Props, s.Shots}
}

// PropsOf lists a scene's props, oldest first.
func (s *Set) PropsOf(scene id.Scene) (props []Prop) {
	for prop := range s.Props.Values() {
		if prop.Scene == scene {
			props = append(props, prop)
		}
	}
	return props
}

// ShotsOf lists a scene's shots in their order.
func (s *Set) ShotsOf(scene id.Scene) (shots []Shot) {
	for shot := range s.Shots.Values() {
		if shot.Scene == scene {
			shots = append(shots, shot)
		}
	}
	slices.SortStableFunc(shots, func(a, b Shot) int { return a.Order - b.Order })
	return shots
}

// PutShotsInOrder stores a scene's shots in the order given.
func (s *Set) PutShotsInOrder(shots []Shot) {
	for i, shot := range shots {
		shot.Order = i + 1
		s.Shots.Put(shot.ID, shot)
	}
}

// CountRenders counts the renders that have an asset.
func (s *Set) CountRenders(asset id.Asset) (count int) {
	for shot := range s.Shots.Values() {
		for _, render := range shot.Renders {
			if render.Asset == asset {
				count++
			}
		}
	}
	return count
}

// PropRef is a prop's id, or its name.
type PropRef string

// FindProp returns the prop of a scene that a user means.
func (s *Set) FindProp(scene id.Scene, ref PropRef) (Prop, error) {
	var named []Prop
	var known []PropRef
	for _, prop := range s.PropsOf(scene) {
		if PropRef(prop.ID) == ref {
			return prop, nil
		}
		known = append(known, PropRef(prop.Name), PropRef(prop.ID))
		if sameName(prop.Name, string(ref)) {
			named = append(named, prop)
		}
	}
	switch len(named) {
	case 0:
		return Prop{}, fmt.Errorf("in %s, %w", scene, fault.Unknown("prop", ref, slices.Values(known)))
	case 1:
		return named[0], nil
	}
	ids := fault.List(named, 20, func(p Prop) string { return string(p.ID) })
	return Prop{}, fault.Invalid("several props are called %q, so give an id: %s", ref, ids)
}

// IsAncestor reports whether one prop is another, or an ancestor of it.
func (s *Set) IsAncestor(ancestor, name id.Prop) bool {
	for range maxParentDepth + 1 {
		if name == ancestor || name == "" {
			break
		}
		prop, _ := s.Props.Get(name)
		name = prop.Parent
	}
	return name == ancestor
}

// RemoveProp removes a prop and all that it carries. Shots and figures that were on any of them are then on nothing.
func (s *Set) RemoveProp(prop Prop) {
	props, gone := s.PropsOf(prop.Scene), map[id.Prop]bool{}
	for _, other := range props {
		gone[other.ID] = s.IsAncestor(prop.ID, other.ID)
	}
	forget := func(name *id.Prop) {
		if gone[*name] {
			*name = ""
		}
	}
	for _, other := range props {
		if gone[other.ID] {
			s.Props.Delete(other.ID)
		} else if gone[other.Watches] {
			forget(&other.Watches)
			s.Props.Put(other.ID, other)
		}
	}
	for _, shot := range s.ShotsOf(prop.Scene) {
		forget(&shot.Subject)
		forget(&shot.Other)
		s.Shots.Put(shot.ID, shot)
	}
}

// maxParentDepth is the most ancestors that a prop has.
const maxParentDepth = 16
