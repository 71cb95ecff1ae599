// Package scenes is simple 3D sets as they are stored: their props and lights, the action, and the shots that film it. It does no I/O.
//
// Lengths are metres and angles degrees. Y is up, the ground is at 0, and a thing that is not turned faces +Z.
// A scene has one clock, which its props' keys and its shots all go by.
package scenes

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// MaxScenes is for a project.
const MaxScenes = 1000

// Limits on a scene.
const (
	MaxProps    = 1000
	MaxShots    = 200
	MaxLights   = 8
	MaxKeys     = 500
	MaxOpenings = 40
	// MaxTriangles is for all of a scene's models together.
	MaxTriangles = 2_000_000
	// MaxPixels is for the pictures and textures of all its assets, as they are kept.
	MaxPixels = 150_000_000
	// MaxCoordinate is the farthest that anything may be from the origin along an axis, and the largest that it may be.
	MaxCoordinate = 1000
	// MaxSide is the most pixels on a side of the frame.
	MaxSide = 4096
	MaxTime = mediatime.Hour
	// MaxShotLength is the most of that which one shot films.
	MaxShotLength = 10 * mediatime.Minute
)

// Scene is a set and how it is lit. Its props and shots are entities of their own.
type Scene struct {
	ID     id.Scene         `json:"id"`
	Name   string           `json:"name"`
	Format mediatime.Format `json:"format"`
	Environment
	Lights []Light `json:"lights"`
}

// Environment is what lies beyond the props.
type Environment struct {
	// Sky is the colour overhead. It pales towards the horizon.
	Sky    draw.Colour `json:"sky"`
	Ground draw.Colour `json:"ground"`
	// Groundless leaves sky all round.
	Groundless bool `json:"groundless,omitempty"`
	// Grid chequers the ground in metres, so that distance and movement can be seen on it.
	Grid bool `json:"grid,omitempty"`
	// Fog is how far one can see, or 0 for clear air.
	Fog float64 `json:"fog,omitempty" min:"0" max:"10000"`
	// Ambient is the light that comes from everywhere, and so how bright shadows are.
	Ambient float64 `json:"ambient" min:"0" max:"2"`
}

// DefaultScene is a fine day on open ground.
func DefaultScene() Scene {
	return Scene{
		Environment: Environment{Sky: Hex(0x6fa3dc), Ground: Hex(0x9d9c97), Ambient: 0.6},
		Lights:      []Light{NewLight("sun", Sun)},
	}
}

// Hex returns the opaque colour that is written 0xrrggbb.
func Hex(rgb uint32) draw.Colour {
	return draw.Colour{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

// Aspect is the frame's width over its height.
func (s Scene) Aspect() float64 { return float64(s.Format.Width) / float64(s.Format.Height) }

func (s Scene) check() error {
	width, height := s.Format.Width, s.Format.Height
	if min(width, height) < mediatime.MinSide || max(width, height) > MaxSide || width%2+height%2 != 0 {
		return fault.New(fault.OutOfRange, "%dx%d cannot be a scene's frame; width and height are even numbers from %d to %d",
			width, height, mediatime.MinSide, MaxSide)
	}
	err := cmp.Or(s.Format.Check(), checkCount(len(s.Lights), MaxLights, "lights in a scene"), checkOpaque(s.Sky, s.Ground))
	for i, light := range s.Lights {
		err = cmp.Or(err, light.check())
		if s.LightIndex(light.Name) != i {
			return fault.Invalid("two lights are called %q", light.Name)
		}
	}
	return err
}

// LightIndex returns the place of a light in the list, or -1.
func (s Scene) LightIndex(name string) int {
	return slices.IndexFunc(s.Lights, func(light Light) bool { return sameName(light.Name, name) })
}

func sameName(a, b string) bool { return naming.Same(strings.TrimSpace(a), strings.TrimSpace(b)) }
