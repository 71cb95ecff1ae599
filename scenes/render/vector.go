package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/colourspace"
)

// The inner loops use these structs in place of mathgl's arrays, which the compiler will not keep in registers.

// vec is a point, a direction, or red, green and blue.
type vec struct{ x, y, z float64 }

func vecOf(v mgl64.Vec3) vec         { return vec{v[0], v[1], v[2]} }
func colourOf(c colourspace.RGB) vec { return vec{float64(c[0]), float64(c[1]), float64(c[2])} }
func (a vec) add(b vec) vec          { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec          { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(k float64) vec    { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) mul(b vec) vec          { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) dot(b vec) float64      { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) cross(b vec) vec        { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }
func (a vec) abs() vec               { return vec{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z)} }
func (a vec) normalize() vec         { return a.scale(1 / math.Sqrt(a.dot(a)+epsilon)) }

func (a vec) lerp(b vec, by float64) vec {
	return vec{a.x + (b.x-a.x)*by, a.y + (b.y-a.y)*by, a.z + (b.z-a.z)*by}
}

// signBits is negative if any of the three is. Testing that takes one branch rather than three.
func (a vec) signBits() int64 {
	return int64(math.Float64bits(a.x) | math.Float64bits(a.y) | math.Float64bits(a.z))
}

// epsilon keeps a division from being by zero.
const epsilon = 1e-200

// clipVertex is a point in clip space. It lies at x/w, y/w, and z/w is its inverse depth, from 0 to 1.
type clipVertex struct{ x, y, z, w float64 }

func transformPoint(m *mgl64.Mat4, p vec) clipVertex {
	return clipVertex{
		m[0]*p.x + m[4]*p.y + m[8]*p.z + m[12], m[1]*p.x + m[5]*p.y + m[9]*p.z + m[13],
		m[2]*p.x + m[6]*p.y + m[10]*p.z + m[14], m[3]*p.x + m[7]*p.y + m[11]*p.z + m[15],
	}
}

func (c clipVertex) xyw() vec { return vec{c.x, c.y, c.w} }

// clamp keeps a value within bounds, and makes NaN the lower one.
func clamp(value, low, high float64) float64 {
	if value > high {
		return high
	}
	if value > low {
		return value
	}
	return low
}

// fastMin and fastMax are min and max without their care for NaN and -0, which is slow.
func fastMin(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func fastMax(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// smoothstep rises from 0 to 1 as its argument does, with no corner at either end.
func smoothstep(t float64) float64 {
	t = clamp(t, 0, 1)
	return t * t * (3 - 2*t)
}
