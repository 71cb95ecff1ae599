package scene

import (
	"bytes"
	"context"
	"image"
	_ "image/gif" // the formats that browsers take
	_ "image/jpeg"
	_ "image/png"
	"sync"

	_ "golang.org/x/image/bmp"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	_ "golang.org/x/image/webp"

	"caskfilm/internal/fault"
	"caskfilm/media/display"
	"caskfilm/media/still"
)

// decoder gives the painter a drawing's pictures, each decoded once.
type decoder map[display.ImageID]func() (*image.RGBA, error)

func newDecoder(pictures map[display.ImageID]*Picture) decoder {
	d := decoder{}
	for id, picture := range pictures {
		d[id] = sync.OnceValues(picture.decode)
	}
	return d
}

func (d decoder) Image(_ context.Context, id display.ImageID, _ int, _ image.Point) (*image.RGBA, error) {
	return d[id]()
}

// uprights maps a photo's pixels to where they are shown, for each of Exif's orientations but the first.
var uprights = map[int]f64.Aff3{
	2: {-1, 0, 0, 0, 1, 0}, 3: {-1, 0, 0, 0, -1, 0}, 4: {1, 0, 0, 0, -1, 0},
	5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, 0, 1, 0, 0}, 7: {0, -1, 0, -1, 0, 0}, 8: {0, 1, 0, -1, 0, 0},
}

// Upright returns the map that shows a file's pixels the right way up, and their size then.
func Upright(file []byte, size image.Point) (f64.Aff3, image.Point) {
	m, turned := uprights[int(still.Read(bytes.NewReader(file), int64(len(file))).Orientation)]
	if !turned {
		return f64.Aff3{0: 1, 4: 1}, size
	}
	if m[0] == 0 {
		size = image.Pt(size.Y, size.X)
	}
	m[2], m[5] = max(-m[0]-m[1], 0)*float64(size.X), max(-m[3]-m[4], 0)*float64(size.Y)
	return m, size
}

func (p *Picture) decode() (*image.RGBA, error) {
	decoded, _, err := image.Decode(bytes.NewReader(p.File))
	if err != nil {
		return nil, fault.New(fault.BadMedia, "an image in it is damaged: %v", err)
	}
	m, size := Upright(p.File, decoded.Bounds().Size())
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(pixels, m, decoded, decoded.Bounds(), draw.Src, nil)
	return pixels, nil
}

// Picture is an image file.
type Picture struct {
	File []byte
	// Format is png, jpeg, gif, webp or bmp.
	Format string
}
