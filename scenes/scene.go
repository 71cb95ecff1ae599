// Package scenes is simple 3D sets as they are stored: their props and lights, the action, and the shots that film it. It does no I/O.
//
// Lengths are metres and angles degrees. Y is up, the ground is at 0, and a thing that is not turned faces +Z.
// A scene has one clock, which its props' keys and its shots all go by.
package scenes

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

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

// Vec is a point, a direction, a size, or a turn about each axis.
type Vec = mgl64.Vec3

// Up is away from the ground.
var Up = Vec{0, 1, 0}

// Scene is a set and how it is lit. Its props and shots are entities of their own.
type Scene struct {
	ID     id.Scene         `json:"id"`
	Name   string           `json:"name"`
	Format mediatime.Format `json:"format"`
	Environment
	Lights []Light `json:"lights"`
}

// Environment are what lies beyond the props.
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
	if min(s.Format.Width, s.Format.Height) < mediatime.MinSide || max(s.Format.Width, s.Format.Height) > MaxSide || s.Format.Width%2+s.Format.Height%2 != 0 {
		return fault.New(fault.OutOfRange, "%dx%d cannot be a scene's frame; width and height are even numbers from %d to %d", s.Format.Width, s.Format.Height, mediatime.MinSide, MaxSide)
	}
	err := cmp.Or(s.Format.Check(), checkCount(len(s.Lights), MaxLights, "lights in a scene"), checkOpaque(s.Sky, s.Ground))
	for i, light := range s.Lights {
		if err = cmp.Or(err, light.check()); s.LightIndex(light.Name) != i {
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

// Rounded drops what is finer than a tenth of a millimetre, so that numbers which were worked out are short to read.
func Rounded(v Vec) Vec { return Vec{rounded(v[0]), rounded(v[1]), rounded(v[2])} }

func rounded(value float64) float64 { return math.Round(value*1e4)/1e4 + 0 } // adding 0 turns -0 into 0

// Yaw is the turn about Y that faces along a direction.
func Yaw(direction Vec) float64 { return mgl64.RadToDeg(math.Atan2(direction.X(), direction.Z())) }

// Direction is the direction that has a bearing, and rises at an angle.
func Direction(bearing, rise float64) Vec {
	return RotationMatrix(Vec{-rise, bearing, 0}).Col(2).Vec3()
}

// Horizontal is a direction as it is seen from above.
func Horizontal(direction Vec) Vec { return Vec{direction.X(), 0, direction.Z()} }

// RotationMatrix rotates by some degrees about Z, then X, then Y.
func RotationMatrix(degrees Vec) mgl64.Mat4 {
	by := degrees.Mul(math.Pi / 180)
	return mgl64.HomogRotate3DY(by.Y()).Mul4(mgl64.HomogRotate3DX(by.X())).Mul4(mgl64.HomogRotate3DZ(by.Z()))
}

// eulerAngles is the reverse of Turn.
func eulerAngles(m mgl64.Mat4) Vec {
	about := Vec{math.Asin(mgl64.Clamp(-m.At(1, 2), -1, 1)), math.Atan2(m.At(0, 2), m.At(2, 2)), math.Atan2(m.At(1, 0), m.At(1, 1))}
	if math.Abs(m.At(1, 2)) > 1-1e-12 { // it faces straight up or down, where the turns about Y and Z are one
		about[1], about[2] = math.Atan2(-m.At(2, 0), m.At(0, 0)), 0
	}
	return about.Mul(180 / math.Pi)
}

// NearestAngle returns the angle that points the same way as one, and is within half a turn of another.
func NearestAngle(angle, to float64) float64 { return to + math.Remainder(angle-to, 360) }
