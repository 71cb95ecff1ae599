package opticalflow

import (
	"hash/crc32"
	"image"
	"math"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
)

// texture is smooth noise in whole numbers, and so the same on every machine. It is from 0 to 127.
func texture(x, y, seed int) int {
	const side = 6
	node := func(i, j int) int {
		hash := uint32(i*7919+j*104729+seed*1299709) * 2654435761
		return int((hash ^ hash>>15) * 2246822519 >> 25)
	}
	x, y = x+6000, y+6000
	i, j, across, down := x/side, y/side, x%side, y%side
	upper := node(i, j)*(side-across) + node(i+1, j)*across
	lower := node(i, j+1)*(side-across) + node(i+1, j+1)*across
	return (upper*(side-down) + lower*down) / (side * side)
}

// crossing is a light card that moves one way over a dark ground which moves another.
func crossing(time, seed int) func(x, y int) int {
	return func(x, y int) int {
		if at := image.Pt(x-3*time, y-time); at.In(image.Rect(40, 20, 90, 60)) {
			return 100 + texture(at.X, at.Y, seed+1)
		}
		return 20 + texture(x+time, y, seed)
	}
}

func draw(work *raster.Workspace, size image.Point, colour byte, luma func(x, y int) int) *raster.Frame {
	raw := raster.RawFormat{Size: size, Depth: 8, Space: colourspace.Rec709}
	data := make([]byte, raw.Bytes())
	for i := range data {
		if data[i] = colour; i < size.X*size.Y {
			data[i] = byte(luma(i%size.X, i/size.X))
		}
	}
	return work.Unpack(data, raw)
}

func between(follow bool, from, to *raster.Frame, part float64) *raster.Frame {
	in := Interpolator{Follow: follow}
	in.Compare(from, to)
	return in.Frame(from, to, part)
}

func squaredError(a, b *raster.Frame) (sum float64) {
	for y := range a.Size().Y {
		for x, sample := range a.Luma().Row(y) {
			sum += math.Pow(float64(sample-b.Luma().Row(y)[x]), 2)
		}
	}
	return sum
}

var small = image.Pt(160, 90)

func TestFlowIsFarNearerTheTrueFrameThanBlend(t *testing.T) {
	work := raster.NewWorkspace(colourspace.Rec709)
	at := func(time int) *raster.Frame { return draw(work, small, 128, crossing(time, 1)) }
	for time := 1; time < 4; time++ {
		part := float64(time) / 4
		blend, flow := between(false, at(0), at(4), part), between(true, at(0), at(4), part)
		if gain := 10 * math.Log10(squaredError(blend, at(time))/squaredError(flow, at(time))); gain < 6 {
			t.Errorf("%v of the way, flow is only %.1f dB nearer", part, gain)
		}
	}
}

func TestASmallFastThingIsMovedWholeAndLeavesNoTrail(t *testing.T) {
	work := raster.NewWorkspace(colourspace.Rec709)
	for _, speed := range []int{3, 10, 16} {
		at := func(time int) *raster.Frame {
			return draw(work, small, 128, func(x, y int) int {
				if at := image.Pt(x-speed*time, y); at.In(image.Rect(30, 30, 54, 54)) {
					return 100 + texture(at.X, at.Y, 2)
				}
				return 20 + texture(x, y, 1)
			})
		}
		blend, flow := between(false, at(0), at(2), 0.5), between(true, at(0), at(2), 0.5)
		if gain := 10 * math.Log10(squaredError(blend, at(1))/squaredError(flow, at(1))); gain < 5 {
			t.Errorf("at %d pixels a frame, flow is only %.1f dB nearer", speed, gain)
		}
	}
}

func TestAJumpIsToldFromMotion(t *testing.T) {
	work := raster.NewWorkspace(colourspace.Rec709)
	for times, want := range map[[4]int]bool{
		{0, 0, 2, 2}: true, {0, 2, 4, 6}: false, {0, 0, 2, 4}: false, {0, 1, 4, 5}: false, {0, 0, 0, 0}: false,
	} {
		var frames [4]*raster.Frame
		for i, time := range times {
			frames[i] = draw(work, small, 128, crossing(time, 1))
		}
		if IsJump(frames) != want {
			t.Errorf("the frames at %v have a jump: %t", times, !want)
		}
	}
}

func TestEveryMachineMakesTheSameFrame(t *testing.T) {
	work := raster.NewWorkspace(colourspace.Rec709)
	raw := raster.RawFormat{Size: small, Depth: 10, Space: colourspace.Rec709}
	data := make([]byte, raw.Bytes())
	between(true, draw(work, small, 120, crossing(0, 1)), draw(work, small, 122, crossing(3, 1)), 0.3).Pack(data, raw)
	if sum := crc32.ChecksumIEEE(data); sum != 0x53d1de02 {
		t.Errorf("the frame's checksum is %#x; if it was meant to change, raise picture.Version", sum)
	}
}

func TestNothingIsMixedAcrossACut(t *testing.T) {
	work := raster.NewWorkspace(colourspace.Rec709)
	flat := func(level int) func(x, y int) int { return func(int, int) int { return level } }
	for name, shots := range map[string][2]*raster.Frame{
		"alike in tone":    {draw(work, small, 128, crossing(0, 1)), draw(work, small, 128, crossing(0, 5))},
		"to black":         {draw(work, small, 128, crossing(0, 1)), draw(work, small, 128, flat(16))},
		"between greys":    {draw(work, small, 128, flat(60)), draw(work, small, 128, flat(90))},
		"in colour, alone": {draw(work, small, 100, flat(90)), draw(work, small, 140, flat(90))},
	} {
		for _, follow := range []bool{false, true} {
			if between(follow, shots[0], shots[1], 0.9) != shots[0] {
				t.Errorf("%s: the shots were mixed", name)
			}
		}
	}
}

func TestAStillPictureOfAnySizeIsLeftAsItIs(t *testing.T) {
	work := raster.NewWorkspace(colourspace.Rec709)
	for _, size := range []image.Point{{2, 2}, {4, 700}, {1400, 8}, {34, 18}, {10, 1302}} {
		still := draw(work, size, 128, crossing(0, 1))
		if squaredError(between(true, still, still, 0.4), still) != 0 {
			t.Errorf("at %v it changed", size)
		}
	}
}

func BenchmarkFlowAt1080p(b *testing.B) {
	work, size := raster.NewWorkspace(colourspace.Rec709), image.Pt(1920, 1080)
	at := func(time int) *raster.Frame {
		return draw(work, size, 128, func(x, y int) int { return crossing(time, 1)(x/4, y/4) }).Kept()
	}
	from, to := at(0), at(2)
	for b.Loop() {
		work.Reset()
		between(true, from, to, 0.5)
	}
}
