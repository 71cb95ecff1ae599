package scenegraph

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/draw"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/figure"
)

var primitives = map[scenes.PropKind]*mesh.Mesh{scenes.Box: mesh.Cube, scenes.Sphere: mesh.Sphere, scenes.Cylinder: mesh.Cylinder}

// Parts returns all that can be seen of it, in the world.
func (b *Node) Parts() []mesh.Part {
	if b.source.staticParts != nil {
		return b.source.staticParts
	} else if b.parts == nil {
		b.parts = b.buildParts()
		for i := range b.parts {
			b.parts[i].Unlit = b.parts[i].Unlit || b.Glows
		}
	}
	return b.parts
}

func (b *Node) buildParts() []mesh.Part {
	sized := b.World.Mul4(mgl64.Scale3D(b.State.Size.Elem()))
	switch b.Kind {
	case scenes.Figure:
		return mesh.Transformed(b.skeleton.Parts(b.Colour), b.figureMatrix())
	case scenes.Wall:
		return mesh.Transformed(wallParts(b.State.Size, b.Openings, b.Colour), b.World)
	case scenes.Picture, scenes.Model:
		parts := mesh.Transformed(b.shape, sized)
		for i := range parts {
			for channel, tint := range b.Colour.RGB() {
				parts[i].Colour[channel] *= tint
			}
		}
		return parts
	}
	return []mesh.Part{{Mesh: primitives[b.Kind], Material: mesh.Material{Colour: b.Colour.RGB()}, Transform: sized}}
}

// figureMatrix takes the standard figure to the world.
func (b *Node) figureMatrix() mgl64.Mat4 {
	size, usual := b.State.Size, scenes.FigureSize
	return b.World.Mul4(mgl64.Scale3D(size.X()/usual.X(), size.Y()/usual.Y(), size.Z()/usual.Z()))
}

// pose sets a figure's joints, with its head turned to a point in the world if there is one.
func (b *Node) pose(gaze *mesh.Vec) {
	place := b.figureMatrix()
	posture := figure.Posture{Seated: b.State.Seated, Striding: b.State.Striding, Walked: b.State.Walked * scenes.FigureSize.Z() / b.State.Size.Z()}
	if gaze != nil {
		posture.Gaze = new(mgl64.TransformCoordinate(*gaze, place.Inv()))
	}
	b.skeleton = posture.Skeleton()
	b.Landmarks = new(b.skeleton.Landmarks().Transformed(place))
}

// PictureShape returns a sheet with a picture on it. It is cut away where the picture is transparent.
func PictureShape(picture *image.RGBA) []mesh.Part {
	material := mesh.Material{Colour: [3]float32{1, 1, 1}, Texture: mesh.NewTexture(picture), TwoSided: true}
	if material.Texture.WrapU, material.Texture.WrapV = mesh.Clamp, mesh.Clamp; !picture.Opaque() {
		material.AlphaCutoff = 0.5
	}
	return []mesh.Part{{Mesh: mesh.Quad, Material: material, Transform: mgl64.Ident4()}}
}

// PlaceholderShape returns a box, for an asset that cannot be read.
func PlaceholderShape(colour draw.Colour) []mesh.Part {
	return []mesh.Part{{Mesh: mesh.Cube, Material: mesh.Material{Colour: colour.RGB()}, Transform: mgl64.Ident4()}}
}

// ModelShape returns a model's parts, whose bounds are given, made a metre each way and stood on the origin.
func ModelShape(parts []mesh.Part, bounds mesh.Box) []mesh.Part {
	var scale mesh.Vec
	for axis, length := range bounds.Size() {
		scale[axis] = 1 / max(length, 1e-4*bounds.Size().Len()) // a flat model stays flat
	}
	return mesh.Transformed(parts, mgl64.Scale3D(scale.Elem()).Mul4(mgl64.Translate3D(bounds.Base().Mul(-1).Elem())))
}
