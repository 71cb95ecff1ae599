package tracking

import (
	"math"
	"slices"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/library/faces"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

var hd = raster.Point{X: 1920, Y: 1080}

// hides reports whether one of some redactions covers a box at a time.
func hides(stack effect.Stack, box raster.Rect, at mediatime.Ticks) bool {
	picture := raster.Rect{Max: hd}
	return slices.ContainsFunc(stack, func(m effect.Modifier) bool {
		hidden := picture.SubRect(m.Box(at)).Outset(m.At("padding", at) * hd.MinSide())
		return m.ActsAt(at) && !m.Box(at).Empty() && hidden.Intersect(picture.SubRect(box)) == picture.SubRect(box)
	})
}

func TestALongTrackIsHiddenWithinTheLimitsOnKeysAndModifiers(t *testing.T) {
	// For ten minutes it darts about, and it is out of the picture for one second in each ten.
	const room = 3
	track := make(Track, 18000)
	for n := range track {
		corner := raster.Point{X: 0.4 + 0.3*math.Sin(float64(n)/17), Y: 0.4 + 0.3*math.Cos(float64(n)/11)}
		track[n] = Sample{Time: rate.Time(int64(n)), Box: raster.RectAt(corner, raster.Point{X: 0.1, Y: 0.1})}
		if n%300 >= 270 {
			track[n].State = Outside
		}
	}
	stack := testkit.Must(Redactions(track.Covers(effect.Always, hd), effect.Modifier{Kind: effect.Redact}, hd, room))(t)
	if len(stack) > room {
		t.Errorf("there are %d redactions", len(stack))
	}
	for _, m := range stack {
		if _, err := m.Flipped(effect.Horizontal); err != nil {
			t.Errorf("a redaction cannot turn with its picture: %v", err)
		}
	}
	for _, sample := range track {
		if hides(stack, sample.Box, sample.Time) != sample.HasBox() {
			t.Fatalf("%+v is not as hidden as it should be", sample)
		}
	}
}

func TestEachFaceIsHiddenBetweenItsSightingsAndWhereItStopped(t *testing.T) {
	const apart, count = mediatime.Second / 5, 100
	headAt := func(x float64) raster.Rect {
		return raster.RectAt(raster.Point{X: x, Y: 0.3}, raster.Point{X: 0.05, Y: 0.1})
	}
	var covers []Cover
	for n := range mediatime.Ticks(count) { // each is seen twice, and is then guessed to go on
		start := n * mediatime.Second / 2
		covers = append(covers, faceCover(faces.Track{Span: mediatime.Span(start, 4*apart), Sightings: []faces.Sighting{
			{At: start + apart, Box: headAt(0.2), Score: 1}, {At: start + 2*apart, Box: headAt(0.25), Score: 1},
			{At: start + 4*apart - 1, Box: headAt(0.35)},
		}}, effect.Always, hd))
	}
	stack := testkit.Must(Redactions(covers, effect.Modifier{Kind: effect.Redact}, hd, 2))(t)
	for _, cover := range covers {
		for after, x := range map[mediatime.Ticks]float64{0: 0.2, apart * 3 / 2: 0.245, 3 * apart: 0.25, 4*apart - 1: 0.25} {
			if !hides(stack, faces.Head(headAt(x)), cover.Span.Start+after) {
				t.Fatalf("the face of %v shows after %v", cover.Span, after)
			}
		}
	}
	if _, err := Redactions(covers, effect.Modifier{Kind: effect.Redact}, hd, 1); err == nil {
		t.Error("two faces at once were given one box")
	}
}
