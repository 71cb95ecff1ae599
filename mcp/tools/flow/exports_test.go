package flow_test

import (
	"encoding/json"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	common "caskfilm/common/exports"
	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/export/preset"
	"caskfilm/flow/compile"
	"caskfilm/flow/exports"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/mcp/client"
	"caskfilm/media/ffmpeg"
)

func flatImage(t *testing.T, hex string) string {
	return testenv.Made(t, hex+".png", "-f lavfi -i color=0x"+hex+":s=64x36,format=rgb24 -frames:v 1")
}

func importFile(e *flowtest.Env, path string) id.Asset {
	return testenv.Ask[struct{ IDs []id.Asset }](e, "library_import", args{"paths": []string{path}}).IDs[0]
}

// played decodes a file as a player would, going by its own tags.
func played(t *testing.T, path string, size image.Point) (frames []flowtest.Picture) {
	t.Helper()
	input := []string{"-i", path}
	if strings.HasSuffix(path, ".webm") { // ffmpeg's own decoder drops the alpha
		input = append([]string{"-c:v", "libvpx-vp9"}, input...)
	}
	output := strings.Fields("-vf scale=flags=bicubic+accurate_rnd+full_chroma_int,format=rgba -fps_mode passthrough -f rawvideo -")
	for pixels := range slices.Chunk(testkit.Must(testmedia.FFmpeg(append(input, output...)...))(t), 4*size.X*size.Y) {
		frames = append(frames, flowtest.Picture{Image: &image.NRGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}})
	}
	return frames
}

func TestEachFormatGivesBackItsColoursAndAlpha(t *testing.T) {
	for path, c := range map[string]struct {
		frames, levels int
		alpha          bool
	}{
		"film.mp4": {3, 4, false}, "film.mov": {3, 1, true}, "film.webm": {3, 4, true}, "film.gif": {3, 2, false},
		"frames/%04d.png": {3, 0, true}, "still.png": {1, 0, true}, "still.jpg": {1, 3, false},
	} {
		t.Run(strings.ReplaceAll(path, "%", ""), func(t *testing.T) {
			testkit.Case(t)
			e := flowtest.New(t)
			e.Do("composition_set_background", args{"fill": "none"})
			e.Add("container", args{"width": 32, "height": 90, "fill": "#7c3aed"})
			e.Add("container", args{"x": 32, "width": 32, "height": 90, "fill": "#20c05080"})
			e.Add("container", args{"x": 91, "y": 21, "width": 49, "height": 49, "shape": "ellipse", "fill": "#ffe000"})
			how := args{"end": 0.3}
			if c.frames == 1 {
				how = args{"at": 0}
			}
			result := e.Export(path, how)
			if said := strings.Contains(strings.Join(result.Warnings, " "), "black was put behind"); said == c.alpha {
				t.Errorf("its warnings are %q", result.Warnings)
			}
			if result.Preset == "frames" {
				result.Path += "/frame-%06d.png"
			}
			streams := testkit.Must(ffmpeg.Probe(t.Context(), strings.Replace(result.Path, "%06d", "000001", 1), ffmpeg.Query{}))(t).Streams
			if hasSound := len(streams) > 1; hasSound != (path == "film.mp4") {
				t.Errorf("with no sound, it has %d streams", len(streams))
			}
			frames := played(t, result.Path, flowtest.Size)
			if len(frames) != c.frames {
				t.Fatalf("it has %d frames", len(frames))
			}
			type sample struct {
				x      int
				colour testenv.RGB
				alpha  int
			}
			samples := []sample{
				{16, testenv.RGB{0x7c, 0x3a, 0xed}, 255},
				{48, testenv.RGB{0x10, 0x60, 0x28}, 255},
				{78, testenv.RGB{}, 255},
			}
			if c.alpha {
				samples = []sample{samples[0], {48, testenv.RGB{0x20, 0xc0, 0x50}, 128}, {78, frames[0].RGB(78, 44), 0}}
				checkNoFringe(t, frames[0], image.Rect(80, 0, 160, 90), testenv.RGB{255, 0xe0, 0})
			}
			for _, want := range samples {
				colour, alpha := frames[0].RGB(want.x, 44), frames[0].Alpha(want.x, 44)
				if colour.From(want.colour) > c.levels || max(alpha-want.alpha, want.alpha-alpha) > c.levels {
					t.Errorf("it has %v with an alpha of %d, not %+v", colour, alpha, want)
				}
			}
		})
	}
}

