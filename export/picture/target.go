package picture

import "caskfilm/library"

// PixelFormat is a layout of samples, by ffmpeg's name for it.
type PixelFormat string

const (
	YUV420     PixelFormat = "yuv420p"
	YUV420Deep PixelFormat = "yuv420p10le"
	YUV422     PixelFormat = "yuv422p"
	YUV422Deep PixelFormat = "yuv422p10le"
)

// Target is how finished frames are handed to an encoder. Recipes say what is seen, and are the same for every target.
type Target struct {
	PixelFormat PixelFormat    `json:"pixel_format"`
	Colour      library.Colour `json:"colour"`
	// Orientation is what a player will do to the frames, so they are handed over with that undone.
	Orientation library.Orientation `json:"orientation,omitzero"`
}

// Delivery is what every player takes: upright 8-bit 4:2:0 in limited-range BT.709.
var Delivery = Target{PixelFormat: YUV420, Colour: library.Delivery}
