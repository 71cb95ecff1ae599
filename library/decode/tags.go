package decode

import "caskfilm/library"

// ColourTags are what a file itself says of its colour, in ffmpeg's words. They tell apart spaces that a [library.Colour] takes as one.
type ColourTags struct {
	Primaries, Transfer, Matrix, ChromaLocation string
	// Means is the colour that they were read as, before any correction.
	Means library.Colour
}
