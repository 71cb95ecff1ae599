package still

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
)

// ffmpeg mixes a CMYK file's inks into RGB by a rule of thumb before a profile could be given them. These get at the inks themselves.

// JPEGInks decodes a CMYK JPEG of a size that is known to be within the limits.
func JPEGInks(file []byte, size image.Point) ([]byte, error) {
	if header, err := jpeg.DecodeConfig(bytes.NewReader(file)); err != nil || image.Pt(header.Width, header.Height) != size {
		return nil, errNoInks
	}
	decoded, err := jpeg.Decode(bytes.NewReader(file))
	if inks, ok := decoded.(*image.CMYK); ok && err == nil {
		return inks.Pix, nil
	}
	return nil, errNoInks
}

var errNoInks = errors.New("its inks cannot be decoded")

// PassAsRGBA changes the bytes of a CMYK TIFF so that a decoder takes its inks for red, green, blue and alpha.
func (f Facts) PassAsRGBA(file []byte) {
	if f.photometric < int64(len(file)) {
		file[f.photometric] = rgbSamples
	}
}
