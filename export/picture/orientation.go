package picture

import (
	"image"

	"caskfilm/library"
	"caskfilm/media/ffmpeg"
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

// orientFilters returns the filter that applies an orientation in one pass, or two for a half turn.
func orientFilters(o library.Orientation) []ffmpeg.Filter {
	switch o {
	case library.Orientation{}:
		return nil
	case library.Orientation{FlipX: true}:
		return []ffmpeg.Filter{"hflip"}
	case library.Orientation{FlipY: true}:
		return []ffmpeg.Filter{"vflip"}
	case library.Orientation{FlipX: true, FlipY: true}:
		return []ffmpeg.Filter{"hflip", "vflip"}
	case library.Orientation{Transposed: true}:
		return []ffmpeg.Filter{"transpose=cclock_flip"}
	case library.Orientation{Transposed: true, FlipX: true}:
		return []ffmpeg.Filter{"transpose=clock"}
	case library.Orientation{Transposed: true, FlipY: true}:
		return []ffmpeg.Filter{"transpose=cclock"}
	}
	return []ffmpeg.Filter{"transpose=clock_flip"}
}
