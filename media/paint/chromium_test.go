//go:build browser

package paint

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// Each picture is drawn on white in a cell of a sheet.
const cellSide, sheetColumns = 128, 10

// twin is one picture, in markup and as an item.
type twin struct {
	name, markup string
	item         *item
}

func svg(body string) string { return `<svg width="128" height="128">` + body + `</svg>` }

func shapeTwins() []twin {
	const star, wave = "M64 8 99 116 8 49h112L29 116z", "M16 100C30-20 70 150 80 40L112 90 100 20"
	pen := func(attributes string, stroke vector.Stroke) twin {
		stroke.Width = 12
		markup := svg(`<path d="` + wave + `" fill="none" stroke="#0369a1aa" stroke-width="12" ` + attributes + `/>`)
		line := path(parsed(wave), flat("0369a1aa"))
		line.Shape.Stroke = &stroke
		return twin{"stroke " + attributes, markup, line}
	}
	return []twin{
		{"nonzero", svg(`<path d="` + star + `" fill="#e11d48"/>`), path(parsed(star), flat("e11d48"))},
		{"even-odd", svg(`<path d="` + star + `" fill="#e11d48" fill-rule="evenodd"/>`),
			filled(display.Outline{Path: parsed(star), Rule: vector.EvenOdd}, flat("e11d48"))},
		{"turned box", svg(`<rect x="20.3" y="30" width="90" height="60" rx="18" transform="rotate(25 64 64)"/>`),
			group(turned(vector.Pt(64, 64), 1, 25), box(rect(20.3, 30, 90, 60), 18, flat("000000")))},
		pen(``, vector.Stroke{}),
		pen(`stroke-linecap="round" stroke-linejoin="round"`, vector.Stroke{Cap: vector.RoundCap, Join: vector.RoundJoin}),
		pen(`stroke-linecap="square" stroke-linejoin="bevel"`, vector.Stroke{Cap: vector.SquareCap, Join: vector.BevelJoin}),
		pen(`stroke-dasharray="20 8"`, vector.Stroke{Dashes: []float64{20, 8}}),
	}
}

var wholeCell = rect(0, 0, cellSide, cellSide)

func gradientTwins() []twin {
	ramp := func(kind display.GradientKind, attributes string, length float64, change func(*display.Gradient)) twin {
		paint := blend(kind, vector.Pt(60, 56), length, 0, "f59e0b", "7c3aed", "0ea5e920")
		change(paint.Gradient)
		id := fmt.Sprint(kind, len(attributes))
		markup := fmt.Sprintf(`<%sGradient id="%s" gradientUnits="userSpaceOnUse" %s><stop stop-color="#f59e0b"/>`, kind, id, attributes) +
			fmt.Sprintf(`<stop offset=".5" stop-color="#7c3aed"/><stop offset="1" stop-color="#0ea5e920"/></%sGradient>`, kind) +
			`<rect width="128" height="128" fill="url(#` + id + `)"/>`
		return twin{string(kind) + " " + attributes, svg(markup), box(wholeCell, 0, paint)}
	}
	return []twin{
		ramp(display.Linear, `x1="60" y1="56" x2="90" y2="96"`, 1, func(g *display.Gradient) {
			g.Transform = vector.Affine{XX: 30, YX: 40, XY: -40, YY: 30, X: 60, Y: 56}
		}),
		ramp(display.Linear, `x1="60" x2="90" spreadMethod="reflect"`, 30, func(g *display.Gradient) { g.Spread = display.Reflect }),
		ramp(display.Radial, `cx="60" cy="56" r="60"`, 60, func(*display.Gradient) {}),
		ramp(display.Radial, `cx="60" cy="56" r="60" fx="90" fy="26"`, 60, func(g *display.Gradient) { g.Focus = vector.Pt(0.5, -0.5) }),
		ramp(display.Radial, `cx="60" cy="56" r="40" spreadMethod="repeat"`, 40, func(g *display.Gradient) { g.Spread = display.Repeat }),
		{"conic", `<p style="inset:0;background:conic-gradient(from 120deg,#f59e0b,#7c3aed,#0ea5e9,#f59e0b)"></p>`,
			box(wholeCell, 0, blend(display.Conic, vector.Pt(64, 64), 1, 30, "f59e0b", "7c3aed", "0ea5e9", "f59e0b"))},
	}
}

