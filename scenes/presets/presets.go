// Package presets has the stock sets that a scene can start from. They are ordinary props and lights, to change at will.
package presets

import (
	"maps"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/scenes"
)

// Name names a stock set.
type Name string

// Empty is open ground.
const Empty Name = "empty"

var sets = map[Name]func(*builder){Empty: func(b *builder) { b.Grid = true }, "room": room, "street": street, "studio": studio}

// Names lists them all.
func Names() []Name { return slices.Sorted(maps.Keys(sets)) }

// Build returns a new scene, which has no name or format yet, and its props.
func (n Name) Build(ids id.Counters) (scenes.Scene, []scenes.Prop) {
	b := &builder{Scene: scenes.DefaultScene(), ids: ids}
	b.ID = id.Next[id.Scene](ids)
	sets[n](b)
	return b.Scene, b.props
}

type (
	vec  = scenes.Vec
	prop = scenes.Prop
)

type builder struct {
	scenes.Scene
	props []prop
	ids   id.Counters
}

// add puts a prop on the set in a colour, and returns a way to put others on it, which are named after it.
func (b *builder) add(rgb uint32, p prop) addChild {
	p.Position, p.Size = scenes.Rounded(p.Position), scenes.Rounded(p.Size)
	p.ID, p.Scene, p.Colour = id.Next[id.Prop](b.ids), b.ID, scenes.Hex(rgb)
	b.props = append(b.props, p)
	return func(rgb uint32, child prop) {
		child.Name, child.Parent = p.Name+" "+child.Name, p.ID
		b.add(rgb, child)
	}
}

type addChild func(rgb uint32, child prop)

func shape(kind scenes.PropKind) func(name string, size, at vec) prop {
	return func(name string, size, at vec) prop { return prop{Name: name, Kind: kind, Size: size, Position: at} }
}

var box, cylinder, sphere = shape(scenes.Box), shape(scenes.Cylinder), shape(scenes.Sphere)

func wall(name string, size, at vec, yaw float64, openings ...scenes.Opening) prop {
	return prop{Name: name, Kind: scenes.Wall, Size: size, Position: at, Rotation: vec{0, yaw, 0}, Openings: openings}
}

func withYaw(p prop, yaw float64) prop {
	p.Rotation[1] = yaw
	return p
}

func wild(p prop) prop {
	p.Wild = true
	return p
}

func glowing(p prop) prop {
	p.Glows = true
	return p
}

func window(x, width, height, sill float64) scenes.Opening {
	return scenes.Opening{Kind: scenes.Window, X: x, Width: width, Height: height, Sill: &sill}
}
