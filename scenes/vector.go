package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a point, a direction, a size, or a turn about each axis.
type Vec = mgl64.Vec3

// Up is away from the ground.
var Up = Vec{0, 1, 0}

// Rounded drops what is finer than a tenth of a millimetre, so that numbers which were worked out are short to read.
func Rounded(v Vec) Vec { return Vec{rounded(v[0]), rounded(v[1]), rounded(v[2])} }

func rounded(value float64) float64 { return math.Round(value*1e4)/1e4 + 0 } // adding 0 turns -0 into 0

// Yaw is the turn about Y that faces along a direction.
func Yaw(direction Vec) float64 { return mgl64.RadToDeg(math.Atan2(direction.X(), direction.Z())) }

// Direction is the unit vector with a yaw, and a pitch above the horizon.
func Direction(yaw, pitch float64) Vec {
	return RotationMatrix(Vec{-pitch, yaw, 0}).Col(2).Vec3()
}

// Horizontal projects a vector onto the ground.
func Horizontal(direction Vec) Vec { return Vec{direction.X(), 0, direction.Z()} }

// RotationMatrix rotates by some degrees about Z, then X, then Y.
func RotationMatrix(degrees Vec) mgl64.Mat4 {
	by := degrees.Mul(math.Pi / 180)
	return mgl64.HomogRotate3DY(by.Y()).Mul4(mgl64.HomogRotate3DX(by.X())).Mul4(mgl64.HomogRotate3DZ(by.Z()))
}

// eulerAngles is the inverse of [RotationMatrix].
func eulerAngles(m mgl64.Mat4) Vec {
	about := Vec{math.Asin(mgl64.Clamp(-m.At(1, 2), -1, 1)), math.Atan2(m.At(0, 2), m.At(2, 2)), math.Atan2(m.At(1, 0), m.At(1, 1))}
	if math.Abs(m.At(1, 2)) > 1-1e-12 { // it faces straight up or down, where the turns about Y and Z are one
		about[1], about[2] = math.Atan2(-m.At(2, 0), m.At(0, 0)), 0
	}
	return about.Mul(180 / math.Pi)
}

// NearestAngle returns the angle that points the same way as one, and is within half a turn of another.
func NearestAngle(angle, to float64) float64 { return to + math.Remainder(angle-to, 360) }
