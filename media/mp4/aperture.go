package mp4

import (
	"encoding/binary"
	"image"
	"math"
)

// CleanAperture returns the part of a picture that is to be shown (ISO 14496-12, 12.1.4). It is empty if the entry does not say.
func (e SampleEntry) CleanAperture(size image.Point) image.Rectangle {
	var clap struct{ Width, Height, Across, Down fraction }
	if _, err := binary.Decode(e.Child("clap"), binary.BigEndian, &clap); err != nil {
		return image.Rectangle{}
	}
	kept := image.Pt(int(math.Round(clap.Width.value())), int(math.Round(clap.Height.value())))
	// The offsets are from the picture's centre to the aperture's.
	corner := image.Pt(int(float64(size.X-kept.X)/2+clap.Across.value()), int(float64(size.Y-kept.Y)/2+clap.Down.value()))
	return image.Rectangle{Min: corner, Max: corner.Add(kept)}
}

type fraction struct {
	Num int32
	Den uint32
}

func (f fraction) value() float64 { return float64(f.Num) / float64(max(f.Den, 1)) }
