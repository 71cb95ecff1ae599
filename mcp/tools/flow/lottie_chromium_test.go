//go:build browser

package flow_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
)

const (
	lottieWeb = "../../../node_modules/lottie-web/build/player/lottie.min.js"
	validator = "../../../node_modules/@lottie-animation-community/lottie-specs/bin/validate.js"
)

// playedFrames are those that are compared, of two seconds at 30 fps.
var playedFrames = []int{5, 14, 26, 41, 59}

var pieceSize = image.Pt(640, 360)

type lottiePiece struct {
	outline string
	// more adds what an outline cannot say.
	more func(*flowtest.Env)
}

var lottiePieces = map[string]lottiePiece{
	"launch": {outline: `
		root fill="linear-gradient(135deg, #1e1b4b, #7c3aed)"
		camera zoom@0=1 zoom@2=1.15
		text text="Ship your launch film" place=top y=40 font_size=38 font_weight=700 fill=#fff +letter:rise_in@0,0.5
		container layout=row gap=20 x=90 y=160 +stagger:rise_in@0.3,0.6` +
		launchCard("fast", "zap", "Renders in seconds") + launchCard("safe", "shield-check", "Every change undoes") +
		launchCard("clear", "chart-column", "See what you ship"),
		more: func(e *flowtest.Env) {
			pointer := e.Add("pointer", args{"x": 550, "y": 320, "size": 24})
			e.JSON("pointer_perform", args{"node_id": pointer, "to": "safe", "action": "click", "at": 0.6, "duration": 0.6})
		}},
	"masks": {outline: `
		container#hole shape=ellipse x@0=0 x@2=120 y=40 width=100 height=100 fill=#fff
		container x=20 y=20 width=180 height=140 fill=#f43 mask_id=hole
		text#word text=AB x=240 y=40 font_size=90 rotation@0=0 rotation@2=30
		container x=230 y=20 width=180 height=140 fill=#3c8 mask_id=word mask_inverted=true
		container#ramp x=440 y=20 width=180 height=140 fill="linear-gradient(90deg, #000, #fff)"
		container x=440 y=20 width=180 height=140 fill=#fc0 mask_id=ramp mask_mode=luma +pop_in@0,1
		container#shade y=165 width=600 height=25 fill="linear-gradient(90deg, #000, #fff)" x@0=20 x@2=200
		container x=20 y=165 width=600 height=25 fill=#0cf mask_id=shade mask_mode=luma mask_inverted=true
		container x=40 y=200 width=150 height=120 corner_radius=30 clip=true fill=#fff rotation@0=-20 rotation@2=200 opacity@0=0.3 opacity@2=1
		  container x@0=-40 x@2=110 y=-20 width=80 height=90 fill=#06f clip=true
		    icon icon=star size=110 fill=#ff0
		container x=240 y=200 width=150 height=120 fill=#a5f stroke=#fff stroke_width=4 +wipe_in@0,1.5
		  text text=Wipe font_size=40
		text text="Line one\nLine two" x=430 y=210 font_size=40 +line:reveal_in@0,1.2`},
	"paths": {outline: `
		path d="M30 100C80 -20 130 220 190 60M30 150H190" stroke=#0cf stroke_width=8 trim_end@0=0 trim_end@1.6=1
		icon icon=shield-check x=220 y=30 size=120 +draw_on@0,1.6
		container shape=ellipse x=370 y=30 width=110 height=110 stroke=#fc0 stroke_width=10 trim_end=0.3 trim_offset@0=0 trim_offset@2=1.9
		path d="M510 40H610V140H510Z" fill=none stroke=#fff stroke_width=5 dash="14 6 3" dash_offset@0=0 dash_offset@2=60
		path d@0="M40 320L110 200L180 320Z" d@1.6="M40 210H180V320C140 260 80 380 40 320Z" fill@0=#f33 fill@2=#3f9
		path shape=arrow x=220 y=260 width=130 rotation=-30 stroke=#fff stroke_width=5 +draw_on@0,1.5
		path d="M380 210h100v100h-100zM405 235h50v50h-50z" fill_rule=evenodd fill=#f8c skew@0=0 skew@2=30 scale_x@0=1 scale_x@2=-1
		container x=520 y=210 width@0=30 width@2=100 height=100 corner_radius="0 30 8 20" fill=#8af start=0.3 end=1.5`},
	"gradients": {outline: `
		root fill=#f2f2f7
		container x=20 y=20 width=180 height=120 fill@0="linear-gradient(0deg, red, #00f0 80%)" fill@2="linear-gradient(120deg, green, #00f 60%)"
		container x=230 y=20 width@0=80 width@2=180 height=120 fill="radial-gradient(#fc0, #f06 60%, #306)"
		container x=440 y=20 width=180 height=120 corner_radius=20 stroke="radial-gradient(#0cf 60%, #f06)" stroke_width=18
		text text=Shine x=20 y=200 font_size=64 font_weight=800 fill="linear-gradient(90deg, #f06, #06f)" +letter:pop_in@0,0.8
		container x=230 y=200 width=110 height=44 corner_radius=22 fill=#fff8 shadow_colour=#0008 shadow_y=6 shadow_blur@0=4 shadow_blur@2=40
		container x=380 y=200 width=90 height=90 corner_radius=12 fill=#fff glow_colour=#70f glow_blur=36
		container shape=ellipse x=520 y=200 width=80 height=80 fill=#f06 blur@0=2 blur@2=20
		text text=Hard x=230 y=290 font_size=44 fill=#fc0 shadow_colour=#000 shadow_x=3 shadow_y=3 shadow_blur=0`},
	"typing": {outline: `
		container device=browser title=example.com x=20 y=20 width=380 height=220 +scale_in@0,0.5
		  text#typed text="Type a few words here" x=20 y=20 font_size=28
		  text number="$#,##0" x=20 y=80 font_size=56 value@0=0 value@1.8=12480
		container device=phone x=470 y=20 width=130 +slide_in@0,0.8
		text text=Weight x=20 y=270 font_size=50 font_weight@0=200 font_weight@2=900
		text text=Edge x=220 y=270 font_size=50 fill=none stroke=#fff stroke_width=2 +letter:drop_in@0,0.7`,
		more: func(e *flowtest.Env) {
			e.Do("animation_apply_to_text", args{"node_id": "typed", "preset": "type_on", "at": 0.1, "duration": 1.5})
		}},
	"charts": {outline: `
		chart#bars data@0=[3,5,8] data@2=[9,2,14] x=10 y=10 width=200 height=170
		chart#line kind=area data=[3,5,4,9] x=220 y=10 width=200 height=170 +draw_on@0,1.5
		chart#ring kind=donut data@0=[3,5,8] data@2=[9,2,4] x=430 y=10 width=200 height=170
		code#edit language=go code@0.2="x := f(a)" code@1.6="y := 2\nx := f(y, a)" font_size=24 x=20 y=200 width=400`},
	"pointers": {outline: `
		root fill=#fff
		pointer x@0=60 x@2=100 y=60 size=160
		pointer style=hand x=260 y=60 size=160
		pointer style=i_beam x=420 y=140 size=160
		pointer style=touch x=540 y=140 size=120`},
	"images": {more: func(e *flowtest.Env) {
		asset := importFile(e, testenv.Made(e.T, "lottie-bars.png", "-f lavfi -i testsrc=s=320x180 -frames:v 1"))
		cropped := e.Add("image", args{"asset_id": asset, "x": 40, "y": 60, "width": 160, "height": 160, "corner_radius": 30})
		whole := e.Add("image", args{"asset_id": asset, "x": 280, "y": 60})
		e.JSON("animation_apply_preset", args{"node_ids": []any{cropped, whole}, "preset": "spin_in", "at": 0, "duration": 1.5})
	}},
}

