package svg

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"caskfilm/internal/fault"
	"caskfilm/media/raster"
	"caskfilm/media/svg/dom"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

var fonts = &typeset.Fonts{}

func TestMain(m *testing.M) {
	fonts.Index, _ = os.MkdirTemp("", "fonts")
	defer os.RemoveAll(fonts.Index)
	m.Run()
}

func wrap(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 4 1">` + body + `</svg>`
}

func read(t *testing.T, file, folder string) *Drawing {
	t.Helper()
	drawing, err := Read([]byte(file), Options{Fonts: fonts, Folder: folder})
	if err != nil {
		t.Fatal(err)
	}
	return drawing
}

// cells paints a drawing as four squares, and names the colour in the middle of each by a letter: in lower case if it is half opaque.
func cells(t *testing.T, d *Drawing) string {
	t.Helper()
	const side = 16
	frame := vector.Rect{Max: vector.Pt(4*side, side)}
	painted, err := d.Paint(t.Context(), d.Root, raster.RectToRect(vector.Rect{Max: d.Size}, frame), frame.Round().Max)
	if err != nil {
		t.Fatal(err)
	}
	var letters string
	for x := side / 2; x < 4*side; x += side {
		c := painted.NRGBAAt(x, side/2)
		letter := string("KBGCRMYW"[c.R>>7<<2|c.G>>7<<1|c.B>>7])
		if c.A < 64 {
			letter = "."
		} else if c.A < 192 {
			letter = strings.ToLower(letter)
		}
		letters += letter
	}
	return letters
}

func TestAFilterInLinearLightIsListedWhereThatShows(t *testing.T) {
	const (
		red, green = `<rect width="2" height="1" fill="red"/>`, `<rect x="2" width="2" height="1" fill="lime"/>`
		blur       = `<feGaussianBlur stdDeviation="0.2"/>`
		glow       = blur + `<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>`
		grey       = `<feFlood flood-color="gray"/>`
	)
	for name, c := range map[string]struct {
		filter, content string
		listed          bool
	}{
		"two colours blurred":         {blur, red + green, true},
		"in sRGB":                     {`<feGaussianBlur stdDeviation="0.2" color-interpolation-filters="sRGB"/>`, red + green, false},
		"far apart":                   {blur, red + `<rect x="3" width="1" height="1" fill="lime"/>`, false},
		"alike":                       {blur, red + `<rect x="2" width="2" height="1" fill="#e01010"/>`, false},
		"one colour":                  {glow, `<rect width="2" height="1" fill="teal" fill-opacity="0.5" stroke="teal"/>`, false},
		"one screened on itself":      {blur + `<feBlend in2="SourceGraphic" mode="screen"/>`, `<circle r="1" fill="teal"/>`, false},
		"a shadow":                    {`<feDropShadow/>`, red + green, false},
		"a shadow that shows through": {`<feDropShadow dx="0" dy="0"/>`, `<circle r="1" fill="white" fill-opacity="0.5"/>`, true},
		"a multiply":                  {grey + `<feBlend in2="SourceGraphic" mode="multiply"/>`, red, false},
		"an overlay":                  {grey + `<feBlend in2="SourceGraphic" mode="overlay"/>`, `<circle r="1" fill="teal"/>`, true},
	} {
		drawing := read(t, wrap(`<filter id="f">`+c.filter+`</filter><g filter="url(#f)">`+c.content+`</g>`), "")
		if listed := drawing.Omitted(Shade); (listed != nil) != c.listed || drawing.Omitted(Undrawn) != nil {
			t.Errorf("%s: it lists %v", name, drawing.Omissions)
		}
	}
}