// checkNoFringe wants all that can be seen in an area to have one colour, however faint it is.
func checkNoFringe(t *testing.T, frame flowtest.Picture, area image.Rectangle, want testenv.RGB) {
	t.Helper()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if frame.Alpha(x, y) > 32 && frame.RGB(x, y).From(want) > 16 {
				t.Fatalf("the edge at %d, %d is %v", x, y, frame.At(x, y))
			}
		}
	}
}

func TestProResKeepsTheColourOfEveryPixel(t *testing.T) {
	testkit.Slow(t)
	e := flowtest.New(t)
	e.Do("composition_set_background", args{"fill": "#0000ff"})
	e.Add("container", args{"x": 41, "width": 1, "height": 90, "fill": "#ff0000"})
	frame := played(t, e.Export("film.mov", args{"end": 0.1}).Path, flowtest.Size)[0]
	if frame.RGB(41, 40).From(pureRed) > 6 || frame.RGB(40, 40).From(testenv.RGB{0, 0, 255}) > 6 {
		t.Errorf("a red line is %v, beside %v", frame.RGB(41, 40), frame.RGB(40, 40))
	}
}

func TestALookIsTheExportedFrame(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("composition_set_background", args{"fill": "none"})
	e.Add("container", args{"size": "100%", "fill": "linear-gradient(135deg, #1e1b4b, #7c3aed80)"})
	e.Do("composition_set", args{"shutter_angle": 180})
	slidingBox(e)
	e.Add("text", args{"text": "Same", "font_size": 30, "shadow_blur": 6, "rotation": 5})
	e.Export("frames", args{"end": 0.6})
	file := testkit.Must(os.Open(e.Path("frames/frame-000006.png")))(t)
	defer file.Close()
	exported := testkit.Must(png.Decode(file))(t).(*image.NRGBA)
	if !slices.Equal(exported.Pix, e.Frame(0.5).Image.(*image.NRGBA).Pix) {
		t.Errorf("they differ by %d levels", testenv.Difference(exported, e.Frame(0.5)))
	}
}

func TestOnlyWhatChangedIsEncodedAgain(t *testing.T) {
	t.Parallel()
	e := flowtest.Closed(t)
	e.Start(args{"duration": 8})
	e.Do("node_set", args{"node_id": slidingBox(e), "properties": args{"end": 3}})
	title := e.Add("text", args{"text": "One", "font_size": 30, "fill": "#ffffff", "start": 3, "end": 4.5})
	if first := e.Export("film.mp4", nil); first.Encoded != 80 || first.Warnings != nil {
		t.Fatalf("the first export is %+v", first)
	}
	e.Do("node_set", args{"node_id": title, "properties": args{"text": "Another"}})
	plan := testenv.Ask[exports.Plan](e, "export_plan", nil)
	if plan.Encoded != 15 || plan.Reused != 65 || len(plan.Presets.Presets) == 0 {
		t.Errorf("the plan is %+v", plan)
	}
	if testing.Short() {
		return
	}
	second := e.Export("film.mp4", nil)
	if second.FrameCounts != plan.FrameCounts {
		t.Errorf("the second export is %+v", second)
	}
	for number, frame := range played(t, second.Path, flowtest.Size) {
		look := e.Frame(float64(number) / 10)
		for _, colour := range []testenv.RGB{pureRed, {255, 255, 255}} {
			if got, want := frame.Where(colour), look.Where(colour); !got.Inset(3).In(want) && !got.Empty() || !want.Inset(3).In(got) {
				t.Errorf("frame %d has %v at %v, not %v", number, colour, got, want)
			}
		}
	}
}

func TestANewSceneLeavesTheOthersAlone(t *testing.T) {
	testkit.Slow(t)
	e := flowtest.Closed(t)
	e.Start(args{"duration": 6})
	scene := e.Add("container", args{"width": 160, "height": 90})
	e.Add("text", args{"parent_id": scene, "text": "One", "font_size": 30, "start": 0.5, "end": 3})
	e.Export("film.mp4", nil)
	e.Add("text", args{"text": "Two", "font_size": 30, "start": 4})
	if again := e.Export("film.mp4", nil); again.Reused != 40 {
		t.Errorf("the second export is %+v", again)
	}
}

func TestAScaledExportIsDrawnAtThatSize(t *testing.T) {
	testkit.Slow(t)
	e := flowtest.New(t)
	slidingBox(e)
	frames := played(t, e.Export("film.mov", args{"scale": 4, "start": 0.5, "end": 0.7}).Path, flowtest.Size.Mul(4))
	box := frames[0].Where(pureRed)
	if len(frames) != 2 || box != image.Rect(240, 120, 320, 200) || frames[0].RGB(239, 160).From(frames[0].RGB(9, 9)) > 6 {
		t.Errorf("there are %d frames, with the box at %v and %v beside it", len(frames), box, frames[0].RGB(239, 160))
	}
}

