package film_test

import (
	"cmp"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/fault"
	"caskfilm/media/raster"
)

var stagedSize = image.Pt(192, 108)

const stagedFrames = 24

// stagedFilm starts a film of one clip of some footage.
func stagedFilm(t *testing.T, stage func(n int) testmedia.Stage) *filmtest.Env {
	r := filmtest.New(t)
	if err := (testmedia.Staged{Size: stagedSize, Frames: stagedFrames, At: stage}).Write(r.Path("staged.mp4")); err != nil {
		t.Fatal(err)
	}
	r.Do("project_create", args{"name": "Staged", "width": stagedSize.X, "height": stagedSize.Y, "fps": "30"})
	r.Do("library_import", args{"paths": []string{r.Path("staged.mp4")}})
	r.Do("clip_add", args{"asset_id": "asset_1"})
	return r
}

func exportedFrames(t *testing.T, r *filmtest.Env) []image.Image {
	return testenv.Frames(t, r.Export("film.mp4", args{"overwrite": true, "preset": "lossless"}).Path, stagedSize)
}

// boundsOf holds the pixels that pass a test.
func boundsOf(picture image.Image, test func(red, green uint32) bool) (bounds image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if red, green, _, _ := picture.At(x, y).RGBA(); test(red>>8, green>>8) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func isRed(red, green uint32) bool { return red > green+120 }

// walker crosses the frame and grows, until a cut at frame 20.
func walker(n int) testmedia.Stage {
	if n >= 20 {
		return testmedia.Stage{Wall: 2}
	}
	side := 24 + float64(n)/2
	return testmedia.Stage{Things: []testmedia.Thing{{X: 20 + 5*float64(n), Y: 30 + float64(n), Width: side, Height: side, Texture: 1}}}
}

func walkerBox(n int) raster.Rect {
	thing := walker(n).Things[0]
	return raster.RectAt(raster.Point{X: thing.X, Y: thing.Y}, raster.Point{X: thing.Width, Y: thing.Height})
}

func boxArgs(box raster.Rect) args {
	box = raster.RectToRect(raster.Rect{Max: raster.PointOf(stagedSize)}, raster.Unit).Bounds(box)
	return args{"x": box.Min.X, "y": box.Min.Y, "width": box.Size().X, "height": box.Size().Y}
}

func TestARedactionFollowsItsThingBothWaysAndStopsAtACut(t *testing.T) {
	t.Parallel()
	r := stagedFilm(t, walker)
	params := boxArgs(walkerBox(9))
	params["colour"] = "red"
	redact := args{"asset_id": "asset_1", "kind": "redact", "params": params, "follow_from": 9}
	r.Refuses("modifier_add", redact, fault.OutOfRange, "follow_from")
	redact["follow_from"] = 0.3
	noBox := args{"asset_id": "asset_1", "kind": "redact", "params": args{"style": "blur"}, "follow_from": 0.3}
	r.Refuses("modifier_add", noBox, fault.InvalidArgument, "x is missing")
	r.Refuses("modifier_add", args{"clip_id": "clip_1", "kind": "blur", "follow_from": 0.3}, fault.InvalidArgument, "cannot follow")
	r.Contains(r.JSON("modifier_add", redact), `"lost":[{"in":0.666667,"out":0.8,"why":"past a cut`)
	for n, frame := range exportedFrames(t, r) {
		hidden := raster.RectOf(boundsOf(frame, isRed))
		if n >= 20 && hidden.Empty() {
			continue
		}
		if n >= 20 || hidden.Intersect(walkerBox(n)) != walkerBox(n) || hidden.Intersect(walkerBox(n).Outset(14)) != hidden {
			t.Errorf("frame %d hides %v", n, hidden)
		}
	}
}

func TestAMaskAndACallOutFollowAThingThroughItsClipsMoves(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := stagedFilm(t, walker)
	r.Do("clip_trim", args{"clip_id": "clip_1", "out": 20.0 / 30})
	r.Do("clip_set_speed", args{"clip_id": "clip_1", "reverse": true})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "transform", "params": args{"scale": 0.8, "flip": "horizontal"}})
	moved := raster.ScaleRotate(raster.PointOf(stagedSize).Times(0.5), raster.Point{X: -0.8, Y: 0.8}, 0)
	follows := func(what string, frames []image.Image, test func(red, green uint32) bool) {
		t.Helper()
		for n, frame := range frames[:20] {
			got, want := raster.RectOf(boundsOf(frame, test)), moved.Bounds(walkerBox(19-n))
			if max(got.Min.Sub(want.Min).Length(), got.Max.Sub(want.Max).Length()) > 3 {
				t.Errorf("in frame %d, %s is at %v, not %v", n, what, got, want)
			}
		}
	}
	shown := boxArgs(moved.Bounds(walkerBox(9)))
	callOut := args{"kind": "box", "colour": "red", "line": 0, "radius": 0, "at": 0, "duration": 1, "entrance": "none", "exit": "none"}
	maps.Copy(callOut, shown)
	box := r.Do("shape_add", callOut).ID
	pin := r.Do("modifier_add", args{"clip_id": box, "kind": "transform", "follow_from": 0.3}).ID
	follows("the call-out", exportedFrames(t, r), isRed)

	shown["shape"] = "rectangle"
	mask := r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "mask", "params": shown, "follow_from": 0.3}).ID
	r.Do("modifier_remove", args{"modifier_id": pin})
	r.Do("modifier_add", args{"clip_id": box, "kind": "transform", "pin_to": mask, "follow_from": 0.3})
	follows("the call-out that is pinned to a mask", exportedFrames(t, r), isRed)
	nest := r.Do("clip_nest", args{"clip_id": "clip_1"}).ID
	r.Do("modifier_add", args{"clip_id": nest, "kind": "transform", "params": args{"flip": "horizontal"}})
	moved = raster.ScaleRotate(raster.PointOf(stagedSize).Times(0.5), raster.Point{X: 0.8, Y: 0.8}, 0)
	r.Do("clip_delete", args{"clip_ids": box})
	maps.Copy(callOut, boxArgs(moved.Bounds(walkerBox(9))))
	box = r.Do("shape_add", callOut).ID
	r.Do("modifier_add", args{"clip_id": box, "kind": "transform", "follow_from": 0.3})
	follows("the call-out over a nest", exportedFrames(t, r), isRed)
	r.Do("clip_delete", args{"clip_ids": box})
	follows("the mask", exportedFrames(t, r), func(_, green uint32) bool { return green > 25 })
}

