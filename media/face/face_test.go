package face

import (
	"image"
	"math"
	"slices"
	"testing"

	"caskfilm/e2e/testmedia"
	"caskfilm/media/colourspace"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

func drawn(width, height int, faces ...testmedia.Face) *raster.Frame {
	footage := testmedia.FaceFootage{Width: width, Height: height, Faces: func(int) []testmedia.Face { return faces }}
	return raster.NewWorkspace(colourspace.Rec709).FromOpaqueImage(footage.Draw(0)).Retained()
}

// shows reports whether a detection is within a tenth of a drawn face's size of it.
func shows(found Detection, face testmedia.Face, size image.Point) bool {
	centre, side := raster.Point{X: face.X, Y: face.Y}.Mul(raster.PointOf(size)), face.Size*float64(size.Y)
	return found.Centre.Sub(centre).Length() < side/10 && math.Abs(found.Size-side) < side/10
}

func TestFacesOfEverySizeAreFoundOnce(t *testing.T) {
	detector := NewDetector()
	for name, c := range map[string]struct {
		width, height int
		faces         []testmedia.Face
	}{
		"nobody":             {width: 160, height: 90},
		"filling a tall one": {width: 90, height: 160, faces: []testmedia.Face{{X: 0.5, Y: 0.5, Size: 0.5}}},
		"on a seam of tiles": {width: 640, height: 180, faces: []testmedia.Face{{X: 0.5, Y: 0.4, Size: 0.1}, {X: 0.2, Y: 0.5, Size: 0.5}}},
	} {
		frame := drawn(c.width, c.height, c.faces...)
		found := detector.Find(frame, frame.Size().X)
		if len(found) != len(c.faces) {
			t.Errorf("%s: found %+v", name, found)
		}
		for _, face := range c.faces {
			if !slices.ContainsFunc(found, func(d Detection) bool { return shows(d, face, frame.Size()) }) {
				t.Errorf("%s: %+v is not among %+v", name, face, found)
			}
		}
	}
}

func TestATiltedFaceIsFoundWithItsRoll(t *testing.T) {
	layer := raster.FullLayer(drawn(128, 128, testmedia.Face{X: 0.5, Y: 0.5, Size: 0.3}))
	layer.Move(raster.ScaleRotate(raster.Point{X: 64, Y: 64}, raster.Point{X: 1, Y: 1}, 60))
	found := NewDetector().Find(layer.Flatten(layer.Frame.Bounds()), 128)
	if len(found) != 1 || math.Abs(found[0].Roll-60) > 10 {
		t.Errorf("found %+v", found)
	}
}

func TestASecondLookFindsAFaceInDeepShadeWhereItIs(t *testing.T) {
	face := testmedia.Face{X: 0.5, Y: 0.5, Size: 0.3}
	picture := testmedia.FaceFootage{Width: 128, Height: 128, Faces: func(int) []testmedia.Face { return []testmedia.Face{face} }}.Draw(0)
	for i, level := range picture.Pix {
		if i%4 < 3 {
			picture.Pix[i] = level / 16
		}
	}
	layer := raster.FullLayer(raster.NewWorkspace(colourspace.Rec709).FromOpaqueImage(picture).Retained())
	layer.Move(raster.ScaleRotate(raster.Point{X: 64, Y: 64}, raster.Point{X: 1, Y: 1}, 15))
	frame, detector := layer.Flatten(layer.Frame.Bounds()), NewDetector()
	expected := Detection{Centre: raster.Point{X: 72, Y: 64}, Size: 38}
	plain, _ := detector.near(frame, expected, tight)
	found, _ := detector.near(frame, expected, second)
	if !shows(found, face, frame.Size()) || math.Abs(found.Roll-15) > 8 || found.Score <= plain.Score {
		t.Errorf("a second look found %+v, and the first %+v", found, plain)
	}
}

func TestAFaceIsFollowedFromItsFirstFrameAndWhileHidden(t *testing.T) {
	const frames, enters, hidden = 12, 1, 8
	place := func(frame int) testmedia.Face {
		return testmedia.Face{X: 0.15 + 0.06*float64(frame), Y: 0.45, Size: 0.3}
	}
	follower := NewFollower(NewDetector(), Quick)
	for frame := range frames {
		picture := drawn(144, 80, place(frame))
		if frame < enters || frame == hidden {
			picture = drawn(144, 80)
		}
		follower.Add(mediatime.Ticks(frame)*Interval, picture)
	}
	faces := follower.Finish()
	if len(faces) != 1 || len(faces[0]) != frames-enters {
		t.Fatalf("followed %+v", faces)
	}
	for i, seen := range faces[0] {
		frame := enters + i
		inPlace := seen.At == mediatime.Ticks(frame)*Interval && shows(seen.Detection, place(frame), image.Pt(144, 80))
		if !inPlace || (seen.Score == 0) != (frame == hidden) {
			t.Errorf("frame %d has %+v", frame, seen)
		}
	}
}

func TestAFaceThatLeavesDoesNotTakeItsNeighbours(t *testing.T) {
	pair := []testmedia.Face{{X: 0.38, Y: 0.45, Size: 0.3}, {X: 0.62, Y: 0.45, Size: 0.3}}
	for stays := range pair {
		follower := NewFollower(NewDetector(), Quick)
		for frame := range 8 {
			picture := drawn(144, 80, pair[stays])
			if frame < 5 {
				picture = drawn(144, 80, pair...)
			}
			follower.Add(mediatime.Ticks(frame)*Interval, picture)
		}
		faces := follower.Finish()
		if len(faces) != 2 {
			t.Fatalf("followed %+v", faces)
		}
		for _, seen := range faces {
			if !seen[0].Same(seen[len(seen)-1].Detection) {
				t.Errorf("a face went %+v", seen)
			}
		}
	}
}

func BenchmarkFindInAFrame(b *testing.B) {
	detector, frame := NewDetector(), drawn(FrameSide, 432, testmedia.Face{X: 0.5, Y: 0.4, Size: 0.3})
	for b.Loop() {
		detector.Find(frame, FrameSide)
	}
}
