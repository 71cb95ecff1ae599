package lottie_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/fonts"
	"caskfilm/flow/imported"
	flowlottie "caskfilm/flow/lottie"
	"caskfilm/media/lottie"
	"caskfilm/media/mediatime"
	"caskfilm/media/paint"
	"caskfilm/media/vector"
)

var typefaces = fonts.New("")

// Parts of files. Their keys have no quotes, and their texts have single ones.
const (
	red    = `{ty:'fl',c:{k:[1,0,0,1]},o:{k:100}}`
	blue   = `{ty:'fl',c:{k:[0,0,1,1]},o:{k:100}}`
	pen    = `{ty:'st',c:{k:[0,0,1,1]},o:{k:100},w:{k:4},lc:1,lj:1}`
	evenly = `o:{x:0,y:0},i:{x:1,y:1}`
)

func square(x, y, side float64) string {
	return fmt.Sprintf(`{ty:'rc',d:1,p:{k:[%v,%v]},s:{k:[%v,%v]},r:{k:0}}`, x, y, side, side)
}

func line(x1, y1, x2, y2 float64) string {
	return fmt.Sprintf(`{ty:'sh',ks:{k:{c:false,v:[[%v,%v],[%v,%v]],i:[[0,0],[0,0]],o:[[0,0],[0,0]]}}}`, x1, y1, x2, y2)
}

// shapes is a layer that lasts the whole file, with some more fields.
func shapes(more string, items ...string) string {
	return `{ty:4,ip:0,op:20,shapes:[` + strings.Join(items, ",") + `]` + strings.TrimSuffix(","+more, ",") + `}`
}

// file is 100 pixels square, and has 20 frames in 2 s.
func file(more string, layers ...string) []byte {
	text := `{v:'5.7.0',fr:10,ip:0,op:20,w:100,h:100,layers:[` + strings.Join(layers, ",") + `]` + strings.TrimSuffix(","+more, ",") + `}`
	return []byte(testkit.LooseJSON(text))
}

func convert(data []byte) (*imported.Tree, error) {
	read, err := lottie.Read(data)
	if err != nil {
		return nil, err
	}
	return flowlottie.Convert(read, typefaces)
}

func treeOf(t *testing.T, data []byte) *imported.Tree {
	t.Helper()
	return testkit.Must(convert(data))(t)
}

func frameOf(t *testing.T, tree *imported.Tree) func(frame float64) *image.NRGBA {
	scene := evaluate.New(testkit.Must(flowlottie.StateOf(tree))(t), evaluate.Options{Fonts: typefaces})
	drawer := drawing.New(scene, drawing.Options{Size: image.Pt(100, 100), Region: vector.Rect{Max: tree.Size}})
	return func(frame float64) *image.NRGBA {
		at := mediatime.Ticks(frame * float64(mediatime.Second) / 10)
		return testkit.Must(paint.New(nil, 1).NRGBA(t.Context(), drawer.Frame(at)))(t)
	}
}

// spot is the colour of a pixel in a frame.
type spot struct {
	frame float64
	x, y  int
	want  color.NRGBA
}

var isRed, isBlue, isClear = color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}, color.NRGBA{}

func (s spot) check(t *testing.T, frame func(float64) *image.NRGBA) {
	t.Helper()
	const slack = 5
	got := frame(s.frame).NRGBAAt(s.x, s.y)
	off := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	if off(got.A, s.want.A) > slack || s.want.A > 0 && max(off(got.R, s.want.R), off(got.G, s.want.G), off(got.B, s.want.B)) > slack {
		t.Errorf("in frame %v, (%d, %d) is %v; want %v", s.frame, s.x, s.y, got, s.want)
	}
}