func TestASteadiedClipHoldsStillHoweverItIsCutAndPlayed(t *testing.T) {
	t.Parallel()
	r := stagedFilm(t, func(n int) testmedia.Stage {
		random := rand.New(rand.NewPCG(uint64(n), 1))
		return testmedia.Stage{X: 10*random.Float64() - 5, Y: 10*random.Float64() - 5, Roll: (random.Float64() - 0.5) / 50}
	})
	// On this wall, a move of half a pixel changes the picture by more than the limit.
	holdsStill := func(what string, like image.Image) image.Image {
		t.Helper()
		frames := exportedFrames(t, r)
		like = cmp.Or(like, frames[0])
		for n, frame := range frames {
			if difference := meanDifference(like, frame); difference > 4 {
				t.Fatalf("%s, frame %d differs by %.1f levels", what, n, difference)
			}
		}
		return like
	}
	steadying := r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "stabilise"}).ID
	r.Refuses("modifier_set", args{"modifier_id": steadying, "start": 0.2}, fault.InvalidArgument, "no time range")
	first := holdsStill("as it is", nil)
	if testing.Short() {
		return
	}
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 0.4})
	r.Do("clip_set_speed", args{"clip_id": "clip_2", "speed": 0.5, "reverse": true, "frames": "blend"})
	r.Do("clip_roll", args{"clip_id": "clip_1", "at": 0.6})
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "dissolve", "duration": 0.2})
	r.Do("clip_freeze", args{"clip_id": "clip_2", "at": 1, "duration": 0.1})
	holdsStill("split, trimmed, slowed, reversed, dissolved and frozen", first)
	r.Do("modifier_add", args{"track": "V1", "kind": "transform", "params": args{"scale": 0.7, "rotation": 5}})
	r.Do("modifier_add", args{"track": "V1", "kind": "rounded_corners"})
	holdsStill("moved", nil)
	r.Do("asset_interpret", args{"asset_id": "asset_1", "rotation": 90, "mirrored": true})
	holdsStill("turned", nil)
}

func TestASteadiedClipsZoomCanCutOffAFace(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	footage := testmedia.FaceFootage{
		Frames: 30, Width: 320, Height: 212, Options: "-vf noise=alls=20,crop=320:180:0:16+16*sin(n/2)",
		Faces: func(int) []testmedia.Face { return []testmedia.Face{{X: 0.1, Y: 0.5, Size: 0.2}} },
	}
	if err := footage.Make(r.Path("shaken.mp4")); err != nil {
		t.Fatal(err)
	}
	r.Do("project_create", args{"name": "Shaken", "width": 320, "height": 180, "fps": "30"})
	r.Do("library_import", args{"paths": []string{r.Path("shaken.mp4")}})
	r.Do("clip_add", args{"asset_id": "asset_1"})
	checkFindings(t, r)
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "stabilise", "params": args{"mode": "locked"}})
	checkFindings(t, r, "face_cut_off")
}

func meanDifference(a, b image.Image) (mean float64) {
	size := a.Bounds().Size()
	for i := range size.X * size.Y {
		_, first, _, _ := a.At(i%size.X, i/size.X).RGBA()
		_, second, _, _ := b.At(i%size.X, i/size.X).RGBA()
		mean += math.Abs(float64(first>>8)-float64(second>>8)) / float64(size.X*size.Y)
	}
	return mean
}