func TestAVideoPlaysInAnExport(t *testing.T) {
	testkit.Slow(t)
	e := flowtest.Closed(t)
	e.Start(args{"width": 320, "height": 180, "fps": 30, "duration": 1})
	footage := importFile(e, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 60}))
	e.Add("image", args{"asset_id": footage, "width": 320, "height": 180, "in": 1.5, "loop": true})
	testenv.Shows(t, e.Export("film.mp4", nil).Path, slices.Repeat(testmedia.Run(1, 45, 15), 2))
}

func TestATaskOfPaintedFramesCanBeRenderedElsewhere(t *testing.T) {
	testkit.Slow(t)
	e := flowtest.New(t)
	slidingBox(e)
	e.Add("text", args{"text": "Far", "font_size": 30, "fill": "linear-gradient(#fff, #0f0)", "stroke": "#00f"})
	e.Add("image", args{"asset_id": importFile(e, flatImage(t, "00ff00")), "x": 90})
	v := testkit.Must(e.Editor.DirectCall().View())(t)
	request := compile.Request{Subject: v.Subject(), Span: v.Whole(), Format: v.Composition().Format, Preset: preset.Graphics()[0]}
	plan := testkit.Must(v.Renderer.Plan(t.Context(), testkit.Must(v.Renderer.Compile(t.Context(), request))(t)))(t)
	sent := plan.Task(testkit.Must(ffmpeg.Find(t.Context()))(t).Build, []picture.Recipe{plan.Pieces[0].Recipe})
	var received export.Task
	if err := json.Unmarshal(testkit.Must(json.Marshal(sent))(t), &received); err != nil {
		t.Fatal(err)
	}
	for digest, tree := range received.Trees {
		if tree.Frame().Digest() != digest {
			t.Fatal("a tree arrived changed")
		}
	}
	if err := v.Renderer.RenderTask(t.Context(), received, 1, func(int) {}); err != nil {
		t.Fatal(err)
	}
	if result := e.Export("film.mp4", nil); result.Reused != 20 {
		t.Errorf("the export is %+v", result)
	}
}

func TestEachRowOfASheetMakesAFilm(t *testing.T) {
	testkit.Slow(t)
	e := flowtest.Closed(t)
	e.Start(args{"duration": 4})
	e.Do("node_set", args{"node_id": slidingBox(e), "properties": args{"end": 2}})
	e.Add("text", args{"text": "{{Name}}", "font_size": 30, "fill": "accent", "start": 2})
	logo := testenv.Copy(t, flatImage(t, "00ff00"), e.Path("green.png"))
	e.Add("image", args{"asset_id": importFile(e, logo), "name": "Logo", "x": 90, "y": 50, "start": 2})
	testenv.Copy(t, flatImage(t, "0000ff"), e.Path("blue.png"))
	sheet := "name;accent;logo\r\nI;#ff0000;\r\nWWW;#ffffff;blue.png\r\nBad;mauvish;\r\nLost;;gone.png\r\n"
	if err := os.WriteFile(e.Path("rows.csv"), []byte(sheet), 0o600); err != nil {
		t.Fatal(err)
	}
	start, revision := args{"path": "out/{{name}}.mp4", "data": "rows.csv"}, e.State().Revision
	result := testkit.Must(client.Run[common.RowsResult](t.Context(), e.Call, "export_start", start))(t)
	if result.Made != 2 || result.Failed != 2 || result.Reused != 20 || result.Encoded != 60 || e.State().Revision != revision {
		t.Fatalf("the result is %+v", result)
	}
	e.Contains(strings.Join(result.Failures, " "), "line 4", "mauvish", "line 5", "gone.png")
	narrow, wide := played(t, e.Path("out/I.mp4"), flowtest.Size)[30], played(t, e.Path("out/WWW.mp4"), flowtest.Size)[30]
	if narrow.RGB(120, 70).From(testenv.RGB{0, 255, 0}) > 6 || wide.RGB(120, 70).From(testenv.RGB{0, 0, 255}) > 6 {
		t.Errorf("the logos are %v and %v", narrow.RGB(120, 70), wide.RGB(120, 70))
	}
	letter := testenv.Ink(narrow.Image.(*image.NRGBA).SubImage(image.Rect(0, 0, 160, 45)))
	if word := wide.Where(testenv.RGB{255, 255, 255}); letter.Empty() || letter.Dx() > 10 || word.Dx() < 60 {
		t.Errorf("the names cover %v and %v", letter, word)
	}
	if again := testkit.Must(client.Run[common.RowsResult](t.Context(), e.Call, "export_start", start))(t); again.Skipped != 2 {
		t.Errorf("the second run is %+v", again)
	}
	e.Refuses("export_start", args{"path": "one.mp4", "data": "rows.csv"}, fault.InvalidArgument, "every row would go to")
	e.Refuses("export_start", args{"path": "green.png", "at": 0, "overwrite": true}, fault.InvalidArgument, "never overwritten")
}

