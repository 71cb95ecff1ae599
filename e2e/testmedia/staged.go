package testmedia

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
)

// Staged is footage whose motion is known: a textured wall, filmed by a camera that moves, and textured things in front of it.
type Staged struct {
	Size image.Point
	// Frames come at 30 a second.
	Frames int
	// At describes a frame.
	At func(frame int) Stage
}

// Stage is one frame of [Staged] footage, in its pixels.
type Stage struct {
	// The camera has moved right by X and down by Y, and rolled by so many radians.
	X, Y, Roll float64
	// Wall picks the wall's texture, so a change of it is a cut.
	Wall int
	// Things are drawn in order. They do not move with the wall.
	Things []Thing
}

// Thing is a box over which a texture is stretched.
type Thing struct {
	X, Y, Width, Height float64
	Texture             int
	// Level, unless it is 0, makes it plain instead.
	Level uint8
}

const textureSide = 512

// texture is noise with detail at every size, which repeats at its edges.
var texture = sync.OnceValue(func() []float32 {
	random, levels := rand.New(rand.NewPCG(7, 7)), make([]float32, textureSide*textureSide)
	for cell := 4; cell <= 64; cell *= 2 {
		side := textureSide / cell
		knots := make([]float32, side*side)
		for i := range knots {
			knots[i] = 70 * (random.Float32() - 0.5)
		}
		for i := range levels {
			levels[i] += interpolate(knots, side, float64(i%textureSide)/float64(cell), float64(i/textureSide)/float64(cell))
		}
	}
	return levels
})

// interpolate reads a square whose side is a power of two, and which repeats.
func interpolate(levels []float32, side int, x, y float64) float32 {
	left, top := math.Floor(x), math.Floor(y)
	across, down := float32(x-left), float32(y-top)
	at := func(dx, dy int) float32 { return levels[(int(top)+dy)&(side-1)*side+(int(left)+dx)&(side-1)] }
	return (at(0, 0)*(1-across)+at(1, 0)*across)*(1-down) + (at(0, 1)*(1-across)+at(1, 1)*across)*down
}

// Frame draws one.
func (s Staged) Frame(n int) *image.Gray {
	// A wall is this many texels wide and a thing this many, and each texture is another part of the one.
	const wallTexels, thingTexels, apart = 500, 60, 137
	stage, frame, levels := s.At(n), image.NewGray(image.Rectangle{Max: s.Size}), texture()
	sin, cos := math.Sincos(stage.Roll)
	scale := wallTexels / float64(max(s.Size.X, s.Size.Y))
	for i := range frame.Pix {
		x, y := float64(i%s.Size.X)+0.5, float64(i/s.Size.X)+0.5
		dx, dy := x-float64(s.Size.X)/2, y-float64(s.Size.Y)/2
		u, v, which := scale*(cos*dx-sin*dy+stage.X), scale*(sin*dx+cos*dy+stage.Y), stage.Wall
		var plain uint8
		for _, t := range stage.Things {
			if x >= t.X && x < t.X+t.Width && y >= t.Y && y < t.Y+t.Height {
				u, v, which = thingTexels*(y-t.Y)/t.Height, thingTexels*(x-t.X)/t.Width, t.Texture
				plain = t.Level
			}
		}
		level := 128 + interpolate(levels, textureSide, u+float64(which*apart), v+float64(which*apart))
		frame.Pix[i] = cmp.Or(plain, uint8(min(max(level, 40), 235)))
	}
	return frame
}

// Write encodes the footage. More of ffmpeg's output options may follow.
func (s Staged) Write(path string, options ...string) error {
	var raw []byte
	for n := range s.Frames {
		raw = append(raw, s.Frame(n).Pix...)
	}
	args := strings.Fields(fmt.Sprintf("-y -f rawvideo -pix_fmt gray -r 30 -s %dx%d -i - %s", s.Size.X, s.Size.Y, Encoding))
	_, err := run(raw, "ffmpeg", slices.Concat(args, options, []string{path})...)
	return err
}
