package flow_test

import (
	"image"
	"os"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

func lookAt(e *flowtest.Env, how args) flowtest.Picture {
	e.T.Helper()
	return flowtest.Picture{Image: e.Look("composition_render_frame", how)}
}

// slidingBox adds a red box of 20 pixels whose left edge goes from 10 to 110 in the first second.
func slidingBox(e *flowtest.Env) id.Node {
	box := e.Add("container", args{"y": 30, "width": 20, "height": 20, "fill": "#ff0000"})
	e.Do("keyframe_set", args{"node_id": box, "property": "x", "time": 0, "value": 10, "easing": "linear"})
	e.Do("keyframe_set", args{"node_id": box, "property": "x", "time": 1, "value": 110})
	return box
}

var pureRed = testenv.RGB{255, 0, 0}

func TestALookShowsTheNearestFrameAndNeedsNoFFmpeg(t *testing.T) {
	e := flowtest.New(t)
	t.Setenv("CASKFILM_FFMPEG", e.Path("none"))
	slidingBox(e)
	for at, left := range map[any]int{0: 10, 0.52: 60, "end": 110} {
		if got := e.Frame(at).Where(pureRed); got != image.Rect(left, 30, left+20, 50) {
			t.Errorf("at %v the box is at %v", at, got)
		}
	}
	e.Look("composition_render_sheet", nil)
	e.Refuses("composition_render_frame", args{"at": 2.5}, fault.OutOfRange, "lasts 2 s")
	e.Refuses("composition_render_frame", args{"at": 0, "node_id": "node_9"}, fault.NotFound, "node_9")
	beside := args{"x": 200, "y": 0, "width": 9, "height": 9}
	e.Refuses("composition_render_frame", args{"at": 0, "region": beside}, fault.OutOfRange, "160x90")
}

func TestACloseLookIsDrawnSharp(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	box := slidingBox(e)
	for name, c := range map[string]struct {
		how  args
		want image.Rectangle
	}{
		"pixels":    {args{"region": args{"x": 0, "y": 18, "width": 40, "height": 45}}, image.Rect(90, 108, 270, 288)},
		"fractions": {args{"region": args{"x": 0, "y": 0.2, "width": 0.25, "height": 0.5}}, image.Rect(90, 108, 270, 288)},
		"a node":    {args{"node_id": box}, image.Rect(80, 80, 280, 280)},
	} {
		c.how["at"], c.how["width"], c.how["format"] = 0, 360, "png"
		look := lookAt(e, c.how)
		got := look.Where(pureRed)
		if outside := look.RGB(got.Min.X-1, got.Min.Y+9); got != c.want || outside.From(look.RGB(1, 1)) > 2 {
			t.Errorf("%s: the box is at %v, with %v beside it", name, got, outside)
		}
	}
	e.Do("node_set", args{"node_id": box, "properties": args{"y": 500}})
	e.Refuses("composition_render_frame", args{"at": 0, "node_id": box}, fault.OutOfRange, "off the screen")
}

func TestOutlinesShowABoxAndWhereItGoes(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	slidingBox(e)
	look := lookAt(e, args{"at": 0, "outlines": true, "width": 640, "format": "png"})
	if path := look.Where(testenv.RGB{255, 77, 166}); !path.In(image.Rect(76, 156, 484, 164)) || path.Dx() < 398 {
		t.Errorf("the path of the box's centre covers %v", path)
	}
	if edge := look.RGB(100, 200); edge[2] < 100 {
		t.Errorf("the box's edge is %v", edge)
	}
}

func TestTransparencyIsKeptInAPNGAndChequeredInAJPEG(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("composition_set_background", args{"fill": "none"})
	e.Add("container", args{"x": 80, "width": 80, "height": 90, "fill": "#ff000080"})
	if png := e.Frame(0); png.Alpha(6, 6) != 0 || png.Alpha(100, 6) != 128 || png.RGB(100, 6) != pureRed {
		t.Errorf("the PNG has %v and %v", png.At(6, 6), png.At(100, 6))
	}
	if jpeg := lookAt(e, args{"at": 0}); jpeg.RGB(6, 6).From(jpeg.RGB(18, 6)) < 24 || jpeg.RGB(6, 6).From(jpeg.RGB(18, 18)) > 4 {
		t.Errorf("the JPEG has the squares %v and %v", jpeg.RGB(6, 6), jpeg.RGB(18, 6))
	}
}

func TestAMissingImageIsASlateInALookAndStopsAnExport(t *testing.T) {
	testkit.Slow(t)
	e := flowtest.New(t)
	file := testenv.Copy(t, flatImage(t, "00ff00"), e.Path("logo.png"))
	e.Add("image", args{"asset_id": importFile(e, file), "width": 160, "height": 90, "start": 1})
	if got := e.Frame(1).RGB(4, 4); got.From(testenv.RGB{0, 255, 0}) > 2 {
		t.Fatalf("the image is %v", got)
	}
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	if got := e.Frame(1).RGB(4, 4); got[1] > got[0] {
		t.Errorf("the missing image is %v", got)
	}
	e.Refuses("export_start", args{"path": "film.mp4"}, fault.Offline, "logo.png", "library_import")
	e.Contains(e.JSON("export_plan", nil), `"problems":["media is offline`)
	e.Export("before.mp4", args{"end": 1})
}

func TestAFullSizePNGOfAGradientIsNotShrunk(t *testing.T) {
	testkit.Slow(t)
	e := flowtest.Closed(t)
	e.Start(args{"width": 1920, "height": 1080})
	e.Do("composition_set_background", args{"fill": "linear-gradient(135deg, #1e1b4b, #7c3aed)"})
	e.Add("container", args{"place": "centre", "size": 600, "fill": "surface", "shadow": "large", "corner_radius": 40})
	if size := e.Frame(0).Bounds().Size(); size.X != 1920 {
		t.Errorf("it is %v", size)
	}
}
