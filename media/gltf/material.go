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
		m, err = lookup(r.Materials, "material", *index)
		if err != nil {
			return p, err
		}
	}
	base, glossy := m.PBRMetallicRoughness, m.Extensions.Glossy
	factor := cmp.Or(base.BaseColorFactor, glossy.DiffuseFactor, &[4]float64{1, 1, 1, 1})
	info := cmp.Or(base.BaseColorTexture, glossy.DiffuseTexture)
	for channel := range p.Colour {
		p.Colour[channel] = mesh.LinearToSRGB(factor[channel])
	}
	p.TwoSided, p.Unlit = m.DoubleSided, m.Extensions.Unlit != nil
	cutoff := map[string]float64{"MASK": *cmp.Or(m.AlphaCutoff, new(0.5)), "BLEND": 0.5}[m.AlphaMode]
	p.invisible = cutoff > 0 && factor[3] < cutoff
	if p.invisible {
		r.note("what is mostly transparent, such as glass, is left out")
	}
	if info == nil || p.invisible {
		return p, nil
	}
	if cutoff > 0 {
		p.AlphaCutoff = float32(cutoff / factor[3])
	}
	transform := info.Extensions.Transform
	scale := cmp.Or(transform.Scale, &[2]float64{1, 1})
	p.uvSet = *cmp.Or(transform.TexCoord, &info.TexCoord)
	offset, rotation := mgl64.Translate2D(transform.Offset[0], transform.Offset[1]), mgl64.HomogRotate2D(-transform.Rotation)
	p.uvTransform = offset.Mul3(rotation).Mul3(mgl64.Scale2D(scale[0], scale[1]))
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
	if err != nil {
		return nil, err
	}
	source := cmp.Or(described.Source, described.Extensions.WebP.Source)
	if source == nil {
		return nil, errMalformed("texture %d has no PNG, JPEG or WebP image", index)
	}
	key := textureKey{*source, alpha}
	if r.textures[key] == nil {
		picture, err := r.image(*source)
		if err != nil {
			return nil, wrapAt("image", *source, err)
		}
		if !alpha {
			picture = withoutAlpha(picture)
		}
		r.textures[key] = mesh.NewTexture(picture)
		r.Pixels += r.textures[key].Size().X * r.textures[key].Size().Y
	}
	wrapped := *r.textures[key]
	if described.Sampler == nil {
		return &wrapped, nil
	}
	sampler, err := lookup(r.Samplers, "sampler", *described.Sampler)
	wrapped.WrapU, wrapped.WrapV = wrapModes[sampler.WrapS], wrapModes[sampler.WrapT]
	return &wrapped, err
}

func (r *reader) image(index integer) (image.Image, error) {
	described, err := lookup(r.Images, "image", index)
	if err != nil {
		return nil, err
	}
	var data []byte
	if described.BufferView != nil {
		data, _, err = r.bufferView(*described.BufferView)
	} else {
		data, err = r.loadURI(described.URI)
	}
	if err != nil {
		return nil, err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || min(size.Width, size.Height) < 1 {
		return nil, errMalformed("it is not a PNG, JPEG or WebP picture")
	}
	if max(size.Width, size.Height) > MaxTextureSide {
		return nil, errLimit("it is %dx%d, and a texture has at most %d pixels a side; scale it down", size.Width, size.Height, MaxTextureSide)
	}
	r.pixelsLeft -= int64(size.Width * size.Height)
	if r.pixelsLeft < 0 {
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
