package scenes

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/internal/fault"
	"caskfilm/media/raster"
)

const (
	// SensorWidth is in millimetres, whatever the frame's shape.
	SensorWidth = 36
	// The range of lenses, in millimetres.
	MinLens, DefaultLens, MaxLens = 8, 35, 600
	// NearPlane is how close to the camera a thing can be seen.
	NearPlane = 0.05
	// minTargetDistance is the least distance to a target that still gives a direction.
	minTargetDistance = 0.01
)

// Camera is a pinhole that looks at a target.
type Camera struct {
	Position Vec `json:"position"`
	Target   Vec `json:"target"`
	// Lens is the focal length in millimetres.
	Lens float64 `json:"lens"`
	// Roll leans the camera clockwise, as its operator sees it.
	Roll float64 `json:"roll,omitempty" min:"-360" max:"360" check:"input"`
}

// ToTarget is the vector from the camera to its target.
func (c Camera) ToTarget() Vec { return c.Target.Sub(c.Position) }

// Axes returns the directions of the frame's right and top, and of the view. A camera that looks straight down has -Z at the top.
func (c Camera) Axes() (right, up, forward Vec) {
	forward = Vec{0, 0, -1}
	if c.ToTarget().Len() > 0 { // between keys, a camera can pass through its target
		forward = c.ToTarget().Normalize()
	}
	right = forward.Cross(Up)
	if right.Len() < 1e-9 {
		right = Vec{1, 0, 0}
	}
	right = mgl64.QuatRotate(mgl64.DegToRad(c.Roll), forward).Rotate(right.Normalize())
	return right, right.Cross(forward), forward
}

// Yaw is the way that it faces over the ground. Looking straight down, that is the top of its frame.
func (c Camera) Yaw() float64 {
	c.Roll = 0
	right, _, _ := c.Axes()
	return Yaw(Up.Cross(right))
}

// FrustumWidth is the width that the frame takes in at a distance of one metre.
func (c Camera) FrustumWidth() float64 { return SensorWidth / c.Lens }

// Projection is the view-projection matrix. In clip space w is depth, x/w and y/w are fractions of the frame from its top left,
// and z/w is inverse depth, which is 1 at [NearPlane] and falls to 0.
func (c Camera) Projection(aspect float64) mgl64.Mat4 {
	right, up, forward := c.Axes()
	from := func(axis Vec) mgl64.Vec4 { return axis.Vec4(-axis.Dot(c.Position)) }
	centre := forward.Mul(0.5)
	return mgl64.Mat4FromRows(
		from(centre.Add(right.Mul(1/c.FrustumWidth()))),
		from(centre.Sub(up.Mul(aspect/c.FrustumWidth()))),
		mgl64.Vec4{3: NearPlane},
		from(forward),
	)
}

// Project returns where a point is in the frame, and its depth. A point behind the camera is put far out to its side.
func (c Camera) Project(point Vec, aspect float64) (place raster.Point, depth float64) {
	seen := c.Projection(aspect).Mul4x1(point.Vec4(1))
	off := raster.Point{X: seen.X() - seen.W()/2, Y: seen.Y() - seen.W()/2}
	return off.Times(1 / max(seen.W(), NearPlane)).Add(raster.Unit.Centre()), seen.W()
}

// Rounded drops digits that make no difference to the picture.
func (c Camera) Rounded() Camera {
	return Camera{Position: Rounded(c.Position), Target: Rounded(c.Target), Lens: rounded(c.Lens), Roll: rounded(c.Roll)}
}

func (c Camera) check() error {
	if c.ToTarget().Len() < minTargetDistance {
		return fault.Invalid("the camera would be at its target, %.6g, and so look nowhere; keep them apart", c.Target)
	}
	if !(c.Lens >= MinLens && c.Lens <= MaxLens) {
		return fault.New(fault.OutOfRange, "the lens would be %.4g mm; it must be from %d to %d", c.Lens, MinLens, MaxLens)
	}
	return cmp.Or(checkPosition("the camera's position", c.Position), checkPosition("the camera's target", c.Target))
}
