package flow_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/flow/edit"
	"caskfilm/flow/fonts"
	"caskfilm/flow/importer"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/raster"
	"caskfilm/media/svg"
	"caskfilm/media/vector"
)

func writeSVG(e *flowtest.Env, viewBox, body string) string {
	return testkit.Write(e.T, e.Path("logo.svg"), `<svg xmlns="http://www.w3.org/2000/svg" viewBox="`+viewBox+`">`+body+`</svg>`)
}

func importNodes(e *flowtest.Env, given args) importer.Result {
	return testenv.Ask[importer.Result](e, "node_import", given)
}

// distanceOnWhite is the mean difference of two pictures' levels, from 0 to 255.
func distanceOnWhite(a, b image.Image) (mean float64) {
	var flat [2]*image.RGBA
	for i, picture := range []image.Image{a, b} {
		flat[i] = image.NewRGBA(a.Bounds())
		draw.Draw(flat[i], a.Bounds(), image.White, image.Point{}, draw.Src)
		draw.Draw(flat[i], a.Bounds(), picture, image.Point{}, draw.Over)
	}
	for i, level := range flat[0].Pix {
		mean += float64(max(level, flat[1].Pix[i])-min(level, flat[1].Pix[i])) / float64(len(flat[0].Pix)*3/4)
	}
	return mean
}

func TestAnSVGBecomesNamedNodesInOneCommit(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	path := writeSVG(e, "0 0 10 10", `<rect id="card" width="10" height="5" fill="red"/><foreignObject/>
		<path id="tick" d="M0 8h10" stroke="#00f" stroke-width="2"/><text id="word" y="3" font-size="2" font-family="Inter" fill="#00f">Hi</text>`)
	got := importNodes(e, args{"path": path})
	outline := lists.Map(got.Outline, func(n edit.OutlineNode) string { return string(n.Kind) + " " + n.Name })
	if want := []string{"container logo", "container card", "path tick", "text word"}; !slices.Equal(outline, want) {
		t.Errorf("the outline is %q", outline)
	}
	if !slices.Equal(got.Colours, []string{"#0000ff", "#ff0000"}) || !slices.Equal(got.LeftOut, []string{"<foreignObject>"}) {
		t.Errorf("it uses %q, and leaves out %q", got.Colours, got.LeftOut)
	}
	if where := e.Frame(0).Where(testenv.RGB{255, 0, 0}); where != image.Rect(35, 0, 125, 45) {
		t.Errorf("the card is at %v", where)
	}
	if width := e.State().Node(got.Outline[2].ID).Values["stroke_width"].Float(); width != 18 {
		t.Errorf("the stroke is %v of the composition's pixels", width)
	}
	e.Do("history_undo", nil)
	if children := e.State().Node(model.Root).Children; len(children) > 0 {
		t.Errorf("an undo leaves %v", children)
	}
}

func TestAnImportGoesWhereAndWhenItIsTold(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	path := writeSVG(e, "0 0 2 1", `<mask id="m"><rect width="2" height="1" fill="#fff"/><circle r=".1"/></mask>
		<rect width="2" height="1" fill="#fff" mask="url(#m)"/>`)
	green := testenv.RGB{0, 255, 0}
	e.Do("composition_set_theme", args{"colours": args{"brand": "#00ff00"}})
	parent := e.Add("container", args{"x": 100, "y": 20, "width": 40, "height": 60})
	got := importNodes(e, args{"path": path, "parent_id": parent, "at": 1, "colours": args{"white": "brand", "#123456": "red"}})
	if early, late := e.Frame(0.5).Where(green), e.Frame(1).Where(green); !early.Empty() || late != image.Rect(100, 40, 140, 60) {
		t.Errorf("it is at %v, and then at %v", early, late)
	}
	if !slices.Equal(got.Colours, []string{"brand"}) || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "#123456") {
		t.Errorf("it uses %q, with %q", got.Colours, got.Warnings)
	}
	importNodes(e, args{"path": path, "x": 10, "y": 5, "height": 10, "colours": args{"#FFF": "lime"}})
	if where := e.Frame(0).Where(green); where != image.Rect(10, 5, 30, 15) {
		t.Errorf("the second is at %v", where)
	}
}

func TestAnSVGsNodesLookAsItDoes(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Do("node_set", args{"node_id": model.Root, "properties": args{"fill": "white"}})
	const stops = `<stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity=".2"/>`
	const fill = `<rect x="2" y="1" width="12" height="7" fill="url(#a)"/>`
	for _, body := range []string{
		`<linearGradient id="a" x2=".3" y2=".2" spreadMethod="reflect">` + stops + `</linearGradient>` + fill,
		`<radialGradient id="a" fx=".3" gradientTransform="rotate(30 .5 .5) skewX(20)">` + stops + `</radialGradient>` + fill,
		`<radialGradient id="a" r=".2" fx=".4" spreadMethod="reflect">` + stops + `</radialGradient>` + fill,
		`<pattern id="a" width=".25" height=".5" patternTransform="rotate(9)"><circle r="2"/></pattern>` + fill,
		`<rect transform="matrix(-2 .3 .5 .8 14 0)" x="1" y="1" width="4" height="5" fill="red" stroke="#000" stroke-dasharray="2 1.3"/>`,
		`<clipPath id="c"><path d="M0 0l16 3L4 9z"/></clipPath><circle cx="7" cy="4" r="4" clip-path="url(#c)" opacity=".7"/>`,
		`<rect x="3" y="2" width="6" height="4" fill="#0808" transform="rotate(10)" style="filter:drop-shadow(2px 1px .3px red)"/>`,
		`<circle cx="4" cy="4" r="3" transform="scale(2 1)" style="filter:blur(.5px)"/>`,
		`<path d="M0 0h9v9H0z" fill="#ff0"/><g opacity=".99"><circle cx="8" cy="4" r="4" fill="#0ff" style="mix-blend-mode:multiply"/></g>`,
		`<text transform="rotate(9)" x="15" y="4" text-anchor="end" font-size="3" font-family="Inter">A <tspan fill="red">long</tspan> line</text>`,
	} {
		path := writeSVG(e, "0 0 16 9", body)
		importNodes(e, args{"path": path})
		drawing := testkit.Must(svg.Read(testkit.Must(os.ReadFile(path))(t), svg.Options{Fonts: fonts.New(e.Path("fonts"))}))(t)
		m := raster.RectToRect(vector.Rect{Max: drawing.Size}, vector.Rect{Max: raster.PointOf(flowtest.Size)})
		want := testkit.Must(drawing.Paint(t.Context(), drawing.Root, m, flowtest.Size))(t)
		if distance := distanceOnWhite(want, e.Frame(0)); distance > 0.6 || distanceOnWhite(want, image.White) < 5 {
			t.Errorf("%s differs by %.2f", body, distance)
		}
		e.Do("history_undo", nil)
	}
}

