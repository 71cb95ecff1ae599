package flow_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/export/preset"
	"caskfilm/flow/compile"
	"caskfilm/media/mp4"
)

func TestTextFollowsItsFontFile(t *testing.T) {
	t.Parallel()
	const mono, inter = "../../../flow/fonts/GeistMono.var.ttf", "../../../flow/fonts/Inter.var.ttf"
	e := flowtest.New(t)
	font := testenv.Copy(t, mono, e.Path("brand.ttf"))
	text := e.Add("text", args{"text": "iiii", "font": importFile(e, font), "font_size": 40})
	width := func() int { return testenv.Ink(e.Frame(0).Image).Dx() }
	wide := width()

	if err := os.Remove(font); err != nil {
		t.Fatal(err)
	}
	e.Do("node_set", args{"node_id": text, "properties": args{"name": "brand"}})
	if got := width(); got >= wide {
		t.Fatalf("the font that stands in is %d wide, and its own %d", got, wide)
	}
	testenv.Copy(t, mono, font)
	if got := width(); got != wide {
		t.Errorf("with its font back, the text is %d wide, not %d", got, wide)
	}
	testenv.Copy(t, inter, font)
	if got := width(); got >= wide {
		t.Errorf("with a narrower font in that file, the text is still %d wide", got)
	}
}

func TestAFontThatGoesDuringAnExportStopsIt(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	font := testenv.Copy(t, "../../../flow/fonts/GeistMono.var.ttf", e.Path("brand.ttf"))
	e.Add("text", args{"text": "Brand", "font": importFile(e, font)})
	view, renderer := testkit.Must(e.Editor.DirectCall().View())(t), e.Editor.Renderer
	request := compile.Request{Subject: view.Subject(), Span: view.Whole(), Format: view.Composition().Format, Preset: preset.Graphics()[0]}
	request.Path = e.Path("film.mp4")
	compiled := testkit.Must(renderer.Compile(t.Context(), request))(t)
	if err := os.Remove(font); err != nil {
		t.Fatal(err)
	}
	_, err := renderer.Exporter.Export(t.Context(), compiled, func(jobs.Progress) {})
	if err == nil || !strings.Contains(err.Error(), "brand.ttf changed while") {
		t.Errorf("the export gave %v", err)
	}
}

func TestAnImageThatWasSavedInAnotherShapeIsNotStretched(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	logo := testenv.Copy(t, flatImage(t, "ff0000"), e.Path("logo.png"))
	asset := importFile(e, logo)
	e.Add("image", args{"asset_id": asset, "width": 80, "height": 80, "fit": "contain"})
	aside := e.Add("image", args{"asset_id": asset, "width": 30, "x": 200})
	tall := testenv.Made(t, "tall.png", "-f lavfi -i color=0xff0000:s=20x40,format=rgb24 -frames:v 1")
	testenv.Copy(t, tall, logo)
	e.Contains(e.JSON("node_measure", args{"node_id": aside}), `"width":30,"height":60`)
	result := e.Export("still.png", args{"at": 0})
	e.Contains(strings.Join(result.Warnings, " "), "has changed since it was imported")
	for name, frame := range map[string]flowtest.Picture{"look": e.Frame(0), "export": played(t, result.Path, flowtest.Size)[0]} {
		if got := frame.Where(pureRed); got != image.Rect(20, 0, 60, 80) {
			t.Errorf("in the %s it covers %v", name, got)
		}
	}
}

func TestDamageIsSaidOfAVideoThatIsNotPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	const encoding = "-frames:v 300 -c:v libx264 -preset ultrafast"
	file := testkit.Must(os.ReadFile(testenv.Made(t, "whole.mov", "-f lavfi -i testsrc2=s=192x108:r=10,noise=alls=30:allf=t "+encoding)))(t)
	frame := testkit.Must(testkit.Must(mp4.Read(bytes.NewReader(file)))(t)[0].Samples())(t)[1]
	rand.NewChaCha8([32]byte{}).Read(file[frame.Offset+int64(frame.Size/4):][:frame.Size/2])
	e.Add("image", args{"asset_id": importFile(e, testkit.Write(t, e.Path("smeared.mov"), string(file)))})
	for range 2 {
		e.Contains(strings.Join(e.Export("film.mp4", args{"end": 0.3, "overwrite": true}).Warnings, " "), "smeared.mov is damaged")
	}
}
