package scenegraph

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/draw"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/figure"
)

var solids = map[scenes.PropKind]*mesh.Mesh{scenes.Box: mesh.Cube, scenes.Sphere: mesh.Sphere, scenes.Cylinder: mesh.Cylinder}

// Parts returns all that can be seen of it, in the world.
func (b *Body) Parts() []mesh.Part {
	if b.actor.parts != nil {
		return b.actor.parts
	} else if b.parts == nil {
		b.parts = b.build()
		for i := range b.parts {
			b.parts[i].Glows = b.parts[i].Glows || b.Glows
		}
	}
	return b.parts
}

func (b *Body) build() []mesh.Part {
	sized := b.Place.Mul4(mgl64.Scale3D(b.Stance.Size.Elem()))
	switch b.Kind {
	case scenes.Figure:
		return mesh.Moved(b.skeleton.Parts(b.Colour), b.figurePlace())
	case scenes.Wall:
		return mesh.Moved(wallParts(b.Stance.Size, b.Openings, b.Colour), b.Place)
	case scenes.Picture, scenes.Model:
		parts := mesh.Moved(b.shape, sized)
		for i := range parts {
			for channel, tint := range b.Colour.RGB() {
				parts[i].Colour[channel] *= tint
			}
		}
		return parts
	}
	return []mesh.Part{{Mesh: solids[b.Kind], Material: mesh.Material{Colour: b.Colour.RGB()}, Place: sized}}
}

// figurePlace takes the standard figure to the world.
func (b *Body) figurePlace() mgl64.Mat4 {
	size, usual := b.Stance.Size, scenes.FigureSize
	return b.Place.Mul4(mgl64.Scale3D(size.X()/usual.X(), size.Y()/usual.Y(), size.Z()/usual.Z()))
}

// pose sets a figure's joints, with its head turned to a point in the world if there is one.
func (b *Body) pose(gaze *mesh.Vec) {
	place := b.figurePlace()
	posture := figure.Posture{Seated: b.Stance.Seated, Striding: b.Stance.Striding, Walked: b.Stance.Walked * scenes.FigureSize.Z() / b.Stance.Size.Z()}
	if gaze != nil {
		posture.Gaze = new(mgl64.TransformCoordinate(*gaze, place.Inv()))
	}
	b.skeleton = posture.Skeleton()
	b.Marks = new(b.skeleton.Marks().Moved(place))
}

// PictureShape returns a sheet with a picture on it. It is cut away where the picture is transparent.
func PictureShape(picture *image.RGBA) []mesh.Part {
	material := mesh.Material{Colour: [3]float32{1, 1, 1}, Texture: mesh.NewTexture(picture), TwoSided: true}
	if material.Texture.Across, material.Texture.Down = mesh.Clamp, mesh.Clamp; !picture.Opaque() {
		material.Cutoff = 0.5
	}
	return []mesh.Part{{Mesh: mesh.Sheet, Material: material, Place: mgl64.Ident4()}}
}

// StandIn returns a box, for an asset that cannot be read.
func StandIn(colour draw.Colour) []mesh.Part {
	return []mesh.Part{{Mesh: mesh.Cube, Material: mesh.Material{Colour: colour.RGB()}, Place: mgl64.Ident4()}}
}

// ModelShape returns a model's parts, whose bounds are given, made a metre each way and stood on the origin.
func ModelShape(parts []mesh.Part, bounds mesh.Box) []mesh.Part {
	var scale mesh.Vec
	for axis, length := range bounds.Size() {
		scale[axis] = 1 / max(length, 1e-4*bounds.Size().Len()) // a flat model stays flat
	}
	return mesh.Moved(parts, mgl64.Scale3D(scale.Elem()).Mul4(mgl64.Translate3D(bounds.Base().Mul(-1).Elem())))
}
