package flow_test

import (
	"archive/zip"
	"encoding/json"
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	common "caskfilm/common/exports"
	"caskfilm/e2e/flowscene"
	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/export/batch"
	"caskfilm/export/preset"
	"caskfilm/flow"
	"caskfilm/flow/exports"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/media/lottie"
	"caskfilm/media/mediatime"
)

// openOutline opens a project of some size and length, whose nodes are given as for flowscene.
func openOutline(t *testing.T, size image.Point, seconds int, outline string) *flowtest.Env {
	e, composition := flowtest.Closed(t), flowscene.Sized(size.X, size.Y)
	composition.Duration = mediatime.Ticks(seconds) * mediatime.Second
	if err := flow.Format.Create(e.Path("Piece.caskflow"), flowscene.State(t, composition, outline)); err != nil {
		t.Fatal(err)
	}
	e.JSON("project_open", args{"path": e.Path("Piece.caskflow")})
	return e
}

func readLottie(t *testing.T, path string) (file lottie.Animation) {
	t.Helper()
	if err := json.Unmarshal(testkit.Must(os.ReadFile(path))(t), &file); err != nil {
		t.Fatal(err)
	}
	return file
}

func layerNamed(t *testing.T, file lottie.Animation, name lottie.Label) lottie.Layer {
	t.Helper()
	i := slices.IndexFunc(file.Layers, func(layer lottie.Layer) bool { return layer.Name == name })
	if i < 0 {
		t.Fatalf("no layer is named %s", name)
	}
	return file.Layers[i]
}

// difference compares a picture with another that starts at a corner: by the mean in levels, and the share of pixels that are far apart.
func difference(a, b flowtest.Picture, corner image.Point) (mean, far float64) {
	const farLevels = 64
	size := a.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			levels := a.RGB(x, y).From(b.RGB(corner.X+x, corner.Y+y))
			mean += float64(levels)
			if levels > farLevels {
				far++
			}
		}
	}
	return mean / float64(size.X*size.Y), far / float64(size.X*size.Y)
}

func TestAnExportedLottieImportsAsTheSamePictures(t *testing.T) {
	from := openOutline(t, flowtest.Size, 1, `
		camera zoom@0=1 zoom@1=1.2
		container x=20 y=15 width=60 height=60 corner_radius=12 clip=true fill=#fff shadow_blur=12 rotation@0=0 rotation@1=40 opacity=0.8
		  container x@0=-20 x@1=40 y=10 width=40 height=30 skew=15 fill="linear-gradient(90deg, red, blue)"
		text text=Go x=90 y=10 font_size=32 +letter:rise_in@0,0.6
		path d="M90 60C110 40 120 90 140 60" stroke=#0f0 stroke_width=5 +draw_on@0,0.8`)
	to := flowtest.Closed(t)
	to.Start(args{"fps": 30})
	to.JSON("node_import", args{"path": from.Export("piece.json", nil).Path})
	for _, at := range []float64{0.1, 0.4, 0.9} {
		if mean, far := difference(from.Frame(at), to.Frame(at), image.Point{}); mean > 1 || far > 0.001 {
			t.Errorf("at %v s they are %.2f levels apart, and %.2f%% of pixels far apart", at, mean, 100*far)
		}
	}
}

func TestALottieHasTheSpanSizeNamesAndMarkersAskedFor(t *testing.T) {
	e := flowtest.New(t)
	e.Add("container", args{"name": `The "card"`, "width": 20, "height": 20, "fill": "red", "start": 1, "end": 1.3})
	e.Do("marker_set", args{"name": "early", "time": 0.2})
	e.Do("marker_set", args{"name": "drop", "time": 1})
	how := args{"start": 0.5, "end": 1.5, "scale": 2}
	result := e.Export("part.json", how)
	file := readLottie(t, result.Path)
	if file.Width != 320 || file.Height != 180 || file.FrameRate != 10 || file.Out != 10 || result.Frames != 10 || result.Warnings != nil {
		t.Errorf("%vx%v at %v fps until %v; %+v", file.Width, file.Height, file.FrameRate, file.Out, result)
	}
	if card := layerNamed(t, file, `The "card"`); card.In != 5 || card.Out != 8 {
		t.Errorf("the card shows from %v to %v", card.In, card.Out)
	}
	if want := []lottie.Marker{{Name: "drop", Time: 5}}; !slices.Equal(file.Markers, want) {
		t.Errorf("markers: %v", file.Markers)
	}
	e.Refuses("export_start", args{"path": "part.json"}, fault.Exists, "overwrite")
	e.Refuses("export_start", args{"path": "other.json", "crf": 20}, fault.InvalidArgument, "takes no crf")

	archive := testkit.Must(zip.OpenReader(e.Export("part.lottie", how).Path))(t)
	defer archive.Close()
	packed := testkit.Must(fs.ReadFile(archive, "animations/film.json"))(t)
	if !slices.Equal(packed, testkit.Must(os.ReadFile(result.Path))(t)) {
		t.Error("the archive holds another film")
	}
}

