package testmedia

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
)

// Face is a drawn head and shoulders that a face detector takes for a person's.
type Face struct {
	// X and Y are the middle of the face, in fractions of the picture.
	// Size is from the brows to the chin, as a fraction of the picture's height.
	X, Y, Size float64
}

// FaceFootage describes a silent file of drawn faces. The defaults are 320x180, and it has 30 fps.
type FaceFootage struct {
	// Frames is 1 for a still, such as a PNG.
	Frames        int
	Width, Height int
	// Faces says what each frame shows.
	Faces func(frame int) []Face
	// Cuts are the frames at which the backdrop changes.
	Cuts []int
	// Options follow the default encoding of a video, and so override it.
	Options string
}

// Make writes the footage to a file.
func (f FaceFootage) Make(path string) error {
	var frames []byte
	for frame := range f.Frames {
		frames = append(frames, f.Draw(frame).Pix...)
	}
	args := strings.Fields(fmt.Sprintf("-f rawvideo -pix_fmt rgba -s %dx%d -r 30 -i -", f.size().X, f.size().Y))
	if f.Frames > 1 {
		args = append(args, strings.Fields("-vf scale=out_color_matrix=bt709 "+Encoding)...)
	}
	_, err := run(frames, "ffmpeg", append(append(args, strings.Fields(f.Options)...), "-y", "file:"+path)...)
	return err
}

func (f FaceFootage) size() image.Point { return image.Pt(cmp.Or(f.Width, 320), cmp.Or(f.Height, 180)) }

var backdrops = []color.RGBA{{R: 110, G: 135, B: 160, A: 255}, {R: 170, G: 180, B: 130, A: 255}, {R: 70, G: 90, B: 80, A: 255}}

// Draw returns one frame.
func (f FaceFootage) Draw(frame int) *image.RGBA {
	shot := 0
	for _, cut := range f.Cuts {
		if cut <= frame {
			shot++
		}
	}
	picture, backdrop := image.NewRGBA(image.Rectangle{Max: f.size()}), backdrops[shot%len(backdrops)]
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{backdrop.R, backdrop.G, backdrop.B, backdrop.A})
	}
	for _, face := range f.Faces(frame) {
		for _, part := range portrait {
			part.paint(picture, face)
			if part.x != 0 {
				part.x = -part.x
				part.paint(picture, face)
			}
		}
	}
	return picture
}

// dab is an ellipse of paint, in sizes of a face from its middle. Its edge fades over a part of its radius.
type dab struct {
	x, y, radiusX, radiusY, fade float64
	// colour is 0xRRGGBBAA.
	colour uint32
}

// portrait is painted in order. What is off the middle is painted on both sides.
var portrait = []dab{
	{y: 1.3, radiusX: 1, radiusY: 0.65, fade: 0.03, colour: 0x303850ff},                 // shoulders
	{y: 0.5, radiusX: 0.24, radiusY: 0.32, fade: 0.1, colour: 0xa87458ff},               // neck
	{y: -0.35, radiusX: 0.53, radiusY: 0.55, fade: 0.08, colour: 0x302018ff},            // hair
	{x: 0.46, y: -0.1, radiusX: 0.07, radiusY: 0.14, fade: 0.2, colour: 0xb88060ff},     // ears
	{y: -0.08, radiusX: 0.44, radiusY: 0.6, fade: 0.05, colour: 0xbc8868ff},             // head
	{y: -0.1, radiusX: 0.42, radiusY: 0.56, fade: 0.7, colour: 0xe4b494ff},              // light on it
	{x: 0.19, y: -0.23, radiusX: 0.19, radiusY: 0.12, fade: 1, colour: 0x805040c0},      // eye sockets
	{x: 0.2, y: -0.33, radiusX: 0.14, radiusY: 0.03, fade: 0.6, colour: 0x382418ff},     // brows
	{x: 0.19, y: -0.22, radiusX: 0.1, radiusY: 0.048, fade: 0.3, colour: 0x402820ff},    // lashes
	{x: 0.19, y: -0.21, radiusX: 0.085, radiusY: 0.033, fade: 0.3, colour: 0xe0d8d0ff},  // whites
	{x: 0.19, y: -0.215, radiusX: 0.045, radiusY: 0.045, fade: 0.3, colour: 0x281810ff}, // irises
	{x: 0.09, y: -0.04, radiusX: 0.06, radiusY: 0.17, fade: 1, colour: 0x98604870},      // sides of the nose
	{y: 0.07, radiusX: 0.14, radiusY: 0.05, fade: 0.9, colour: 0x885038d0},              // shade under it
	{x: 0.055, y: 0.06, radiusX: 0.035, radiusY: 0.02, fade: 0.6, colour: 0x482418ff},   // nostrils
	{y: 0.24, radiusX: 0.18, radiusY: 0.06, fade: 0.4, colour: 0xb05850ff},              // lips
	{y: 0.235, radiusX: 0.18, radiusY: 0.016, fade: 0.6, colour: 0x502020ff},            // mouth
	{y: 0.34, radiusX: 0.14, radiusY: 0.04, fade: 1, colour: 0x90604880},                // shade under it
}

func (d dab) paint(picture *image.RGBA, face Face) {
	width, height := float64(picture.Rect.Dx()), float64(picture.Rect.Dy())
	size := face.Size * height
	centreX, centreY, radiusX, radiusY := face.X*width+d.x*size, face.Y*height+d.y*size, d.radiusX*size, d.radiusY*size
	area := image.Rect(int(centreX-radiusX), int(centreY-radiusY), int(centreX+radiusX)+1, int(centreY+radiusY)+1).Intersect(picture.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			across, down := (float64(x)+0.5-centreX)/radiusX, (float64(y)+0.5-centreY)/radiusY
			cover := min(max((1-math.Sqrt(across*across+down*down))/d.fade, 0), 1) * float64(byte(d.colour)) / 255
			pixel := picture.Pix[picture.PixOffset(x, y):][:3]
			for i, under := range pixel {
				pixel[i] = byte(float64(under) + cover*(float64(byte(d.colour>>(24-8*i)))-float64(under)) + 0.5)
			}
		}
	}
}
