// Package rastertest makes and reads frames for the tests and benchmarks of pixel code.
package rastertest

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
)

// Levels is a frame's planes in 10 bits.
type Levels struct {
	Size   image.Point
	Planes [3][]int
}

// Generate returns the levels that a function gives for each pixel. The top left of each square of four sets its colour.
func Generate(size image.Point, paint func(x, y int) [3]int) Levels {
	levels := Levels{Size: size}
	for y := range size.Y {
		for x := range size.X {
			for plane, level := range paint(x, y) {
				if plane == raster.Y || x%2+y%2 == 0 {
					levels.Planes[plane] = append(levels.Planes[plane], level)
				}
			}
		}
	}
	return levels
}

// NoisyPicture returns a picture with smooth colours and noise, which has more colours than most footage has.
func NoisyPicture(size image.Point, seed uint64) Levels {
	random := rand.New(rand.NewPCG(seed, 0))
	return Generate(size, func(x, y int) [3]int {
		across, down := float64(x)/float64(size.X)+float64(seed), float64(y)/float64(size.Y)
		wave := func(a, b, height float64) int {
			return int(height*math.Sin(a*across)*math.Cos(b*down)) + random.IntN(16)
		}
		return [3]int{480 + wave(23, 11, 390), 504 + wave(5, 7, 110), 504 + wave(8, 3, 110)}
	})
}

// Frame reads the levels as a frame in a space.
func (l Levels) Frame(work *raster.Workspace, space colourspace.Space) *raster.Frame {
	var data []byte
	for _, plane := range l.Planes {
		for _, level := range plane {
			data = binary.LittleEndian.AppendUint16(data, uint16(level))
		}
	}
	return work.Unpack(data, raster.RawFormat{Size: l.Size, Depth: 10, Space: space})
}

// LevelsOf returns a frame's levels over black.
func LevelsOf(frame *raster.Frame) Levels {
	raw, levels := raster.RawFormat{Size: frame.Size(), Depth: 10}, Levels{Size: frame.Size()}
	data := make([]byte, raw.Bytes())
	frame.Workspace().Solid(raw.Size, colourspace.RGB{}).Composite(raster.FullLayer(frame)).Pack(data, raw)
	for plane, share := range [3]int{1, 4, 4} {
		for range raw.Size.X * raw.Size.Y / share {
			levels.Planes[plane], data = append(levels.Planes[plane], int(binary.LittleEndian.Uint16(data))), data[2:]
		}
	}
	return levels
}

// At returns a pixel's Y, U and V.
func (l Levels) At(x, y int) [3]int {
	colour := y/2*l.Size.X/2 + x/2
	return [3]int{l.Planes[raster.Y][y*l.Size.X+x], l.Planes[raster.U][colour], l.Planes[raster.V][colour]}
}

// MaxDifference returns the greatest difference from other levels of the same size.
func (l Levels) MaxDifference(other Levels) (worst int) {
	for i, plane := range l.Planes {
		for at, level := range plane {
			worst = max(worst, level-other.Planes[i][at], other.Planes[i][at]-level)
		}
	}
	return worst
}

// YUV returns a colour's levels in a space.
func YUV(colour colourspace.RGB, in colourspace.Space) (levels [3]int) {
	for i, sample := range raster.YUVOf(colour, in) {
		levels[i] = (int(sample) + 8) >> 4
	}
	return levels
}

// Near reports whether two pixels are within some levels of each other.
func Near(a, b [3]int, within int) bool {
	return max(a[0]-b[0], b[0]-a[0], a[1]-b[1], b[1]-a[1], a[2]-b[2], b[2]-a[2]) <= within
}

// Steps is how many frames a benchmark's animation has before it starts again.
const Steps = 16

// Paint makes the frame at a step.
type Paint func(step int) *raster.Frame

// Bench times some ways of painting from two pictures in a space, at 1080p and at 4K.
// Besides the mean, it reports the mean of each step's least processor time, which a busy machine hardly changes.
func Bench(b *testing.B, space colourspace.Space, cases map[string]func(first, second *raster.Frame) Paint) {
	for _, height := range []int{1080, 2160} {
		b.Run(fmt.Sprint(height, "p"), func(b *testing.B) {
			work, size := raster.NewWorkspace(space), image.Pt(height*16/9, height)
			first, second := NoisyPicture(size, 1).Frame(work, space).Retained(), NoisyPicture(size, 2).Frame(work, space).Retained()
			for name, start := range cases {
				b.Run(name, func(b *testing.B) { timeSteps(b, work, start(first, second)) })
			}
		})
	}
}

func timeSteps(b *testing.B, work *raster.Workspace, paint Paint) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	b.ReportAllocs()
	quickest := map[int]time.Duration{}
	for n := 0; b.Loop(); n++ {
		began, step := threadTime(), n%Steps
		work.Reset()
		paint(step).Resolved()
		if took := threadTime() - began; quickest[step] == 0 || took < quickest[step] {
			quickest[step] = took
		}
	}
	var total time.Duration
	for _, took := range quickest {
		total += took
	}
	b.ReportMetric(total.Seconds()*1000/float64(len(quickest)), "cpu-ms/op")
}
