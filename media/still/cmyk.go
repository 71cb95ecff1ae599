package still

import "image/color"

// ffmpeg mixes a CMYK file's inks into RGB by a rule of thumb before a profile could be given them. These get at the inks themselves.

// cmykCoding is how a CMYK file stores its inks.
type cmykCoding struct {
	// patches are the bytes, by their places, that make a decoder take them for something that it leaves alone.
	patches map[int64][]byte
	// A JPEG's may be inverted, or have the first three as luma and chroma. A TIFF's may be differences from the pixel before.
	inverted, ycck, differenced bool
}

// PatchCMYK changes the bytes of a CMYK file so that ffmpeg gives its samples as they are stored. It takes a JPEG for luma, chroma and
// alpha, and a TIFF for RGBA or, with [Metadata.ExtraSamples], for a grey picture five times as wide.
func (meta Metadata) PatchCMYK(file []byte) {
	for at, other := range meta.cmyk.patches {
		copy(file[min(at, int64(len(file))):], other)
	}
}

// JPEGToCMYK turns the four whole planes of a patched JPEG into four inks to a pixel.
func (meta Metadata) JPEGToCMYK(planes []byte) []byte {
	inks, area := make([]byte, 0, len(planes)), len(planes)/4
	for i := range area {
		c, m, y, k := planes[i], planes[area+i], planes[2*area+i], planes[3*area+i]
		if meta.cmyk.ycck {
			c, m, y = color.YCbCrToRGB(c, m, y)
			k = ^k
		} else if meta.cmyk.inverted {
			c, m, y, k = ^c, ^m, ^y, ^k
		}
		inks = append(inks, c, m, y, k)
	}
	return inks
}

// TIFFToCMYK turns the greys of a patched TIFF, in place, into four inks and alpha to a pixel.
func (meta Metadata) TIFFToCMYK(greys []byte, width int) []byte {
	for i := 0; meta.cmyk.differenced && i < len(greys); i++ {
		if i%(cmykaSamples*width) >= cmykaSamples {
			greys[i] += greys[i-cmykaSamples]
		}
	}
	return greys
}

const cmykaSamples = 5
