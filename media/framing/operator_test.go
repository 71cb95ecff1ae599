package framing_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"caskfilm/media/anim"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

const step = mediatime.Second / 10

// tall is 9:16 out of 16:9.
var tall = framing.Window{Axis: framing.Horizontal, Size: 81.0 / 256}

func faceAt(x, y float64) framing.Face {
	box := raster.RectAt(raster.Point{X: x - 0.05, Y: y - 0.09}, raster.Point{X: 0.1, Y: 0.18})
	return framing.Face{Box: box, Head: box.SubRect(raster.Rect{Min: raster.Point{X: -0.2, Y: -0.55}, Max: raster.Point{X: 1.2, Y: 1.1}})}
}

// shotOf has a face that moves as told, seen by a detector that is a little unsteady.
func shotOf(start, seconds float64, x func(second float64) float64) framing.Shot {
	noise := rand.New(rand.NewPCG(1, 2))
	shot := framing.Shot{Clock: mediatime.Clock{At: mediatime.Ticks(start * float64(mediatime.Second)), Step: step}}
	for i := range int(seconds * 10) {
		shot.Targets = append(shot.Targets, tall.OnFace(faceAt(x(float64(i)/10)+0.003*noise.NormFloat64(), 0.4)))
	}
	return shot
}

func walk(from, to, start, end float64) func(float64) float64 {
	return func(second float64) float64 { return from + (to-from)*min(max((second-start)/(end-start), 0), 1) }
}

func TestASwayingSpeakerGetsAStillFrame(t *testing.T) {
	path := framing.Path([]framing.Shot{shotOf(0, 60, func(s float64) float64 { return 0.7 + 0.04*math.Sin(1.3*s) })}, tall.Size)
	if len(path) != 1 || math.Abs(path[0].Value-0.7) > 0.01 {
		t.Errorf("the path is %v", path)
	}
}

func TestMovesAreSmoothAndKeepTheFaceInFrame(t *testing.T) {
	for name, c := range map[string]struct {
		x func(float64) float64
		// still is the least share of the frames in which the crop stands, and push the most that it accelerates by, in pictures a second².
		still, push float64
	}{
		"a step aside": {walk(0.3, 0.45, 9, 10), 0.85, 0.6},
		"a stroll":     {walk(0.2, 0.8, 4, 16), 0.3, 0.3},
		"a walk":       {walk(0.2, 0.8, 8, 12), 0.65, 0.6},
		"a dash":       {walk(0.15, 0.85, 9, 10.2), 0.8, 2.5},
		"pacing":       {func(s float64) float64 { return 0.5 + 0.3*math.Sin(s*0.8) }, 0, 0.8},
		"to the edge":  {walk(0.5, 0.06, 5, 9), 0.7, 0.6},
	} {
		path := framing.Path([]framing.Shot{shotOf(0, 20, c.x)}, tall.Size)
		var still, push float64
		for i := range mediatime.Ticks(200) {
			at := i * step
			if off := math.Abs(path.At(at) - c.x(at.Over(mediatime.Second))); off > tall.Size/2-0.05 {
				t.Errorf("%s: at %s the face is cut off, %.3f from the middle", name, at, off)
			}
			if path.At(at) == path.At(at+step) {
				still += 1.0 / 200
			}
			if i > 1 && i < 197 {
				push = max(push, math.Abs(path.At(at-2*step)-2*path.At(at)+path.At(at+2*step))/0.04)
			}
		}
		t.Logf("%s: %d keys, still %.2f, push %.2f", name, len(path), still, push)
		if still < c.still || push > c.push {
			t.Errorf("%s: still for %.2f of the time, with an acceleration of %.2f: %v", name, still, push, path)
		}
	}
}

func TestAPanDoesNotRunAheadOfItsSubject(t *testing.T) {
	x := walk(0.2, 0.75, 1, 2.5)
	path := framing.Path([]framing.Shot{shotOf(0, 3, x)}, tall.Size)
	for at := range mediatime.Ticks(30) {
		if off := math.Abs(path.At(at*step) - x(float64(at)/10)); off > 0.065 {
			t.Errorf("at %s the face is %.3f from the middle", at*step, off)
		}
	}
}