func TestAPatternHasNoSeams(t *testing.T) {
	for _, tile := range []string{
		`<rect width="1" height="1"/>`,
		`<path d="M-1 .2H2" stroke="#000" stroke-width="2"/><circle r=".3" fill="red"/>`,
		`<linearGradient id="g"><stop/><stop offset="1" stop-color="red"/></linearGradient><rect width=".43" height=".43" fill="url(#g)"/>`,
	} {
		d := read(t, wrap(`<pattern id="p" width=".43" height=".43" patternUnits="userSpaceOnUse" patternTransform="rotate(20)">`+
			tile+`</pattern>`+all+`fill="url(#p)"/>`), "")
		painted, err := d.Paint(t.Context(), d.Root, vector.Affine{XX: 16, YY: 16}, image.Pt(64, 16))
		if err != nil {
			t.Fatal(err)
		}
		for i := 3; i < len(painted.Pix); i += 4 {
			if painted.Pix[i] < 252 {
				t.Fatalf("%s leaves a pixel with an alpha of %d", tile, painted.Pix[i])
			}
		}
	}
}

func twoPixels() []byte {
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	pixels.Set(0, 0, color.NRGBA{R: 255, A: 255})
	pixels.Set(1, 0, color.NRGBA{B: 255, A: 255})
	var file bytes.Buffer
	_ = png.Encode(&file, pixels)
	return file.Bytes()
}

const (
	first     = `<rect id="r" width="1" height="1"/>`
	all       = `<rect width="4" height="1" `
	redToBlue = `<stop offset="50%" stop-color="red"/><stop offset=".5" style="stop-color:blue"/>`
	filtered  = `</filter><rect width="1" height="1" fill="red" filter="url(#f)"/>`
	filter    = `<filter id="f" filterUnits="userSpaceOnUse" x="0" y="-1" width="4" height="3">`
	hardAlpha = `<feColorMatrix in="SourceAlpha" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0" result="hard"/>`
	toBlue    = `<feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 1 0"/>`
)

