package layout

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"caskfilm/media/vector"
)

// words is so many words, each 50 wide and 20 high, with no room between them.
type words struct {
	count int
	calls *int
}

func (w words) Widths() (narrowest, widest float64) { return 50, 50 * float64(w.count) }

func (w words) Wrap(width float64) (size vector.Point, baseline float64) {
	if w.calls != nil {
		*w.calls++
	}
	perLine := min(max(math.Floor(width/50), 1), float64(w.count))
	return vector.Point{X: 50 * perLine, Y: 20 * math.Ceil(float64(w.count)/perLine)}, 15
}

var fill = Size{Unit: Fill}

func px(length float64) Size       { return Size{Unit: Pixels, Value: length} }
func part(share float64) Size      { return Size{Unit: Fraction, Value: share} }
func box(w, h float64) *Node       { return &Node{Width: px(w), Height: px(h)} }
func text(count int) *Node         { return &Node{Text: words{count: count}} }
func xy(x, y float64) vector.Point { return vector.Point{X: x, Y: y} }
func all(d float64) Edges          { return Edges{Top: d, Right: d, Bottom: d, Left: d} }

func group(width, height Size, how Arrangement, children ...*Node) *Node {
	return &Node{Width: width, Height: height, Arrangement: how, Children: children}
}

// describe writes each slot as "x,y wxh", with those of its children in brackets.
func describe(n *Node) string {
	size := n.Slot.Size()
	text := fmt.Sprintf("%.4g,%.4g %.4gx%.4g", n.Slot.Min.X, n.Slot.Min.Y, size.X, size.Y)
	var children []string
	for _, child := range n.Children {
		children = append(children, describe(child))
	}
	if children != nil {
		text += " [" + strings.Join(children, "; ") + "]"
	}
	return text
}

