package scenes

import (
	"cmp"
	"fmt"
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Set is all of a project's scenes, props and shots.
type Set struct {
	All   *entity.Table[id.Scene, Scene]
	Props *entity.Table[id.Prop, Prop]
	Shots *entity.Table[id.Shot, Shot]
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
		} else if known = append(known, PropRef(prop.Name), PropRef(prop.ID)); sameName(prop.Name, string(ref)) {
			named = append(named, prop)
		}
	}
	switch len(named) {
	case 0:
		return Prop{}, fmt.Errorf("in %s, %w", scene, fault.Unknown("prop", ref, slices.Values(known)))
	case 1:
		return named[0], nil
	}
	return Prop{}, fault.Invalid("several props are called %q, so give an id: %s", ref, fault.List(named, 20, func(p Prop) string { return string(p.ID) }))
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

// AssetInfo is what a scene needs to know of an asset.
type AssetInfo struct {
	// Kind is the kind of prop that can show it, if any can.
	Kind              PropKind
	Triangles, Pixels int
}

// AssetLookup describes the asset with an id, and says whether there is one.
type AssetLookup func(id.Asset) (AssetInfo, bool)

// Check judges the scenes that a draft has touched, or all of them if it has touched an asset.
func (s *Set) Check(library AssetLookup, assetsChanged bool) error {
	suspects := s.All.Touched()
	if assetsChanged {
		suspects = slices.AppendSeq(suspects, s.All.Keys())
	}
	for _, name := range s.Props.Touched() {
		was, _ := s.Props.Original(name)
		now, _ := s.Props.Get(name)
		suspects = append(suspects, cmp.Or(now.Scene, was.Scene))
	}
	for _, name := range s.Shots.Touched() {
		shot, _ := s.Shots.Get(name)
		suspects = append(suspects, shot.Scene)
	}
	slices.Sort(suspects)
	for _, name := range slices.Compact(suspects) {
		if err := s.CheckScene(name, library); err != nil {
			return err
		}
	}
	return checkCount(s.All.Len(), MaxScenes, "scenes")
}

// CheckScene judges a scene with its props and shots.
func (s *Set) CheckScene(name id.Scene, library AssetLookup) error {
	props, shots := s.PropsOf(name), s.ShotsOf(name)
	scene, exists := s.All.Get(name)
	if !exists && len(props)+len(shots) > 0 {
		return fault.New(fault.Internal, "%s does not exist, yet has props or shots", name)
	} else if !exists {
		return nil
	}
	triangles, pixels, shown := 0, 0, map[id.Asset]bool{}
	for _, prop := range props {
		stock, exists := library(prop.Asset)
		if err := cmp.Or(prop.check(), s.checkPropsExist(name, prop.Parent, prop.Watches), s.checkAncestry(prop), checkAsset(prop, stock, exists)); err != nil {
			return fmt.Errorf("%s: %w", prop.Name, err)
		}
		if triangles += stock.Triangles; !shown[prop.Asset] {
			pixels, shown[prop.Asset] = pixels+stock.Pixels, true
		}
	}
	for _, shot := range shots {
		if err := cmp.Or(shot.check(), s.checkPropsExist(name, shot.Subject, shot.Other)); err != nil {
			return fmt.Errorf("%s: %w", shot.Name, err)
		}
		for _, render := range shot.Renders {
			if render.Asset != "" && shown[render.Asset] { // each render would change the set, and so be stale at once
				return fault.Invalid("%s is a render of this scene, so it cannot be on its set; asset_save_frame gives a still that can", render.Asset)
			}
		}
	}
	return cmp.Or(scene.check(), checkCount(len(props), MaxProps, "props in a scene"), checkCount(len(shots), MaxShots, "shots in a scene"),
		checkCount(triangles, MaxTriangles, "triangles in a scene's models"), checkCount(pixels, MaxPixels, "pixels in a scene's pictures and textures"))
}

// checkPropsExist refuses props that are named but not in a scene.
func (s *Set) checkPropsExist(scene id.Scene, names ...id.Prop) error {
	for _, name := range names {
		if prop, _ := s.Props.Get(name); name != "" && prop.Scene != scene {
			return fault.New(fault.NotFound, "there is no %s in %s", name, scene)
		}
	}
	return nil
}

func (s *Set) checkAncestry(prop Prop) error {
	if !s.IsAncestor("", prop.Parent) {
		return fault.Invalid("its parents would go round in a circle, or be over %d deep", maxParentDepth)
	}
	return nil
}

func checkAsset(prop Prop, stock AssetInfo, exists bool) error {
	switch {
	case prop.Asset == "" || stock.Kind == prop.Kind:
		return nil
	case !exists:
		return fault.New(fault.InUse, "%s shows %s, which would not be in the project; prop_remove it, or prop_set another asset", prop.ID, prop.Asset)
	}
	return fault.Invalid("%s is not a %s; a picture is an image or a video, and a model a glTF or GLB file", prop.Asset, prop.Kind)
}
