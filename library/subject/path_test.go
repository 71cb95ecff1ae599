package subject

import (
	"math"
	"testing"

	"caskfilm/library/faces"
	"caskfilm/media/anim"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

const second = mediatime.Second

var (
	tall  = framing.Window{Axis: framing.Horizontal, Size: 81.0 / 256}
	whole = mediatime.Span(0, 20*second)
)

func seated(x, height float64, from, to mediatime.Ticks) faces.Track {
	size := raster.Point{X: height * 9 / 16, Y: height}
	box := raster.RectAt(raster.Point{X: x, Y: 0.4}.Sub(size.Times(0.5)), size)
	return faces.Track{
		Span: mediatime.Range{Start: from, End: to}, Confidence: 1,
		Sightings: []faces.Sighting{{At: from, Box: box, Score: 1}, {At: to - 1, Box: box, Score: 1}},
	}
}

func studyOf(tracks ...faces.Track) Study {
	study := Study{Span: whole, Frame: second / 30}
	study.People = study.peopleOf(tracks)
	return study
}

func TestTheFrameDoesNotDither(t *testing.T) {
	for name, c := range map[string]struct {
		study Study
		want  float64
	}{
		"the larger of two": {studyOf(seated(0.25, 0.18, 0, whole.End), seated(0.75, 0.2, 0, whole.End)), 0.75},
		"two who fit in":    {studyOf(seated(0.6, 0.15, 0, whole.End), seated(0.76, 0.15, 0, whole.End)), 0.68},
		"a large passer-by": {studyOf(seated(0.25, 0.2, 0, whole.End), seated(0.75, 0.4, 8*second, 10*second)), 0.25},
		"one who looks away": {
			studyOf(seated(0.25, 0.2, 0, 8*second), seated(0.75, 0.17, 0, whole.End), seated(0.25, 0.2, 12*second, whole.End)), 0.25,
		},
		"a glimpse": {studyOf(seated(0.8, 0.2, 5*second, 5*second+second/5)), 0.5},
	} {
		if path := c.study.Path(tall, []mediatime.Range{whole}); len(path) != 1 || math.Abs(path[0].Value-c.want) > 0.01 {
			t.Errorf("%s: the path is %v, want %v throughout", name, path, c.want)
		}
	}
}

func TestTheFrameCutsToWhoeverTakesOverTheTalk(t *testing.T) {
	study := studyOf(seated(0.25, 0.2, 0, whole.End), seated(0.75, 0.2, 0, whole.End))
	// The second says a word at 4 s, and has the floor from 10 s.
	for i, at := range []mediatime.Ticks{0, 4 * second, 5 * second, 10 * second} {
		study.People[0].Speaking = append(study.People[0].Speaking, anim.Key{Time: at, Value: float64(1 - i%2), Easing: anim.Hold})
		study.People[1].Speaking = append(study.People[1].Speaking, anim.Key{Time: at, Value: float64(i % 2), Easing: anim.Hold})
	}
	path := study.Path(tall, []mediatime.Range{whole})
	if len(path) != 2 || path[0].Easing != anim.Hold || path[1].Time != 10*second || path[0].Value > 0.26 || path[1].Value < 0.74 {
		t.Errorf("the path is %v", path)
	}
}

// texture is a picture with detail everywhere, moved to the left by some pixels.
func texture(side, moved int) plane {
	p := plane{side: side}
	for i := range side * side {
		x, y := float64(i%side+moved), float64(i/side)
		p.levels = append(p.levels, float32(128+40*math.Sin(x/4)+40*math.Cos(y/5+x/9)))
	}
	return p
}

func (p plane) darkened(left, top, side int) plane {
	for i := range side * side {
		p.levels[(top+i/side)*p.side+left+i%side] = 10
	}
	return p
}

func TestMotionLeavesOutTheCamera(t *testing.T) {
	if moved := motionBetween(texture(96, 0), texture(96, 3))[framing.Horizontal].total(); moved > 0 {
		t.Errorf("%v of a pan moves", moved)
	}
	motion := motionBetween(texture(96, 0), texture(96, 3).darkened(70, 40, 10))[framing.Horizontal]
	if centre := dwell([]view{motion.through(tall)}, tall)[0]; math.Abs(centre-75.0/96) > 0.02 {
		t.Errorf("the motion is at %v", centre)
	}
}

func TestLipsMoveApartFromTheHead(t *testing.T) {
	const side = patchFace + 2*patchMargin
	turning, talking := lipMovement(texture(side, 0), texture(side, 2)), lipMovement(texture(side, 0), texture(side, 2).darkened(18, 26, 4))
	if turning > 0.3 || talking < 3 {
		t.Errorf("a head that moves gives %v, and a mouth that opens %v", turning, talking)
	}
}

func TestADissolveIsToldFromAMoveACutAndAFade(t *testing.T) {
	mixed := func(a, b plane) plane {
		for i := range a.levels {
			a.levels[i] = (a.levels[i] + b.levels[i]) / 2
		}
		return a
	}
	shot, black := func(moved int) plane { return texture(96, moved) }, texture(96, 0).darkened(0, 0, 96)
	if dissolving(shot(0), mixed(shot(0), shot(40)), shot(40)) == 0 {
		t.Error("a dissolve was missed")
	}
	for name, frames := range map[string][3]plane{
		"a slight move": {shot(0), shot(1), shot(2)}, "a pan": {shot(0), shot(20), shot(40)},
		"a cut": {shot(0), shot(0), shot(40)}, "a fade": {shot(0), mixed(shot(0), black), black},
	} {
		if dissolving(frames[0], frames[1], frames[2]) > 0 {
			t.Errorf("%s was taken for a dissolve", name)
		}
	}
}

func TestTheFrameMovesUnderADissolve(t *testing.T) {
	const middle = 18 * second
	study := studyOf()
	for at := whole.Start; at < whole.End; at += activityInterval {
		frame := Activity{At: at}
		frame.Contrast[framing.Horizontal][30-4*min(at/middle, 1)] = 1
		if at == middle {
			frame.Dissolving = 1
		}
		study.Activity = append(study.Activity, frame)
	}
	path := study.Path(tall, []mediatime.Range{whole})
	moves := path.Changes()
	if len(moves) != 1 || moves[0] != mediatime.Span(middle-second/2, second) || math.Abs(path.At(whole.End)-26.5/strips) > 0.01 {
		t.Errorf("the path is %v", path)
	}
}
