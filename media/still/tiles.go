package still

import (
	"bytes"
	"fmt"
	"image/png"
	"io"

	"golang.org/x/image/tiff"
)

// Untile writes the samples of a tiled TIFF as a PNG, unless it has more than so many pixels.
func Untile(to io.Writer, file []byte, maxPixels int) error {
	header, err := tiff.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return err
	}
	if header.Width > maxPixels/max(header.Height, 1) {
		return fmt.Errorf("it is %dx%d, and the limit is %d megapixels", header.Width, header.Height, maxPixels/1_000_000)
	}
	picture, err := tiff.Decode(bytes.NewReader(file))
	if err != nil {
		return err
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(to, picture)
}