func TestSlots(t *testing.T) {
	var hug Size
	gap := xy(10, 10)
	photo := &Picture{Size: xy(400, 200), Shrinks: true}
	for name, c := range map[string]struct {
		node *Node
		want string
	}{
		"a row hugs": {group(hug, hug, Arrangement{Mode: Row, Gap: gap, Padding: all(5)}, box(30, 40), text(2)),
			"0,0 150x50 [5,5 30x40; 45,5 100x40]"},
		"fills share what is left, within their limits": {group(px(400), px(10), Arrangement{Mode: Row},
			box(100, 10), &Node{Width: Size{Unit: Fill, Max: 50}}, &Node{Width: fill}, &Node{Width: Size{Unit: Fill, Min: 150}}),
			"0,0 400x10 [0,0 100x10; 100,0 50x10; 150,0 100x10; 250,0 150x10]"},
		"halves make room for the gap": {group(px(210), px(10), Arrangement{Mode: Row, Gap: gap},
			&Node{Width: part(.5)}, &Node{Width: part(.5)}), "0,0 210x10 [0,0 100x10; 110,0 100x10]"},
		"text gives way in a row, and pixels do not": {group(px(200), hug, Arrangement{Mode: Row, Align: Centre}, box(100, 10), text(4)),
			"0,0 200x40 [0,15 100x10; 100,0 100x40]"},
		"space between": {group(px(100), hug, Arrangement{Mode: Row, Justify: SpaceBetween}, box(10, 10), box(10, 10), box(10, 10)),
			"0,0 100x10 [0,0 10x10; 45,0 10x10; 90,0 10x10]"},
		"a row wraps": {group(px(100), hug, Arrangement{Mode: Row, Wrap: true, Gap: gap, Justify: JustifyCentre},
			box(40, 10), box(40, 20), box(40, 10)), "0,0 100x40 [5,0 40x10; 55,0 40x20; 30,30 40x10]"},
		"baselines meet": {group(hug, hug, Arrangement{Mode: Row, Align: Baseline}, box(10, 40), text(1)),
			"0,0 60x45 [0,0 10x40; 10,25 50x20]"},
		"a column stretches, but not pictures": {group(px(600), hug, Arrangement{Mode: Column}, text(1), &Node{Picture: photo}),
			"0,0 600x220 [0,0 600x20; 0,20 400x200]"},
		"a rule spans a hugging column": {group(hug, hug, Arrangement{Mode: Column, Align: Centre},
			text(3), &Node{Width: fill, Height: px(1)}, text(1)), "0,0 150x41 [0,0 150x20; 0,20 150x1; 50,21 50x20]"},
		"a column fills down": {group(px(50), px(100), Arrangement{Mode: Column, Gap: gap}, text(1), &Node{Height: fill}),
			"0,0 50x100 [0,0 50x20; 0,30 50x70]"},
		"a column wraps": {group(px(50), px(25), Arrangement{Mode: Column, Wrap: true, Align: Start}, box(9, 10), box(9, 10), box(9, 10)),
			"0,0 50x25 [0,0 9x10; 0,10 9x10; 9,0 9x10]"},
		"a grid": {group(px(210), hug, Arrangement{Mode: Grid, Columns: 2, Gap: gap}, text(1), text(3), box(10, 10)),
			"0,0 210x60 [0,0 100x40; 110,0 100x40; 0,50 10x10]"},
		"text wraps at the safe area":    {text(30), "0,0 950x40"},
		"from where it starts":           {&Node{Text: words{count: 12}, Offset: xy(500, 0)}, "0,0 450x40"},
		"unless that is beyond the edge": {&Node{Text: words{count: 12}, Offset: xy(2000, 0)}, "0,0 600x20"},
		"or it has a limit of its own":   {&Node{Text: words{count: 30}, Width: Size{Max: 5000}}, "0,0 1500x20"},
		"a bubble hugs wrapped text": {group(Size{Max: 195}, hug, Arrangement{Padding: all(10)}, text(5)),
			"0,0 170x60 [10,10 150x40]"},
		"a place is inside the safe area": {&Node{Width: px(100), Height: px(50), Place: &vector.Point{X: 1, Y: 1}}, "850,400 100x50"},
		"but a bar bleeds":                {&Node{Width: fill, Height: px(50), Place: &vector.Point{Y: 1}}, "0,400 1000x50"},
		"a badge takes no room": {group(hug, hug, Arrangement{Mode: Row, Padding: all(5)},
			box(20, 20), &Node{Text: words{count: 2}, Absolute: true, Place: &vector.Point{X: 1}}), "0,0 30x30 [5,5 20x20; -70,0 100x20]"},
		"a backdrop takes none": {group(hug, hug, Arrangement{}, &Node{Width: fill, Height: fill, Picture: photo}, text(2)),
			"0,0 100x20 [0,0 100x20; 0,0 100x20]"},
		"a picture keeps its shape": {group(hug, px(50), Arrangement{Mode: Row}, &Node{Height: fill, Picture: photo}, box(5, 5)),
			"0,0 105x50 [0,0 100x50; 100,0 5x5]"},
		"and shrinks to its card": {group(px(100), hug, Arrangement{Mode: Column}, &Node{Picture: photo}), "0,0 100x50 [0,0 100x50]"},
	} {
		Arrange(group(hug, hug, Arrangement{Safe: all(50)}, c.node), xy(1000, 500))
		if got := describe(c.node); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestDeepTextIsWrappedOnce(t *testing.T) {
	calls := 0
	node := &Node{Text: words{count: 40, calls: &calls}}
	for depth := range 200 {
		node = &Node{Arrangement: Arrangement{Mode: Mode(depth % 4), Columns: 1}, Children: []*Node{node}}
	}
	Arrange(&Node{Children: []*Node{node}}, xy(1000, 500))
	if size := node.Slot.Size(); calls != 1 || size != xy(1000, 40) {
		t.Errorf("wrapped %d times, to %v", calls, size)
	}
}
