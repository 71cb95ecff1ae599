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
func (n *Node) Parts() []mesh.Part {
	if n.source.staticParts != nil {
		return n.source.staticParts
	}
	if n.parts == nil {
		n.parts = n.buildParts()
		for i := range n.parts {
			n.parts[i].Unlit = n.parts[i].Unlit || n.Glows
		}
	}
	return n.parts
}

func (n *Node) buildParts() []mesh.Part {
	sized := n.World.Mul4(mgl64.Scale3D(n.State.Size.Elem()))
	switch n.Kind {
	case scenes.Figure:
		return mesh.Transformed(n.skeleton.Parts(n.Colour), n.figureMatrix())
	case scenes.Wall:
		return mesh.Transformed(wallParts(n.State.Size, n.Openings, n.Colour), n.World)
	case scenes.Picture, scenes.Model:
		parts := mesh.Transformed(n.shape, sized)
		for i := range parts {
			for channel, tint := range n.Colour.RGB() {
				parts[i].Colour[channel] *= tint
			}
		}
		return parts
	}
	return []mesh.Part{{Mesh: primitives[n.Kind], Material: mesh.Material{Colour: n.Colour.RGB()}, Transform: sized}}
}

// figureMatrix takes the standard figure to the world.
func (n *Node) figureMatrix() mgl64.Mat4 {
	size, standard := n.State.Size, scenes.FigureSize
	return n.World.Mul4(mgl64.Scale3D(size.X()/standard.X(), size.Y()/standard.Y(), size.Z()/standard.Z()))
}

// pose sets a figure's joints, with its head turned to a point in the world if there is one.
func (n *Node) pose(gaze *mesh.Vec) {
	transform := n.figureMatrix()
	posture := figure.Posture{
		Seated:   n.State.Seated,
		Striding: n.State.Striding,
		Walked:   n.State.Walked * scenes.FigureSize.Z() / n.State.Size.Z(),
	}
	if gaze != nil {
		posture.Gaze = new(mgl64.TransformCoordinate(*gaze, transform.Inv()))
	}
	n.skeleton = posture.Skeleton()
	n.Landmarks = new(n.skeleton.Landmarks().Transformed(transform))
}

// PictureShape returns a quad with a picture on it. It is cut away where the picture is transparent.
func PictureShape(picture *image.RGBA) []mesh.Part {
	material := mesh.Material{Colour: [3]float32{1, 1, 1}, Texture: mesh.NewTexture(picture), TwoSided: true}
	material.Texture.WrapU, material.Texture.WrapV = mesh.Clamp, mesh.Clamp
	if !picture.Opaque() {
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