func effectTwins() []twin {
	const shapes = `<circle cx="54" cy="54" r="30" fill="#e11d48"/><rect x="56" y="56" width="44" height="40" fill="#0369a1"/>`
	pair := func(change func(*item)) *item {
		disc := path(vector.Ellipse(rect(24, 24, 60, 60)), flat("e11d48"))
		return with(group(vector.Identity, disc, box(rect(56, 56, 44, 40), 0, flat("0369a1"))), change)
	}
	styled := func(style string, change func(*item)) twin {
		return twin{style, `<p style="inset:0;` + style + `">` + svg(shapes) + `</p>`, pair(change)}
	}
	masked := func(kind string) twin {
		markup := `<linearGradient id="ramp"><stop stop-color="#fff"/><stop offset="1" stop-color="#0f04"/></linearGradient>` +
			`<mask id="` + kind + `" mask-type="` + kind + `"><rect width="128" height="80" fill="url(#ramp)"/></mask>` +
			`<g mask="url(#` + kind + `)">` + shapes + `</g>`
		matte := box(rect(0, 0, 128, 80), 0, blend(display.Linear, vector.Point{}, 128, 0, "ffffff", "00ff0044"))
		return twin{kind + " mask", svg(markup), pair(func(it *item) { it.Mask = &display.Mask{Item: matte, Luma: kind == "luminance"} })}
	}
	card := func(blur, spread float64) twin {
		style := fmt.Sprintf("inset:32px;border-radius:14px;background:#fde68a80;box-shadow:3px 6px %vpx %vpx #000a", blur, spread)
		it := box(rect(32, 32, 64, 64), 14, flat("fde68a80"))
		it.Shadows = []display.Shadow{{Colour: hex("000000aa"), Offset: vector.Pt(3, 6), Blur: blur / 2, Spread: spread}}
		it.Shadows[0].Box = &it.Shape.Box
		return twin{style, `<p style="` + style + `"></p>`, it}
	}
	shadow := func(sigma float64) twin {
		return styled(fmt.Sprintf("filter:drop-shadow(5px 7px %vpx #000a)", sigma), func(it *item) {
			it.Shadows = []display.Shadow{{Colour: hex("000000aa"), Offset: vector.Pt(5, 7), Blur: sigma}}
		})
	}
	pane := with(box(rect(8, 8, 112, 112), 16, flat("ffffff33")), func(it *item) {
		it.Backdrop = &display.Backdrop{Outline: it.Shape.Outline, Blur: 6}
	})
	return []twin{
		styled("opacity:.6", func(it *item) { it.Opacity = 0.6 }),
		styled("clip-path:inset(36px round 20px)", func(it *item) { it.Clip = new(rounded(rect(36, 36, 56, 56), 20)) }),
		styled("filter:blur(2px)", func(it *item) { it.Blur = 2 }),
		styled("filter:blur(9px)", func(it *item) { it.Blur = 9 }),
		shadow(0), shadow(6), card(0, 4), card(3, 0), card(20, 4), card(16, -6), masked("alpha"), masked("luminance"),
		{"backdrop", svg(shapes) + `<p style="inset:8px;border-radius:16px;background:#fff3;backdrop-filter:blur(6px)"></p>`,
			group(vector.Identity, pair(func(*item) {}), pane)},
	}
}

