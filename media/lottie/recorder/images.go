package recorder

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// PaintImage returns the pixels of an image's frame, at a size or smaller.
type PaintImage func(name display.ImageID, frame int, size image.Point) (*image.NRGBA, error)

const maxImageSide = 4096

// picture is an image as it has been shown.
type picture struct {
	// frame is the first that was shown, and size is the largest.
	frame int
	size  vector.Point
	// asset and pixels are known once it is embedded.
	asset  lottie.Label
	pixels vector.Rect
}

func (r *Recorder) notePicture(shown *display.Image, in context) {
	p := r.pictures[shown.ID]
	if p == nil {
		p = &picture{frame: shown.Frame}
		r.pictures[shown.ID] = p
	}
	if shown.Frame != p.frame {
		r.omit(Video, in.node)
	}
	size := in.toScreen.AxisScales()
	p.size = vector.Pt(max(p.size.X, size.X), max(p.size.Y, size.Y))
}

func (r *Recorder) embedImages(paint PaintImage) (assets []lottie.Asset, err error) {
	for i, name := range slices.Sorted(maps.Keys(r.pictures)) {
		p := r.pictures[name]
		side := func(pixels float64) int { return int(min(max(math.Round(pixels), 1), maxImageSide)) }
		pixels, err := paint(name, p.frame, image.Pt(side(p.size.X), side(p.size.Y)))
		if err != nil {
			return nil, err
		}
		url, err := dataURL(pixels)
		if err != nil {
			return nil, err
		}
		p.asset, p.pixels = lottie.Label(fmt.Sprint("image_", i)), raster.RectOf(pixels.Rect)
		assets = append(assets, lottie.Asset{ID: p.asset, Width: p.pixels.Size().X, Height: p.pixels.Size().Y, Path: url, Embedded: true})
	}
	return assets, nil
}

// dataURL holds a PNG, or a JPEG where that is far smaller, as it is for a photograph and not for a screenshot.
func dataURL(pixels *image.NRGBA) (string, error) {
	const quality, farSmaller = 92, 3
	var lossless, lossy bytes.Buffer
	if err := png.Encode(&lossless, pixels); err != nil {
		return "", err
	}
	if err := jpeg.Encode(&lossy, pixels, &jpeg.Options{Quality: quality}); err != nil {
		return "", err
	}
	if pixels.Opaque() && farSmaller*lossy.Len() < lossless.Len() {
		return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(lossy.Bytes()), nil
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(lossless.Bytes()), nil
}

// transform places the picture's pixels where a track has the unit square.
func (p *picture) transform(t *track) lottie.Transform {
	toUnit := raster.RectToRect(p.pixels, raster.Unit)
	maps := t.toParent.mapped(func(m []float64) []float64 { return numbersOf(toUnit.Then(affineOf(m))) })
	inPixels := track{pivot: p.pixels.Centre(), bounds: p.pixels, scale: t.scale / p.pixels.Size().MinSide()}
	return inPixels.transform(maps, t.parentScale)
}
