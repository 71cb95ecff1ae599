package picture

import (
	"image"

	"caskfilm/library"
)

// storedSize returns the size of a picture before an orientation makes it upright.
func storedSize(upright image.Point, o library.Orientation) image.Point {
	if o.Transposed {
		return image.Pt(upright.Y, upright.X)
	}
	return upright
}

// storedPart returns where a part of an upright picture lies before an orientation makes it so.
func storedPart(part image.Rectangle, upright image.Point, o library.Orientation) image.Rectangle {
	if o.FlipX {
		part.Min.X, part.Max.X = upright.X-part.Max.X, upright.X-part.Min.X
	}
	if o.FlipY {
		part.Min.Y, part.Max.Y = upright.Y-part.Max.Y, upright.Y-part.Min.Y
	}
	return image.Rectangle{Min: storedSize(part.Min, o), Max: storedSize(part.Max, o)}
}