var features = map[string]struct{ body, want string }{
	"shapes": {`<circle cx=".5" cy=".5" r=".4"/><ellipse cx="1.5" cy="50%" ry=".3" fill="#f00"/>
		<polygon points="2,0 3,0 2.5,1" fill="rgb(0 100% 0)"/><line x1="3" x2="4" y1=".5" y2=".5" stroke="blue"/>`, "KRGB"},
	"units":      {`<rect x="25%" width=".75pt" height="1in"/><rect x="1.5em" font-size="2" width="1e0" height="1"/>`, ".K.K"},
	"transforms": {`<g transform="translate(4)scale(-1,1)"><rect width="1" height="1" transform="rotate(180 1 .5)"/></g>`, "..K."},
	"origin": {`<rect x="1" width="1" height="1" style="transform:scale(3);transform-box:fill-box;transform-origin:center"/>`,
		"KKK."},
	"even-odd": {`<path d="M0 0h3v1H0zM1 0h1v1H1z" fill-rule="evenodd"/>`, "K.K."},
	"dashes":   {`<path d="M0 .5h4" stroke="red" stroke-dasharray="2" stroke-dashoffset="2" pathLength="8"/>`, ".R.R"},
	"order":    {all + `fill="red" stroke="blue" stroke-width="3" paint-order="stroke"/>`, "RRRR"},
	"opacity":  {`<g opacity=".5">` + first + `<rect width="2" height="1" fill="red"/></g>`, "rr.."},
	"hidden":   {`<g visibility="hidden">` + all + `/><rect width="1" height="1" visibility="visible"/></g>` + all + `display="none"/>`, "K..."},
	"use":      {`<defs>` + first + `</defs><use href="#r" x="1" fill="red"/><use xlink:href="#r" x="3"/>`, ".R.K"},
	"symbol": {`<symbol id="s" viewBox="0 0 9 9" preserveAspectRatio="xMaxYMid"><circle r="99"/></symbol><use href="#s" x="1" width="2"/>`,
		".KK."},
	"viewport": {`<svg x="1" width="3" viewBox="0 0 9 9" preserveAspectRatio="xMaxYMin"><rect width="9" height="9"/></svg>`, "...K"},
	"switch":   {`<switch><foreignObject/>` + all + `systemLanguage="fr"/>` + first + all + `/></switch>`, "K..."},
	"cascade": {`<style>#a{fill:red} rect{fill:blue} g>.b{fill:lime!important} @media print{rect{fill:#fff!important}}</style>
		<g><rect width="4" height="1" fill="white"/><rect id="a" width="3" height="1"/><rect class="x b" width="2" height="1" style="fill:red"/>
		<rect id="a" width="1" height="1" style="fill:cyan"/></g>`, "CGRB"},
	"variables": {`<style>:root{--a:var(--b);--b:red}</style><g color="blue">` + all + `fill="currentColor"/>
		<rect width="2" height="1" style="fill:var(--a)"/><rect width="1" height="1" style="fill:var(--c, lime)"/></g>`, "GRBB"},
	"fallback":     {all + `style="fill:red;fill:color(display-p3 0 0 1)"/><rect width="1" height="1" fill="url(#no) blue"/>`, "BRRR"},
	"CSS geometry": {`<rect height="1" style="x:1px;width:2px"/>`, ".KK."},
	"gradient": {`<linearGradient id="a">` + redToBlue + `</linearGradient>
		<linearGradient id="b" href="#a" x2="2" gradientUnits="userSpaceOnUse" spreadMethod="reflect"/>` + all + `fill="url(#b)"/>`, "RBBR"},
	"radial": {`<radialGradient id="a" gradientTransform="translate(.25)">` + redToBlue + `</radialGradient>` + all + `fill="url('#a')"/>`,
		"BBRR"},
	"pattern": {`<pattern id="p" x="1" width="2" height="1" patternUnits="userSpaceOnUse">` + first + `</pattern>` + all + `fill="url(#p)"/>`,
		".K.K"},
	"clip": {`<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".25" height="1" fill="none"/><rect x=".5" width=".25" height="1"/>
		</clipPath>` + all + `clip-path="url(#c)"/>`, "K.K."},
	"mask": {`<mask id="m"><rect width="3" height="1" fill="gray"/><rect width="2" height="1" fill="#fff"/>` + first + `</mask>` +
		all + `fill="red" mask="url(#m)"/>`, ".Rr."},
	"alpha mask": {`<mask id="m" style="mask-type:alpha">` + first + `</mask>` + all + `fill="red" mask="url(#m)"/>`, "R..."},
	"markers": {`<marker id="m" overflow="visible" orient="auto-start-reverse"><path d="M0-.5h1v1H0z" fill="context-stroke"/></marker>
		<path d="M1 .5H3" stroke="red" stroke-opacity="0" marker-start="url(#m)" marker-end="url(#m)"/>`, "R..R"},
	"blend": {all + `fill="yellow"/><rect width="1" height="1" fill="cyan" style="mix-blend-mode:multiply"/>
		<g style="isolation:isolate"><rect x="1" width="1" height="1" fill="cyan" style="mix-blend-mode:multiply"/></g>`, "GCYY"},
	"drop shadow": {filter + `<feDropShadow dx="2" dy="0" stdDeviation=".05" flood-color="blue"/>` + filtered, "R.B."},
	"Figma's shadow": {filter + `<feFlood flood-opacity="0" result="fix"/>` + hardAlpha + `<feOffset dx="1"/><feGaussianBlur stdDeviation=".1"/>
		<feComposite in2="hard" operator="out"/>` + toBlue + `<feBlend in2="fix" result="e"/><feBlend in="SourceGraphic" in2="e"/>` + filtered,
		"RB.."},
	"inner shadow": {filter + hardAlpha + `<feOffset dx=".8"/><feComposite in2="hard" operator="arithmetic" k2="-1" k3="1"/>` + toBlue +
		`<feBlend in2="SourceGraphic"/>` + filtered, "B..."},
	"spread":     {filter + `<feMorphology operator="dilate" radius="1"/>` + filtered, "RR.."},
	"region":     {`<filter id="f"><feFlood flood-color="lime"/>` + filtered, "G..."},
	"CSS filter": {`<rect width="1" height="1" fill="red" style="filter:drop-shadow(3px 0 rgba(0,0,255,.5)) invert(1)"/>`, "C..y"},
	"image": {`<image x="1" width="2" href="data:image/png;base64,` + base64.StdEncoding.EncodeToString(twoPixels()) + `"/>`,
		".RB."},
	"SVG image": {`<image width="4" height="1" href="data:image/svg+xml,%3Csvg viewBox='0 0 2 1'%3E%3Ccircle r='9'/%3E%3C/svg%3E"/>`,
		".KK."},
	"text": {`<text x="2" y="1.5" font-family="Inter" font-size="2" text-anchor="middle" stroke="red" stroke-width=".6">
		H<tspan stroke="blue">H</tspan> </text>`, "RRBB"},
}