func TestAnExportThatCannotBeMadeIsRefused(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	if err := os.WriteFile(e.Path("mine.mp4"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		how  args
		code fault.Code
		says string
	}{
		{args{"path": "mine.mp4"}, fault.Exists, "overwrite"},
		{args{"path": "film.avi"}, fault.InvalidArgument, "must end in .mp4, .mov, .webm or .gif"},
		{args{"path": "film.png"}, fault.InvalidArgument, "give at for a still"},
		{args{"path": "film.mp4", "at": 1}, fault.InvalidArgument, "must end in .png or .jpg"},
		{args{"path": "film.mp4", "preset": "gif"}, fault.InvalidArgument, "must end in .gif"},
		{args{"path": "film.mp4", "preset": "original"}, fault.InvalidArgument, "there is no preset"},
		{args{"path": "film.mp4", "end": 3}, fault.OutOfRange, "lasts 2 s"},
		{args{"path": "film.mp4", "scale": 2, "width": 100}, fault.InvalidArgument, "not both"},
		{args{"path": "film.mp4", "data": "none.csv"}, fault.InvalidArgument, "takes a cell"},
	} {
		e.Refuses("export_start", c.how, c.code, c.says)
	}
	e.Refuses("export_plan", args{"preset": "original"}, fault.InvalidArgument, "there is no preset")
}

func TestAMissingFontStopsAnExport(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	font := testenv.Copy(t, "../../../flow/fonts/GeistMono.var.ttf", e.Path("brand.ttf"))
	first := e.Add("text", args{"text": "First"})
	second := e.Add("text", args{"text": "Brand", "font": importFile(e, font), "end": 0.5})
	e.Do("animation_stagger", args{"node_ids": []any{first, second}, "interval": 1})
	if err := os.Remove(font); err != nil {
		t.Fatal(err)
	}
	if err := e.Try("export_start", args{"path": "film.mp4"}); err == nil || !strings.Contains(err.Error(), "brand.ttf") {
		t.Errorf("the export gave %v", err)
	}
	e.Contains(e.JSON("export_plan", args{"start": 1}), `"problems":[`, "brand.ttf") // the stagger keeps it on the screen
}

func TestAnExportWarnsOfWordsThatCannotShow(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Add("text", args{"text": "{{name}}"})
	e.Contains(strings.Join(e.Export("typed.png", args{"at": 0}).Warnings, " "), "{{name}} as typed")
	bars := e.Add("chart", args{"data": args{"\U0010FFFC": 1}})
	e.Do("animation_apply_preset", args{"node_id": bars, "preset": "draw_on"})
	code := e.Add("code", args{"code": "\U0010FFFB"})
	e.Contains(e.JSON("export_plan", nil), "U0010fffb", "U0010fffc")
	e.Do("node_delete", args{"node_ids": []id.Node{bars, code}})
	testkit.Write(t, e.Path("rows.csv"), "id,name\nplain,Ada\nboxes,\U0010FFFD\nlong,"+strings.Repeat("a ", 10_001)+"\n")
	start := args{"path": "{{id}}.png", "at": 0, "data": "rows.csv"}
	result := testkit.Must(client.Run[common.RowsResult](t.Context(), e.Call, "export_start", start))(t)
	if result.Made != 2 || len(result.Warnings) != 1 || len(result.Failures) != 1 {
		t.Fatalf("the result is %+v", result)
	}
	e.Contains(result.Warnings[0], "line 3", "boxes show")
	e.Contains(result.Failures[0], "line 4", "characters at most")
}

func TestTheCapabilitiesListFlowsOwnPresets(t *testing.T) {
	t.Parallel()
	can := testenv.Ask[struct{ Presets []preset.Name }](flowtest.Closed(t), "meta_capabilities", nil)
	if !slices.Contains(can.Presets, preset.Lottie) || slices.Contains(can.Presets, preset.Original) {
		t.Errorf("the presets are %v", can.Presets)
	}
}
