package mesh

import (
	"image"
	"image/draw"
	"math"
)

// Wrap says what a texture shows beyond its edges.
type Wrap int

const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// MaxTextureSide is the most pixels a side that a texture keeps. A larger picture is halved until it fits.
const MaxTextureSide = 2048

// FitTextureSize returns the largest size of a picture's shape that needs no halving.
func FitTextureSize(width, height int) image.Point {
	longer := max(width, height, MaxTextureSide)
	return image.Pt(width*MaxTextureSide/longer, height*MaxTextureSide/longer)
}

// Texture is a picture for a surface, with mipmaps so that it does not alias from afar.
type Texture struct {
	// WrapU and WrapV are for across and down.
	WrapU, WrapV Wrap
	mipmaps      []*image.RGBA
}

// NewTexture prepares a picture, which repeats.
func NewTexture(picture image.Image) *Texture {
	level := image.NewRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	draw.Draw(level, level.Rect, picture, picture.Bounds().Min, draw.Src)
	t := &Texture{}
	for ; ; level = downsample(level) {
		longer := max(level.Rect.Dx(), level.Rect.Dy())
		if longer <= MaxTextureSide {
			t.mipmaps = append(t.mipmaps, level)
		}
		if longer <= 1 {
			return t
		}
	}
}

func downsample(whole *image.RGBA) *image.RGBA {
	size := whole.Rect.Size()
	half := image.NewRGBA(image.Rect(0, 0, (size.X+1)/2, (size.Y+1)/2))
	for y := range half.Rect.Dy() {
		upper := whole.Pix[2*y*whole.Stride:]
		lower := whole.Pix[min(2*y+1, size.Y-1)*whole.Stride:]
		out := half.Pix[y*half.Stride:]
		for i := range half.Stride {
			left, right := i/4*8+i%4, min(i/4*2+1, size.X-1)*4+i%4
			out[i] = uint8((int(upper[left]) + int(upper[right]) + int(lower[left]) + int(lower[right]) + 2) / 4)
		}
	}
	return half
}

// Size is in pixels.
func (t *Texture) Size() image.Point { return t.mipmaps[0].Rect.Size() }

// Texel is a colour from 0 to 1, multiplied by its opacity.
type Texel struct{ R, G, B, A float32 }

func (t Texel) lerp(other Texel, by float32) Texel {
	return Texel{t.R + (other.R-t.R)*by, t.G + (other.G-t.G)*by, t.B + (other.B-t.B)*by, t.A + (other.A-t.A)*by}
}

// Sample filters trilinearly around a point, over a width in texels. The top left is 0, 0 and the bottom right 1, 1.
func (t *Texture) Sample(u, v, width float64) Texel {
	if !(width > 1) {
		return t.bilinear(t.mipmaps[0], u, v)
	}
	fraction, exponent := math.Frexp(min(width, 2*MaxTextureSide))
	if exponent >= len(t.mipmaps) {
		return t.bilinear(t.mipmaps[len(t.mipmaps)-1], u, v)
	}
	return t.bilinear(t.mipmaps[exponent-1], u, v).lerp(t.bilinear(t.mipmaps[exponent], u, v), float32(2*fraction-1))
}

// bilinear mixes the four pixels of a level that are nearest a point.
func (t *Texture) bilinear(level *image.RGBA, u, v float64) Texel {
	left, right, across := t.WrapU.neighbours(u, level.Rect.Max.X)
	top, bottom, down := t.WrapV.neighbours(v, level.Rect.Max.Y)
	pixel := func(x, y int) Texel {
		p := level.Pix[y*level.Stride+4*x:][:4]
		return Texel{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
	}
	upper := pixel(left, top).lerp(pixel(right, top), across)
	lower := pixel(left, bottom).lerp(pixel(right, bottom), across)
	return Texel{}.lerp(upper.lerp(lower, down), 1.0/255)
}

// neighbours returns the pixels on either side of a coordinate, and how far it lies from the first to the second.
func (w Wrap) neighbours(at float64, pixels int) (first, second int, between float32) {
	switch w {
	case Repeat:
		at -= math.Floor(at)
	case Mirror:
		at = math.Abs(at - 2*math.Floor(at/2+0.5))
	}
	if !(at > 0) {
		at = 0
	} else if at > 1 {
		at = 1
	}
	at = at*float64(pixels) + 0.5
	second = int(at)
	first, between = second-1, float32(at-float64(second))
	if w == Repeat && (first < 0 || second == pixels) {
		return pixels - 1, 0, between
	}
	return max(first, 0), min(second, pixels-1), between
}