func TestFeaturesAreDrawn(t *testing.T) {
	for name, feature := range features {
		drawing := read(t, wrap(feature.body), "")
		if got := cells(t, drawing); got != feature.want || drawing.Omissions != nil {
			t.Errorf("%s is %s, not %s, and omits %v", name, got, feature.want, drawing.Omissions)
		}
	}
}

func TestAShadowChainIsOneProperty(t *testing.T) {
	root := read(t, wrap(features["Figma's shadow"].body), "").Root
	for root.Shadow == nil && len(root.Children) == 1 {
		root = root.Children[0]
	}
	if s := root.Shadow; s == nil || s.Offset != vector.Pt(1, 0) || s.Blur != 0.1 || s.Colour.B < 0.99 || root.Count() != 2 {
		t.Errorf("the shadow is %+v, in %d nodes", s, root.Count())
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	plain := wrap(`<rect id="é" width="1" height="1" fill="red"/>`)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + plain)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	packer.Write([]byte(plain))
	packer.Close()
	for name, file := range map[string]string{
		"marked": "\ufeff\r\n" + plain + "\x00", "UTF-16": wide, "gzipped": packed.String(),
		"Latin-1":  `<?xml version="1.1" encoding="ISO-8859-1"?>` + strings.Replace(plain, "é", "\xe9", 1),
		"prefixed": `<s:svg xmlns:s="http://www.w3.org/2000/svg" width="4mm" height="1mm"><s:rect id="é" width="1mm" height="9" fill="red"/></s:svg>`,
		"entities": `<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY c "red"><!ENTITY st0 'fill:&c;'>]>
			<svg xmlns="&ns;" viewBox="0 0 4 1"><rect id="é" width="1" height="1" style="&st0;"/></svg>`,
	} {
		if drawing := read(t, file, ""); cells(t, drawing) != "R..." || drawing.Root.Name != "é" {
			t.Errorf("%s is %s, named %q", name, cells(t, drawing), drawing.Root.Name)
		}
	}
}

func TestWhatIsNotDrawnIsListed(t *testing.T) {
	for body, want := range map[string]Omission{
		filter + `<feTurbulence/>` + filtered:             {Undrawn, "<feTurbulence>"},
		`<foreignObject/>`:                                {Undrawn, "<foreignObject>"},
		`<use href="other.svg#a"/>`:                       {Linked, "in another file"},
		all + `fill="oklch(1 0 0)"/>`:                     {Undrawn, "fill: oklch"},
		all + `clip-path="circle(5%)"/>`:                  {Undrawn, "clip-path"},
		all + `style="text-shadow:1px 1px"/>`:             {Undrawn, "text-shadow"},
		`<image href="data:image/png;base64,AAAA"/>`:      {Undrawn, "an embedded image"},
		`<set attributeName="x"/>`:                        {Motion, "<set>"},
		`<style>@keyframes a{to{opacity:0}}</style>`:      {Motion, "CSS animation"},
		`<style>@font-face{font-family:a}</style>`:        {Font, "@font-face"},
		`<g id="a"><use href="#a"/></g>`:                  {Flaw, "refers to itself"},
		`<path d="M0 0h1v1L-nan"/>`:                       {Flaw, "as far as it is sound"},
		`<text font-family="No Such Family">words</text>`: {Font, `"No Such Family"`},
	} {
		if got := read(t, wrap(body), "").Omitted(want.Kind); len(got) != 1 || !strings.Contains(got[0], want.What) {
			t.Errorf("%s omits %q", body, got)
		}
	}
}