func TestThePathJumpsAtACut(t *testing.T) {
	path := framing.Path([]framing.Shot{shotOf(0, 3, walk(0.25, 0.25, 0, 1)), shotOf(3.04, 3, walk(0.75, 0.75, 0, 1))}, tall.Size)
	cut := path[len(path)-1].Time
	if len(path) != 2 || math.Abs(path.At(cut-1)-0.25) > 0.01 || math.Abs(path.At(cut)-0.75) > 0.01 || cut != 304*step/10 {
		t.Errorf("the path is %v", path)
	}
}

func TestThePathDoesNotTwitchAtAJumpCut(t *testing.T) {
	path := framing.Path([]framing.Shot{shotOf(0, 3, walk(0.25, 0.25, 0, 1)), shotOf(3, 3, walk(0.257, 0.257, 0, 1))}, tall.Size)
	if len(path) != 1 {
		t.Errorf("the path is %v", path)
	}
}

func TestAMoveIsHiddenInWhatWasCutOut(t *testing.T) {
	shot := shotOf(0, 12, walk(0.3, 0.6, 5, 6))
	for i := 49; i < 62; i++ {
		shot.Targets[i].Unused = true
	}
	path := framing.Path([]framing.Shot{shot}, tall.Size)
	if path.At(0) != path.At(48*step) || path.At(62*step) != path.At(119*step) {
		t.Errorf("the path is %v", path)
	}
}

func TestAnyTargetsGiveAPathWithinThePicture(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		shot, window := framing.Shot{Clock: mediatime.Clock{Step: step}}, framing.Window{Size: 0.1 + 0.89*random.Float64()}
		var target framing.Target
		for range 1 + random.IntN(40) {
			if random.IntN(4) == 0 {
				target = []framing.Target{{}, window.OnArea(random.Float64()), window.OnFace(faceAt(random.Float64(), 0.4))}[random.IntN(3)]
				target.Unused = random.IntN(3) == 0
			}
			shot.Targets = append(shot.Targets, target)
		}
		path := framing.Path([]framing.Shot{shot}, window.Size)
		for i, key := range path {
			if !(math.Abs(key.Value-0.5) <= (1-window.Size)/2+1e-4) || i > 0 && key.Time <= path[i-1].Time {
				t.Fatalf("%+v gave %v", shot, path)
			}
		}
		if _, found := anim.Find(path, 0); !found {
			t.Fatalf("%+v gave %v, which has no key at its start", shot, path)
		}
	}
}

func TestAHeadHasRoomAboveIt(t *testing.T) {
	wide, face := framing.Window{Axis: framing.Vertical, Size: 0.4}, faceAt(0.5, 0.3)
	if top := wide.OnFace(face).Centre - wide.Size/2; top > face.Head.Min.Y || top+wide.Size < face.Box.Max.Y {
		t.Errorf("a crop from %.2f cuts %v", top, face)
	}
	if aim := framing.PunchIn(face, 2); aim.X != 0.5 || aim.Y-0.25 > face.Head.Min.Y || aim.Y+0.25 < face.Box.Max.Y {
		t.Errorf("a punch-in on %v cuts %v", aim, face)
	}
}

func TestTextGoesUnderAFaceUnlessThatPlaceIsTaken(t *testing.T) {
	face := faceAt(0.5, 0.5)
	title := raster.Rect{Min: raster.Point{X: 0.2, Y: 0.45}, Max: raster.Point{X: 0.8, Y: 0.55}}
	obstacles := framing.Obstacles{Faces: [][]framing.Face{{face}, nil}}
	if shift, _ := obstacles.BestShift(title, raster.Unit); title.Min.Y+shift < face.Box.Max.Y || shift > 0.2 {
		t.Errorf("it moves by %v", shift)
	}
	obstacles.Text = []raster.Rect{{Min: raster.Point{Y: 0.65}, Max: raster.Point{X: 1, Y: 1}}}
	if shift, _ := obstacles.BestShift(title, raster.Unit); title.Max.Y+shift > face.Box.Min.Y {
		t.Errorf("with captions below, it moves by %v", shift)
	}
}
