package scenes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

func checkCount(count, most int, what string) error {
	if count > most {
		return fault.New(fault.OutOfRange, "that would make %d %s; the limit is %d", count, what, most)
	}
	return nil
}

// checkRange refuses a vector that has a number outside some bounds.
func checkRange(what string, v Vec, least, most float64) error {
	for _, value := range v {
		if math.IsNaN(value) || value < least || value > most {
			return fault.New(fault.OutOfRange, "%s would be %.6g; each of its numbers must be from %v to %v", what, v, least, most)
		}
	}
	return nil
}

func checkPosition(what string, point Vec) error {
	return checkRange(what, point, -MaxCoordinate, MaxCoordinate)
}

func checkOpaque(colours ...draw.Colour) error {
	for _, colour := range colours {
		if colour.A != 255 {
			return fault.Invalid("%s is see-through, and a scene's colours are opaque; a picture with alpha makes a cut-out", colour)
		}
	}
	return nil
}

// CheckTime refuses a time that is not on a scene's clock.
func CheckTime(time mediatime.Ticks) error {
	if time < 0 || time > MaxTime {
		return fault.New(fault.OutOfRange, "%s is not in the scene; its times are from %s", time, mediatime.Span(0, MaxTime))
	}
	return nil
}

func checkKeys[K anim.Keyframe](keys []K) error {
	for i, key := range keys {
		if err := CheckTime(anim.TimeOf(key)); err != nil {
			return err
		}
		if i > 0 && anim.TimeOf(key) <= anim.TimeOf(keys[i-1]) {
			return fault.Invalid("keys go in order of time")
		}
	}
	return checkCount(len(keys), MaxKeys, "keys")
}

// AssetInfo is what a scene needs to know of an asset.
type AssetInfo struct {
	// Kind is the kind of prop that can show it, if any can.
	Kind              PropKind
	Triangles, Pixels int
}

// AssetLookup describes the asset with an id, and says whether there is one.
type AssetLookup func(id.Asset) (AssetInfo, bool)

// Check validates the scenes that a draft has touched, or all of them if it has touched an asset.
func (s *Set) Check(lookup AssetLookup, assetsChanged bool) error {
	changed := s.All.Touched()
	if assetsChanged {
		changed = slices.AppendSeq(changed, s.All.Keys())
	}
	for _, name := range s.Props.Touched() {
		was, _ := s.Props.Original(name)
		now, _ := s.Props.Get(name)
		changed = append(changed, cmp.Or(now.Scene, was.Scene))
	}
	for _, name := range s.Shots.Touched() {
		shot, _ := s.Shots.Get(name)
		changed = append(changed, shot.Scene)
	}
	slices.Sort(changed)
	for _, name := range slices.Compact(changed) {
		if err := s.CheckScene(name, lookup); err != nil {
			return err
		}
	}
	return checkCount(s.All.Len(), MaxScenes, "scenes")
}

// CheckScene validates a scene with its props and shots.
func (s *Set) CheckScene(name id.Scene, lookup AssetLookup) error {
	props, shots := s.PropsOf(name), s.ShotsOf(name)
	scene, exists := s.All.Get(name)
	if !exists && len(props)+len(shots) > 0 {
		return fault.New(fault.Internal, "%s does not exist, yet has props or shots", name)
	}
	if !exists {
		return nil
	}
	triangles, pixels, shown := 0, 0, map[id.Asset]bool{}
	for _, prop := range props {
		info, exists := lookup(prop.Asset)
		err := cmp.Or(
			prop.check(),
			s.checkPropsExist(name, prop.Parent, prop.Watches),
			s.checkAncestry(prop),
			checkAsset(prop, info, exists),
		)
		if err != nil {
			return fmt.Errorf("%s: %w", prop.Name, err)
		}
		triangles += info.Triangles
		if !shown[prop.Asset] {
			pixels += info.Pixels
			shown[prop.Asset] = true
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
	return cmp.Or(
		scene.check(),
		checkCount(len(props), MaxProps, "props in a scene"),
		checkCount(len(shots), MaxShots, "shots in a scene"),
		checkCount(triangles, MaxTriangles, "triangles in a scene's models"),
		checkCount(pixels, MaxPixels, "pixels in a scene's pictures and textures"),
	)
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

func checkAsset(prop Prop, info AssetInfo, exists bool) error {
	switch {
	case prop.Asset == "" || info.Kind == prop.Kind:
		return nil
	case !exists:
		return fault.New(fault.InUse, "%s shows %s, which would not be in the project; prop_remove it, or prop_set another asset", prop.ID, prop.Asset)
	}
	return fault.Invalid("%s is not a %s; a picture is an image or a video, and a model a glTF or GLB file", prop.Asset, prop.Kind)
}
