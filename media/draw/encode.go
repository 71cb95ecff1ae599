package draw

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"math"

	"golang.org/x/image/draw"
)

// What clients can take in.
const (
	DefaultWidth = 800
	MaxSide      = 2000
	// MaxBytes is 1 MB once it is in base64.
	MaxBytes = 740_000
)

// Format is a kind of image file.
type Format string

const (
	JPEG Format = "jpeg"
	PNG  Format = "png"
)

// Formats lists them all.
var Formats = []Format{JPEG, PNG}

// Encoded is an image file.
type Encoded struct {
	Format Format
	Data   []byte
	Size   image.Point
}

// Encode makes a file of at most [MaxBytes], shrinking the picture if it must. The default format is JPEG.
func Encode(original image.Image, format Format) (Encoded, error) {
	if format != PNG {
		format = JPEG
	}
	for current := original; ; {
		var file bytes.Buffer
		var err error
		if format == PNG {
			err = encodePNG(&file, current)
		} else {
			err = jpeg.Encode(&file, current, &jpeg.Options{Quality: 85})
		}
		if err != nil || file.Len() <= MaxBytes {
			return Encoded{Format: format, Data: file.Bytes(), Size: current.Bounds().Size()}, err
		}
		shrink := 0.95 * math.Sqrt(MaxBytes/float64(file.Len()))
		size := current.Bounds().Size()
		smaller := image.NewRGBA(image.Rect(0, 0, int(shrink*float64(size.X)), int(shrink*float64(size.Y))))
		draw.CatmullRom.Scale(smaller, smaller.Rect, original, original.Bounds(), draw.Src, nil)
		current = smaller
	}
}

// encodePNG compresses harder, which is several times slower, only where that may spare the picture from being shrunk.
func encodePNG(file *bytes.Buffer, picture image.Image) error {
	const withinReach = MaxBytes * 4 / 3
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, picture)
	if err != nil || file.Len() <= MaxBytes || file.Len() > withinReach {
		return err
	}
	file.Reset()
	return png.Encode(file, picture)
}
