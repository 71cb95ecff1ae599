package figure

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/draw"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
)

// eyeLevel is above the middle of the head.
const eyeLevel = 0.004

var (
	unitSphere = mesh.Lathe(12, mesh.Arc(1, 0, -90, 90, 8))
	// skullShape narrows to the chin, and hairShape is a cap that fits over it.
	skullShape = mesh.Lathe(28, slices.Concat(
		mesh.Profile{{0, -1.2}, {0.25, -1.16}, {0.48, -1.04}, {0.68, -0.85}, {0.84, -0.6}, {0.95, -0.3}},
		mesh.Arc(1, 0.1, 0, 90, 6),
	))
	hairShape  = mesh.Lathe(28, mesh.Profile{{0, -0.2}, mesh.Arc(1, 0, -6, 0, 1)[0]}, mesh.Arc(1, 0, -6, 90, 10))
	chestShape = mesh.Lathe(20, mesh.Profile{
		{0, 0.04}, {0.163, 0.04},
	}, mesh.Profile{
		{0.163, 0.04}, {0.153, 0.13}, {0.152, 0.21}, {0.168, 0.32}, {0.18, 0.4}, {0.19, 0.46},
		{0.186, 0.5}, {0.165, 0.527}, {0.11, 0.552}, {0.055, 0.574}, {0, 0.578},
	})
	pelvisShape = mesh.Lathe(16, mesh.Profile{{0, -0.095}, {0.09, -0.085}, {0.145, -0.05}, {0.162, 0}, {0.152, 0.07}})

	neckShape, thighShape, shinShape = capsule(0.047, 0.043, 0.1), capsule(0.08, 0.057, thigh), capsule(0.057, 0.04, shin)
	upperArmShape, forearmShape      = capsule(0.052, 0.042, upperArm), capsule(0.042, 0.031, forearm-0.015)

	skin, hairColour, dark = scenes.Hex(0xe0b797), scenes.Hex(0x4a3528), scenes.Hex(0x26221f)
	lips, white, slate     = scenes.Hex(0x9c5f52), scenes.Hex(0xf4f1ea), scenes.Hex(0x30343c)
)

// capsule tapers from one round end at the origin to another above it.
func capsule(first, second, length float64) *mesh.Mesh {
	return mesh.Lathe(14, slices.Concat(mesh.Arc(first, 0, -90, 0, 3), mesh.Arc(second, length, 0, 90, 3)))
}

// partList gathers a figure's parts.
type partList []mesh.Part

func (b *partList) add(shape *mesh.Mesh, colour draw.Colour, transform mgl64.Mat4) {
	*b = append(*b, mesh.Part{Mesh: shape, Material: mesh.Material{Colour: colour.RGB()}, Transform: transform})
}

// addEllipsoid adds an ellipsoid with some radii, at a point on a bone.
func (b *partList) addEllipsoid(colour draw.Colour, bone mgl64.Mat4, radii, at vec) {
	b.add(unitSphere, colour, bone.Mul4(mesh.ScaleTranslate(radii, at)))
}

// Parts returns the figure's meshes, with its top in a colour.
func (s Skeleton) Parts(top draw.Colour) []mesh.Part {
	var b partList
	trousers, flattened := top.Faded(0.2).Over(slate), s.torso.Mul4(mgl64.Scale3D(1, 1, 0.64))
	b.add(chestShape, top, flattened)
	b.add(pelvisShape, trousers, flattened)
	b.add(neckShape, skin, s.torso.Mul4(mgl64.Translate3D(0, neckRise-0.09, -0.004)))
	b.addHead(s.head)
	for i := range 2 {
		arm, leg := s.arms[i], s.legs[i]
		b.add(upperArmShape, top, boneMatrix(arm.root, arm.joint))
		b.add(forearmShape, top, boneMatrix(arm.joint, arm.end))
		b.addEllipsoid(skin, boneMatrix(arm.joint, arm.end), vec{0.025, 0.075, 0.038}, vec{0, forearm + 0.055, 0})
		b.add(thighShape, trousers, boneMatrix(leg.root, leg.joint))
		b.add(shinShape, trousers, boneMatrix(leg.joint, leg.end))
		foot := mgl64.Translate3D(leg.end.Elem()).Mul4(scenes.RotationMatrix(vec{leg.footPitch, 0, 0}))
		b.addEllipsoid(dark, foot, vec{0.05, 0.048, 0.125}, vec{0, 0.032 - ankleHeight, 0.05})
	}
	return b
}

// addHead gives it hair behind and a face in front, so that the way it looks can be read from any side and from afar.
func (b *partList) addHead(head mgl64.Mat4) {
	b.add(skullShape, skin, head.Mul4(mgl64.Scale3D(0.077, 0.098, 0.092)))
	scalp := head.Mul4(mesh.ScaleTranslate(vec{0.085, 0.108, 0.103}, vec{0, halfHead - 0.107, -0.006}))
	b.add(hairShape, hairColour, scalp.Mul4(scenes.RotationMatrix(vec{-38, 0, 0})))
	nose := head.Mul4(mgl64.Translate3D(0, -0.02, 0.088)).Mul4(scenes.RotationMatrix(vec{-22, 0, 0}))
	b.addEllipsoid(skin, nose, vec{0.012, 0.025, 0.015}, vec{})
	b.addEllipsoid(lips, head, vec{0.021, 0.0042, 0.009}, vec{0, -0.063, 0.0685})
	for _, side := range []float64{1, -1} {
		socket := head.Mul4(mgl64.Translate3D(side*0.03, eyeLevel, 0.081)).Mul4(scenes.RotationMatrix(vec{0, side * 22, 0}))
		b.addEllipsoid(white, socket, vec{0.0145, 0.0085, 0.006}, vec{})
		b.addEllipsoid(dark, socket, vec{0.007, 0.0075, 0.004}, vec{-side * 0.001, 0, 0.0035})
		b.addEllipsoid(hairColour, socket, vec{0.018, 0.0032, 0.005}, vec{0, 0.02, 0.001})
		b.addEllipsoid(skin, head, vec{0.009, 0.024, 0.015}, vec{side * 0.076, -0.01, 0.004})
	}
}

// boneMatrix has its origin at one joint, and its Y axis towards another. Its X axis stays across the body.
func boneMatrix(from, to vec) mgl64.Mat4 {
	along := to.Sub(from).Normalize()
	front := vec{1, 0, 0}.Cross(along).Normalize()
	return mgl64.Mat4FromCols(along.Cross(front).Vec4(0), along.Vec4(0), front.Vec4(0), from.Vec4(1))
}