func blendTwins() (twins []twin) {
	for _, mode := range display.BlendModes {
		markup := `<p style="inset:0;background:linear-gradient(90deg,#101040,#e11d48,#fde68a)"></p>` +
			`<p style="inset:8px;opacity:.9;background:linear-gradient(#f0f0f0,#0ea5e9,#203010);mix-blend-mode:` +
			strings.ReplaceAll(string(mode), "_", "-") + `"></p>`
		under := box(wholeCell, 0, blend(display.Linear, vector.Point{}, 128, 0, "101040", "e11d48", "fde68a"))
		over := box(wholeCell.Outset(-8), 0, blend(display.Linear, vector.Pt(0, 8), 112, 90, "f0f0f0", "0ea5e9", "203010"))
		over.Blend, over.Opacity = mode, 0.9
		twins = append(twins, twin{string(mode), markup, group(vector.Identity, under, over)})
	}
	return twins
}

func imageTwins(t *testing.T, images Images) (twins []twin) {
	for frame, side := range []float64{64, 120} {
		file := encodePNG(t, testkit.Must(images.Image(t.Context(), "", frame, image.Point{}))(t))
		markup := fmt.Sprintf(`<img width="%v" src="data:image/png;base64,%s">`, side, base64.StdEncoding.EncodeToString(file))
		twins = append(twins, twin{fmt.Sprint("image at ", side), markup, photo("waves", frame, rect(0, 0, side, side))})
	}
	return twins
}

func encodePNG(t *testing.T, picture image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// Chromium's edges are sampled and its blurs are boxes, so single pixels may differ by more than these.
func TestPicturesMatchChromium(t *testing.T) {
	const meanLevels, farLevels, farShare = 1.0, 16, 0.01
	images := waves(image.Pt(96, 96))
	twins := slices.Concat(shapeTwins(), gradientTwins(), effectTwins(), blendTwins(), imageTwins(t, images))
	size := image.Pt(sheetColumns, (len(twins)+sheetColumns-1)/sheetColumns).Mul(cellSide)
	corner := func(i int) image.Point { return image.Pt(i%sheetColumns, i/sheetColumns).Mul(cellSide) }
	page := `<!doctype html><style>body *{position:absolute;margin:0}div{width:128px;height:128px;background:#fff;overflow:hidden}</style>`
	sheet := box(rect(0, 0, float64(size.X), float64(size.Y)), 0, flat("ffffff"))
	for i, twin := range twins {
		page += fmt.Sprintf(`<div style="left:%dpx;top:%dpx">%s</div>`, corner(i).X, corner(i).Y, twin.markup)
		cell := group(moved(float64(corner(i).X), float64(corner(i).Y)), twin.item)
		cell.Clip = new(rounded(wholeCell, 0))
		sheet.Children = append(sheet.Children, cell)
	}
	want, got := testkit.Photograph(t, page, size), paintRGBA(t, images, frameOf(size, sheet))
	if dir := os.Getenv("CASKFILM_SCREENSHOTS"); dir != "" {
		testkit.Write(t, filepath.Join(dir, "chromium.png"), string(encodePNG(t, want)))
		testkit.Write(t, filepath.Join(dir, "painted.png"), string(encodePNG(t, got)))
	}
	for i, twin := range twins {
		var mean, far float64
		for pixel := range cellSide * cellSide {
			at := got.PixOffset(corner(i).X+pixel%cellSide, corner(i).Y+pixel/cellSide)
			for c := range 3 {
				off := max(got.Pix[at+c], want.Pix[at+c]) - min(got.Pix[at+c], want.Pix[at+c])
				mean += float64(off) / (3 * cellSide * cellSide)
				if off > farLevels {
					far += 1.0 / (3 * cellSide * cellSide)
				}
			}
		}
		report := t.Logf
		if mean > meanLevels || far > farShare {
			report = t.Errorf
		}
		report("%s: off by %.2f levels on average, and %.2f%% by more than %d", twin.name, mean, 100*far, farLevels)
	}
}