func TestOnlyImagesInItsFolderAreRead(t *testing.T) {
	outside := t.TempDir()
	folder, private := filepath.Join(outside, "art"), filepath.Join(outside, "private.png")
	os.Mkdir(folder, 0o777)
	os.WriteFile(private, twoPixels(), 0o666)
	os.WriteFile(filepath.Join(folder, "a b.png"), twoPixels(), 0o666)
	os.Symlink(private, filepath.Join(folder, "link.png"))
	for address, want := range map[string]string{
		"a%20b.png": "RB..", "../private.png": "....", "%2e%2e/private.png": "....", private: "....", "file://" + private: "....",
		"link.png": "....", "gone.png": "....",
	} {
		drawing := read(t, wrap(`<image width="2" href="`+address+`"/>`), folder)
		if got := cells(t, drawing); got != want || (drawing.Omissions == nil) != (want != "....") {
			t.Errorf("%s is %s, and omits %v", address, got, drawing.Omissions)
		}
	}
}

func TestWhatImagesExpandToCountsTowardsOneLimit(t *testing.T) {
	grows := `<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("a", 60000) + `">]><broken` + strings.Repeat("&a;", 600)
	embedded := `<image href="data:;base64,` + base64.StdEncoding.EncodeToString([]byte(grows)) + `"/>`
	if got := read(t, wrap(strings.Repeat(embedded, 3)), "").Omitted(Undrawn); len(got) != 2 || !strings.Contains(got[1], "64 MB in all") {
		t.Errorf("it omits %q", got)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	uses, laughs := `<defs><path id="0" d="M0 0`+strings.Repeat(" ", 9000)+`z"/>`, `<!DOCTYPE svg [<!ENTITY e0 "ha">`
	for i := range 30 {
		uses += fmt.Sprintf(`<g id="%d"><use href="#%d"/><use href="#%[2]d"/></g>`, i+1, i)
		laughs += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;">`, i+1, i)
	}
	repeated := `<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("a", 60000) + `">]>` + wrap(strings.Repeat("&a;", 2000))
	for _, bad := range []struct {
		file, says string
		code       fault.Code
	}{
		{"", "not an SVG", fault.BadMedia},
		{"<html/>", "not an SVG", fault.BadMedia},
		{"<svg>\n<g></svg>", "line 2", fault.BadMedia},
		{"<svg/>", "no size", fault.BadMedia},
		{"\x1f\x8b\x08", "unpacked", fault.BadMedia},
		{`<!DOCTYPE svg [<!ENTITY a SYSTEM "private.txt">]>` + wrap("<text>&a;</text>"), "&a;", fault.BadMedia},
		{wrap(strings.Repeat("<g>", dom.MaxDepth)), "200 deep", fault.OutOfRange},
		{wrap(uses + `</defs><use href="#30"/>`), "1000000 elements", fault.OutOfRange},
		{laughs + "]>" + wrap("&e30;"), "65536 bytes", fault.OutOfRange},
		{repeated, "64 MB", fault.OutOfRange},
	} {
		if _, err := Read([]byte(bad.file), Options{Fonts: fonts}); !fault.Is(err, bad.code) || !strings.Contains(err.Error(), bad.says) {
			t.Errorf("%.60q gives %v", bad.file, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, feature := range features {
		f.Add([]byte(wrap(feature.body)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		drawing, err := Read(file, Options{Fonts: fonts})
		if err != nil {
			return
		}
		m := raster.RectToRect(vector.Rect{Max: drawing.Size}, vector.Rect{Max: vector.Pt(8, 8)})
		if _, err := drawing.Paint(t.Context(), drawing.Root, m, image.Pt(8, 8)); err != nil && !fault.Is(err, fault.BadMedia) {
			t.Error(err)
		}
	})
}

// BenchmarkRead reads 20,000 paths in 500 classes, as a map is exported.
func BenchmarkRead(b *testing.B) {
	var body strings.Builder
	for i := range 500 {
		fmt.Fprintf(&body, "<style>.st%d{fill:#%06x;stroke:#fff;stroke-width:.001}</style>", i, i*33000)
	}
	for i := range 20000 {
		fmt.Fprintf(&body, `<path class="st%d" d="M%g %g%sz"/>`, i%500, float64(i%200)/50, float64(i/200)/100,
			strings.Repeat("c.002-.001.004.003.001.001", 10))
	}
	file := []byte(wrap(body.String()))
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		if _, err := Read(file, Options{Fonts: fonts}); err != nil {
			b.Fatal(err)
		}
	}
}
