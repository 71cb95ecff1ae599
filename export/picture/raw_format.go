package picture

import (
	"image"

	"caskfilm/library"
	"caskfilm/media/raster"
)

// Frames pass between ffmpeg and the compositor in 4:2:0, and as nearly as they are stored, since the compositor turns them
// in less time and folds their change of colour into any grade. Those with alpha come in 4:4:4, so that it can be
// multiplied in before their colour is halved.

// decodedFormat returns the form in which the compositor gets a file's frames.
func (t Target) decodedFormat(media library.Media) Target {
	picture := media.Picture
	form := Target{PixelFormat: YUV420, Colour: picture.Colour, Orientation: picture.Orientation}
	relit, rgb := !sameTransferAndGamut(picture.Colour, t.Colour), picture.Colour.Matrix == library.RGB
	if rgb || (media.Kind == library.Image && !relit) { // a still then has the very numbers that it has without the compositor
		form.Colour.Matrix, form.Colour.FullRange = t.Colour.Matrix, false
	}
	switch deep := t.PixelFormat.Deep() || PixelFormat(picture.PixelFormat).Deep() || (rgb && relit); {
	case deep && picture.Alpha:
		form.PixelFormat = YUVA444Deep
	case picture.Alpha:
		form.PixelFormat = withAlpha
	case deep:
		form.PixelFormat = YUV420Deep
	}
	return form
}

// compositedFormat returns the form in which the compositor gives its frames.
func (t Target) compositedFormat() Target {
	if t.PixelFormat.painterOnly() {
		if t.PixelFormat.Deep() {
			return Target{PixelFormat: rgbaDeep, Colour: rgb}
		}
		return SRGB
	}
	if t.PixelFormat.Deep() {
		t.PixelFormat = YUV420Deep
	} else {
		t.PixelFormat = YUV420
	}
	return t
}

// raw describes the bytes of a frame of an upright size.
func (t Target) raw(size image.Point) raster.RawFormat {
	raw := raster.RawFormat{Size: t.StoredSize(size), Depth: 8, Alpha: t.PixelFormat.HasAlpha(), Space: t.Colour}
	if t.PixelFormat.Deep() {
		raw.Depth = 10
	}
	return raw
}

func orient(frame *raster.Frame, o library.Orientation) *raster.Frame {
	if o == (library.Orientation{}) {
		return frame
	}
	return frame.Oriented(o.Transposed, o.FlipX, o.FlipY)
}