func TestAProjectComesWithItsAnimationAndMedia(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	var file bytes.Buffer
	pixels := image.NewRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	png.Encode(&file, pixels)
	path := writeSVG(e, "0 0 8 8", `<image href="data:image/png;base64,`+base64.StdEncoding.EncodeToString(file.Bytes())+`"/>`)
	logo := id.Node(importNodes(e, args{"path": path, "x": 0, "y": 0, "width": 20}).ID)
	e.Do("keyframe_set", args{"node_id": logo, "property": "x", "time": 0, "value": 0})
	e.Do("keyframe_set", args{"node_id": logo, "property": "x", "time": 0.5, "value": 100})
	e.Do("composition_set_theme", args{"colours": args{"brand": "#00ff00"}})
	e.Add("container", args{"y": 50, "width": 20, "height": 20, "fill": "brand"})
	e.Do("keyframe_set", args{"node_id": model.Camera, "property": "zoom", "time": 1, "value": 2})
	first := e.Editor.Current().Dir

	e.Start(args{"name": "Second"})
	got := importNodes(e, args{"path": first, "at": 1, "x": 0, "y": 0, "width": 80})
	white := testenv.RGB{255, 255, 255}
	early, late := e.Frame(1), e.Frame(1.5)
	if early.Where(white) != image.Rect(0, 0, 10, 10) || late.Where(white) != image.Rect(50, 0, 60, 10) {
		t.Errorf("the image is at %v, and then at %v", early.Where(white), late.Where(white))
	}
	where := late.Where(testenv.RGB{0, 255, 0})
	if where != image.Rect(0, 25, 10, 35) || !slices.Equal(got.LeftOut, []string{"its camera"}) {
		t.Errorf("the box is at %v, and it leaves out %q", where, got.LeftOut)
	}
}

func TestAnSVGInTheLibrarySaysWhatItLacks(t *testing.T) {
	t.Parallel()
	e := warmProject(t, nil)
	path := testkit.Write(t, e.Path("linked.svg"), `<svg viewBox="0 0 200 1"><image href="photo.png"/><circle r="9"><set/></circle></svg>`)
	answer := fmt.Sprint(e.JSON("library_import", args{"paths": []string{path}}))
	if !strings.Contains(answer, "photo.png") || !strings.Contains(answer, "at rest") {
		t.Errorf("got %s", answer)
	}
}

func TestABadImportChangesNothing(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	good, before := writeSVG(e, "0 0 1 1", `<circle r="1"/>`), e.State().Revision
	e.Refuses("node_import", args{"path": e.Path("gone.svg")}, fault.NotFound, "gone.svg")
	e.Refuses("node_import", args{"path": testkit.Write(t, e.Path("a.txt"), "")}, fault.BadMedia, ".svg", "library_import")
	e.Refuses("node_import", args{"path": testkit.Write(t, e.Path("a.svg"), "<svg>\n<g>")}, fault.BadMedia, "a.svg", "line 2")
	e.Refuses("node_import", args{"path": good, "colours": args{"#000": "acent"}}, fault.InvalidArgument, "accent")
	e.Refuses("node_import", args{"path": good, "parent_id": model.Camera}, fault.InvalidArgument, "container")
	if e.State().Revision != before {
		t.Error("the project has changed")
	}
}

func TestSampleSVGsMatchChromium(t *testing.T) {
	t.Parallel()
	paths := testkit.Samples(t, "svg/*.svg")
	e := flowtest.Closed(t)
	e.Start(args{"width": 256, "height": 256})
	e.Do("node_set", args{"node_id": model.Root, "properties": args{"fill": "white"}})
	for _, path := range paths {
		reference := filepath.Join(filepath.Dir(path), "reference", strings.TrimSuffix(filepath.Base(path), "svg")+"png")
		want := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(os.ReadFile(reference))(t))))(t)
		got := importNodes(e, args{"path": path})
		distance := distanceOnWhite(want, e.Frame(0))
		t.Logf("%s: %.2f", filepath.Base(path), distance)
		if distance > 1 || len(got.LeftOut) > 0 {
			t.Errorf("%s differs by %.2f, and leaves out %q", path, distance, got.LeftOut)
		}
		e.Do("history_undo", nil)
	}
}