func launchCard(name, icon, words string) string {
	return fmt.Sprintf(`
		  container#%s layout=column align=start width=140 height=108 padding=13 gap=5 corner_radius=9 fill=#fff `+
		`shadow_colour=#00000059 shadow_y=8 shadow_blur=20
		    icon icon=%s size=28 fill=#7c3aed
		    text text=%[1]s font_size=18 font_weight=700 fill=#111
		    text text=%[3]q font_size=10 fill=#555`, name, icon, words)
}

// Chromium draws edges otherwise than Flow does, so single pixels may differ.
func TestLottieWebInChromiumPlaysFlowsOwnFrames(t *testing.T) {
	const maxMean, maxFar = 1.5, 0.0005
	for name, piece := range lottiePieces {
		t.Run(name, func(t *testing.T) {
			e := openOutline(t, pieceSize, 2, piece.outline)
			if piece.more != nil {
				piece.more(e)
			}
			result := e.Export(name+".json", nil)
			t.Logf("%d bytes; %q", result.Bytes, result.Warnings)
			if said, err := exec.Command("node", validator, "--no-warnings", result.Path).CombinedOutput(); err != nil {
				t.Errorf("it breaks the specification's schema: %v\n%.2000s", err, said)
			}
			// lottie-web's frames are on the left, and Flow's go on the right.
			sheet := testkit.Photograph(t, playerPage(t, result.Path), image.Pt(2*pieceSize.X, len(playedFrames)*pieceSize.Y))
			for row, frame := range playedFrames {
				own, corner := e.Frame(float64(frame)/30), image.Pt(0, row*pieceSize.Y)
				mean, far := difference(own, flowtest.Picture{Image: sheet}, corner)
				t.Logf("frame %d: %.2f levels apart, and %.3f%% of pixels far apart", frame, mean, 100*far)
				if mean > maxMean || far > maxFar {
					t.Errorf("frame %d differs", frame)
				}
				draw.Draw(sheet, own.Bounds().Add(image.Pt(pieceSize.X, corner.Y)), own, image.Point{}, draw.Src)
			}
			if dir := os.Getenv("CASKFILM_SCREENSHOTS"); dir != "" {
				var file bytes.Buffer
				if err := png.Encode(&file, sheet); err != nil {
					t.Fatal(err)
				}
				testkit.Write(t, filepath.Join(dir, "lottie-"+name+".png"), file.String())
				testkit.Write(t, filepath.Join(dir, "lottie-"+name+".json"), string(testkit.Must(os.ReadFile(result.Path))(t)))
			}
		})
	}
}

// playerPage shows each of playedFrames under the last. Each player goes through all the frames before its own.
func playerPage(t *testing.T, path string) string {
	player := testkit.Must(os.ReadFile(lottieWeb))(t)
	var page strings.Builder
	fmt.Fprintf(&page, `<!doctype html><body style="margin:0"><script>%s</script><script>const film = %s</script>`,
		player, testkit.Must(os.ReadFile(path))(t))
	for _, frame := range playedFrames {
		fmt.Fprintf(&page, `<div style="width:%dpx;height:%dpx"></div><script>{
			const container = document.currentScript.previousElementSibling;
			const animation = lottie.loadAnimation({container, autoplay: false, animationData: structuredClone(film)});
			const play = () => { for (let frame = 0; frame <= %d; frame++) animation.goToAndStop(frame, true) };
			animation.addEventListener('DOMLoaded', play);
			play();
		}</script>`, pieceSize.X, pieceSize.Y, frame)
	}
	return page.String()
}
