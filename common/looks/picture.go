// Package looks has what every app's answers in pictures share: their arguments, their size, and their encoding.
package looks

import (
	"crypto/sha256"
	"image"
	"math"

	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/release"
	"caskfilm/media/draw"
)

// Picture is an image for a client. An app's answer embeds it, and adds the words that go with it.
type Picture struct {
	file   draw.Encoded
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Image returns the picture's media type and bytes.
func (p Picture) Image() (mime string, data []byte) {
	return "image/" + string(p.file.Format), p.file.Data
}

// PictureArg says how to show a picture.
type PictureArg struct {
	Width  int         `json:"width,omitempty" min:"64" max:"2000" doc:"Pixels. Default 800."`
	Format draw.Format `json:"format,omitempty"`
}

// Region is a part of a frame, in fractions of it from the top left.
type Region struct {
	X      float64 `json:"x" min:"0" max:"1"`
	Y      float64 `json:"y" min:"0" max:"1"`
	Width  float64 `json:"width" min:"0" max:"1"`
	Height float64 `json:"height" min:"0" max:"1"`
}

// Encode encodes a canvas, and says if it had to be made smaller.
func Encode(canvas image.Image, format draw.Format) (_ Picture, warnings []string, err error) {
	file, err := draw.Encode(canvas, format)
	return pictureOf(file, canvas, err)
}

// EncodeCached is Encode for a canvas that came from the cache, where encoding would take most of the time of a second look.
func EncodeCached(kept *cache.Cache, canvas *image.RGBA, format draw.Format) (_ Picture, warnings []string, err error) {
	key := cache.KeyOf("picture", release.Version, sha256.Sum256(canvas.Pix), canvas.Rect, format)
	file, err := cache.Memo(kept, key, func() (draw.Encoded, error) { return draw.Encode(canvas, format) })
	return pictureOf(file, canvas, err)
}

func pictureOf(file draw.Encoded, canvas image.Image, failure error) (_ Picture, warnings []string, err error) {
	if failure != nil {
		return Picture{}, nil, failure
	}
	if file.Size != canvas.Bounds().Size() {
		warnings = []string{"The picture was made smaller to stay under 1 MB; a JPEG or a region keeps more detail."}
	}
	return Picture{file: file, Width: file.Size.X, Height: file.Size.Y}, warnings, nil
}

// View fits a frame, or a region of it, to the width asked for. By default a whole frame is never enlarged.
func (f PictureArg) View(frame image.Point, region *Region) (picture.View, error) {
	whole := image.Rectangle{Max: frame}
	if region == nil {
		return picture.View{Region: whole, Size: f.WholeSize(frame)}, nil
	}
	at := func(x, y float64) image.Point {
		return image.Pt(int(math.Round(x*float64(frame.X))), int(math.Round(y*float64(frame.Y))))
	}
	part := image.Rectangle{Min: at(region.X, region.Y), Max: at(region.X+region.Width, region.Y+region.Height)}
	if part.Empty() || !part.In(whole) {
		return picture.View{}, fault.New(fault.OutOfRange, "region must cover at least a pixel, and x + width and y + height may not pass 1")
	}
	return picture.View{Region: part, Size: f.CloseUpSize(part.Size())}, nil
}

// defaultRoom is what a picture is fitted into when no width is asked for.
var defaultRoom = image.Pt(draw.DefaultWidth, draw.DefaultWidth*4/3)

// WholeSize is the size at which all of a frame is shown.
func (f PictureArg) WholeSize(frame image.Point) image.Point {
	return f.fit(frame, image.Pt(min(defaultRoom.X, frame.X), min(defaultRoom.Y, frame.Y)))
}

// CloseUpSize is the size at which a part of a frame is shown.
func (f PictureArg) CloseUpSize(part image.Point) image.Point { return f.fit(part, defaultRoom) }

func (f PictureArg) fit(shape, room image.Point) image.Point {
	if f.Width != 0 {
		room = image.Pt(f.Width, draw.MaxSide)
	}
	return draw.Fit(shape, room)
}