func TestWhatLottieCannotCarryIsListedByNode(t *testing.T) {
	e := openOutline(t, flowtest.Size, 1, `
		container#soft width=40 height=20 fill=red blur@0=0 blur@0.5=4
		container#glass width=40 height=20 fill=#fff4 background_blur=4
		text#neon text=Hi font_size=20 glow_colour=red glow_blur=8
		container#mixed width=40 height=20 fill=red blend_mode=screen
		container#wheel width=40 height=20 fill="conic-gradient(red, blue)"
		container#carried width=40 height=20 fill=red shadow_blur=8
		pointer#carried_arrow
		pointer#carried_finger style=touch`)
	e.JSON("composition_set", args{"shutter_angle": 180})
	clip := importFile(e, testenv.Made(t, "lottie-clip.mov", "-f lavfi -i testsrc=s=32x18:r=10:d=1 -f lavfi -i sine=d=1 -c:v png -c:a pcm_s16le"))
	video := e.Add("image", args{"asset_id": clip, "volume": 1})
	result, plan := e.Export("piece.json", nil), testenv.Ask[exports.Plan](e, "export_plan", args{"path": "piece.json"})
	if !slices.Equal(plan.Warnings, result.Warnings) || plan.EstimatedBytes != result.Bytes {
		t.Errorf("the plan has %d bytes and %q; the export %d and %q", plan.EstimatedBytes, plan.Warnings, result.Bytes, result.Warnings)
	}
	said := strings.Join(result.Warnings, "\n")
	e.Contains(said, "drawn sharp: soft.", "stays sharp: glass.", "have none: neon.", "under them: mixed.", "flat colour: wheel.",
		"one frame of theirs: "+string(video), "not heard: "+string(clip), "no motion blur")
	if strings.Contains(said, "carried") {
		t.Errorf("the shadows of a box and a pointer are carried: %s", said)
	}
	if assets := readLottie(t, result.Path).Assets; len(assets) != 1 || !strings.HasPrefix(assets[0].Path, "data:image/") {
		t.Errorf("%d assets, where one frame of the video should be", len(assets))
	}
}

func TestEachRowOfASheetMakesALottie(t *testing.T) {
	e := flowtest.New(t)
	e.Add("text", args{"text": "{{name}}", "font_size": 20})
	testkit.Write(t, e.Path("rows.csv"), "name\nAda\nGrace\n")
	run := func() common.RowsResult {
		start := args{"path": "{{name}}.json", "data": "rows.csv"}
		return testkit.Must(client.Run[common.RowsResult](t.Context(), e.Call, "export_start", start))(t)
	}
	first, second := run(), run()
	if first.Made != 2 || second.Skipped != 2 {
		t.Fatalf("%+v, and then %+v", first, second)
	}
	if slices.Equal(testkit.Must(os.ReadFile(first.Paths[0]))(t), testkit.Must(os.ReadFile(first.Paths[1]))(t)) {
		t.Error("both rows have the same words")
	}
}

func TestALottieNeverReplacesTheDocumentThatItIsMadeFrom(t *testing.T) {
	e := flowtest.New(t)
	call, path := e.Editor.DirectCall(), e.Path("piece.json")
	document := testkit.Must(exports.Dump(call, e.Editor.Current().Dir))(t)
	testkit.Write(t, path, string(document))
	beside := common.Batch{Folder: e.Dir, Overwrite: true}
	run := testkit.Must(exports.PlanBatch(t.Context(), call, beside, exports.OutputArg{Preset: preset.Lottie}, []string{path}))(t)
	counts := testkit.Must(run.Export(t.Context(), func(batch.Event) {}, func(jobs.Progress) {}))(t)
	if counts.Failed != 1 || !slices.Equal(testkit.Must(os.ReadFile(path))(t), document) {
		t.Errorf("%+v, and the document may be gone", counts)
	}
}
