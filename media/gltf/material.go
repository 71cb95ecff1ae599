package gltf

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	_ "image/jpeg" // the formats of textures
	_ "image/png"

	"github.com/go-gl/mathgl/mgl64"
	_ "golang.org/x/image/webp"

	"caskfilm/media/mesh"
)

// resolvedMaterial is a material, and how its texture is laid on.
type resolvedMaterial struct {
	mesh.Material
	// uvSet is which of a mesh's texture coordinates it uses.
	uvSet       integer
	uvTransform mgl64.Mat3
	// invisible means that none of it is opaque enough to show.
	invisible bool
}

// material reads a material, or gives the default. Nothing is half seen: what is blended shows where it is over half opaque.
func (r *reader) material(index *integer) (p resolvedMaterial, err error) {
	m := material{DoubleSided: true} // bare geometry, from a scanner or a script, is often wound either way
	if index != nil {
		if m, err = lookup(r.Materials, "material", *index); err != nil {
			return p, err
		}
	}
	base, glossy := m.PBRMetallicRoughness, m.Extensions.Glossy
	factor, info := cmp.Or(base.BaseColorFactor, glossy.DiffuseFactor, &[4]float64{1, 1, 1, 1}), cmp.Or(base.BaseColorTexture, glossy.DiffuseTexture)
	for channel := range p.Colour {
		p.Colour[channel] = mesh.LinearToSRGB(factor[channel])
	}
	p.TwoSided, p.Unlit = m.DoubleSided, m.Extensions.Unlit != nil
	cutoff := map[string]float64{"MASK": *cmp.Or(m.AlphaCutoff, new(0.5)), "BLEND": 0.5}[m.AlphaMode]
	if p.invisible = cutoff > 0 && factor[3] < cutoff; p.invisible {
		r.note("what is mostly transparent, such as glass, is left out")
	}
	if info == nil || p.invisible {
		return p, nil
	} else if cutoff > 0 {
		p.AlphaCutoff = float32(cutoff / factor[3])
	}
	moved := info.Extensions.Transform
	scale := cmp.Or(moved.Scale, &[2]float64{1, 1})
	p.uvSet = *cmp.Or(moved.TexCoord, &info.TexCoord)
	p.uvTransform = mgl64.Translate2D(moved.Offset[0], moved.Offset[1]).Mul3(mgl64.HomogRotate2D(-moved.Rotation)).Mul3(mgl64.Scale2D(scale[0], scale[1]))
	p.Texture, err = r.texture(info.Index, p.AlphaCutoff > 0)
	return p, err
}

// textureKey is an image, and whether its alpha counts.
type textureKey struct {
	image integer
	alpha bool
}

// wrapModes are by their codes. Any other repeats.
var wrapModes = map[integer]mesh.Wrap{33071: mesh.Clamp, 33648: mesh.Mirror}

func (r *reader) texture(index integer, alpha bool) (*mesh.Texture, error) {
	described, err := lookup(r.Textures, "texture", index)
	source := cmp.Or(described.Source, described.Extensions.WebP.Source)
	if err != nil || source == nil {
		return nil, cmp.Or(err, errMalformed("texture %d has no PNG, JPEG or WebP image", index))
	}
	use := textureKey{*source, alpha}
	if r.textures[use] == nil {
		picture, err := r.image(*source)
		if err != nil {
			return nil, wrapAt("image", *source, err)
		} else if !alpha {
			picture = withoutAlpha(picture)
		}
		r.textures[use] = mesh.NewTexture(picture)
		r.Pixels += r.textures[use].Size().X * r.textures[use].Size().Y
	}
	wrapped := *r.textures[use]
	if described.Sampler == nil {
		return &wrapped, nil
	}
	sampler, err := lookup(r.Samplers, "sampler", *described.Sampler)
	wrapped.WrapU, wrapped.WrapV = wrapModes[sampler.WrapS], wrapModes[sampler.WrapT]
	return &wrapped, err
}

func (r *reader) image(index integer) (image.Image, error) {
	described, err := lookup(r.Images, "image", index)
	var data []byte
	if err == nil && described.BufferView != nil {
		data, _, err = r.bufferView(*described.BufferView)
	} else if err == nil {
		data, err = r.loadURI(described.URI)
	}
	if err != nil {
		return nil, err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || min(size.Width, size.Height) < 1 {
		return nil, errMalformed("it is not a PNG, JPEG or WebP picture")
	} else if max(size.Width, size.Height) > MaxTextureSide {
		return nil, errLimit("it is %dx%d, and a texture has at most %d pixels a side; scale it down", size.Width, size.Height, MaxTextureSide)
	} else if r.pixelsLeft -= int64(size.Width * size.Height); r.pixelsLeft < 0 {
		return nil, errLimit("with it the textures have over %d million pixels, which is the limit; scale them down", MaxTexturePixels/1_000_000)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil || picture.Bounds().Empty() {
		return nil, errMalformed("the picture is damaged (%v)", err)
	}
	return picture, nil
}

// withoutAlpha makes a picture opaque, keeping the colours that were under its transparent parts.
func withoutAlpha(picture image.Image) image.Image {
	switch p := picture.(type) {
	case *image.NYCbCrA:
		return &p.YCbCr
	case *image.NRGBA:
		for i := 3; i < len(p.Pix); i += 4 {
			p.Pix[i] = 0xff
		}
	case *image.NRGBA64:
		for i := 6; i < len(p.Pix); i += 8 {
			p.Pix[i], p.Pix[i+1] = 0xff, 0xff
		}
	case *image.Paletted:
		for i, entry := range p.Palette {
			if c, ok := entry.(color.NRGBA); ok {
				p.Palette[i] = color.NRGBA{c.R, c.G, c.B, 0xff}
			}
		}
	}
	return picture
}
