package evaluate_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"caskfilm/e2e/flowscene"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

const second = mediatime.Second

func newScene(t testing.TB, outline string) *evaluate.Scene {
	t.Helper()
	return flowscene.New(t, flowscene.Sized(1000, 500), outline)
}

func show(r vector.Rect) string {
	round := func(v float64) float64 { return math.Round(v*10)/10 + 0 }
	return fmt.Sprintf("%v,%v %vx%v", round(r.Min.X), round(r.Min.Y), round(r.Size().X), round(r.Size().Y))
}

func TestWhereANodeIsOnTheScreenAtOneSecond(t *testing.T) {
	const square = " width=100 height=100"
	for name, c := range map[string]struct{ outline, want string }{
		"in its parent's padding": {"container x=10 y=20 padding=5\n container#n x=1" + square, "16,25 100x100"},
		"scaled about its middle": {"container#n x=100 y=100 scale=2" + square, "50,50 200x200"},
		"turned about a corner":   {"container#n width=100 height=10 rotation=90 anchor_x=0 anchor_y=0", "-10,0 10x100"},
		"skewed":                  {"container#n skew=45" + square, "-50,0 200x100"},
		"placed and offset":       {"container#n place=bottom_right x=-10" + square, "840,375 100x100"},
		"in the root's column":    {"root layout=column justify=end align=centre\ncontainer#n" + square, "450,375 100x100"},
		"after a keyed width":     {"container layout=row\n container width@0=0 width@2=60\n container#n" + square, "30,0 100x100"},
		"after a keyed gap": {"container layout=row width=500 height=100 gap@0=0 gap@2=8\n icon icon=x\n container#n" + square,
			"68,0 100x100"},
		"from pixels to a part":  {"container#n height=10 width@0=100 width@2=50%", "0,0 300x10"},
		"filling a keyed parent": {"container height=10 width@0=0 width@2=80\n container#n width=fill height=fill", "0,0 40x10"},
		"after one that is late": {"container layout=row\n container start=5 scale=3" + square + "\n container#n" + square,
			"100,0 100x100"},
		"in a hidden one's slot": {"container layout=row\n container visible=false" + square + "\n container#n" + square, "0,0 100x100"},
		"and in a mask's":        {"container layout=row\n container#m" + square + "\n container#n mask_id=m" + square, "0,0 100x100"},
		"hugging a moving child": {"container#n fill=red\n container x@0=0 x@2=900" + square, "0,0 100x100"},
		"as a bare group":        {"container#n scale=2\n container\n  container x=300 y=200" + square, "250,150 200x200"},
		"as a placed bare group": {"container#n place=centre\n container x=300 y=200" + square, "450,200 100x100"},
		"as path data says":      {`path#n d="M100 50 H300 V90 Z" x=5`, "105,50 200x40"},
		"as path data in a row":  {"container layout=row x=7\n path#n d=\"M100 50 H300 V90 Z\"", "7,0 200x40"},
		"as fitted path data":    {`path#n d="M100 50 H300 V90 Z" width=100`, "0,0 100x20"},
		"as a level line":        {"path#n shape=line width=300 y=9", "0,9 300x0"},
		"on a browser's screen": {"container device=browser width=800 height=400\n container#n width=fill height=fill",
			"0,27.8 800x372.2"},
		"as a phone of a height":  {"container#n device=phone height=441", "0,0 210x441"},
		"as a window that hugs":   {"container#n device=window layout=column\n container" + square, "0,0 100x123.1"},
		"through the camera":      {"camera zoom@0=1 zoom@2=4 centre_x=100 centre_y=100\ncontainer#n" + square, "300,50 200x200"},
		"fixed to the screen":     {"camera zoom=3\ncontainer fixed=true x=5\n container#n" + square, "5,0 100x100"},
		"framed by the camera":    {"camera +n:frame@0,1\ncontainer#n x=700" + square, "300,50 400x400"},
		"as a pointer that aimed": {"container#b x=200 y=200" + square + "\npointer#n size=100 +b:move@0,1", "250,250 66x100"},
	} {
		scene := newScene(t, c.outline)
		scene.At(0) // what is remembered of another time must not be used
		if got := show(scene.Locate("n", second).ScreenBounds()); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

const sentence = `text="The quick brown fox jumps over the lazy dog and runs away" font_size=50`

func TestTextWrapsRatherThanRunOff(t *testing.T) {
	for _, outline := range []string{
		"text#n " + sentence,
		"text#n x=500 " + sentence,
		"container fill=red padding=100 place=centre\n text#n " + sentence,
		"container layout=row x=50\n icon icon=x\n container layout=column\n  text#n " + sentence,
		`text#n font_size=50 text="` + strings.Repeat("漢字", 30) + `"`,
	} {
		scene := newScene(t, outline)
		n := scene.Locate("n", 0)
		if len(n.Text.Lines) < 2 || n.Bounds().Max.X > scene.SafeArea().Max.X+0.01 || n.Text.Size.X > n.Box.Size().X+0.01 {
			t.Errorf("%s\nhas %d lines in %s", outline, len(n.Text.Lines), show(n.Bounds()))
		}
	}
}

func TestTheLinesOfAHeadlineCloseUp(t *testing.T) {
	for given, want := range map[string]float64{
		`font_size=120 text="Ship it"`:                                   1.2,
		`font_size=120 width=600 text="Ship café today"`:                 1.05,
		`font_size=83 width=400 text="Ship café today"`:                  1.125,
		`font_size=40 width=200 text="Ship café today"`:                  1.2,
		`font_size=120 width=600 text="Ship café Été"`:                   1.2,
		`font_size=120 width=600 text="Ship café today" line_height=1.2`: 1.2,
	} {
		text := flowscene.New(t, flowscene.Sized(1920, 1080), "text#n "+given).Locate("n", 0)
		if got := text.Text.Size.Y / text.Properties.FontSize / float64(len(text.Text.Lines)); math.Abs(got-want) > 0.005 {
			t.Errorf("%s: %d lines are %.3f high, want %v", given, len(text.Text.Lines), got, want)
		}
	}
}

func TestTextFitsItsBox(t *testing.T) {
	scene := newScene(t, `
		text#shrunk width=300 height=60 text_fit=shrink `+sentence+`
		container width=300 height=130
			text#cut width=fill height=fill text_fit=ellipsis `+sentence+`
		text#centred width=300 height=100 text_align=centre vertical_align=bottom text=Hi font_size=50`)
	if text := scene.Locate("shrunk", 0).Text; text.Scale >= 1 || text.Size.Y > 60 || text.Truncated {
		t.Errorf("shrunk by %v to %v", text.Scale, text.Size)
	}
	if text := scene.Locate("cut", 0).Text; len(text.Lines) != 2 || !text.Truncated {
		t.Errorf("cut to %d lines", len(text.Lines))
	}
	if box := scene.Locate("centred", 0).Text.Box(); math.Abs(box.Centre().X-150) > 1e-6 || math.Abs(box.Max.Y-100) > 1e-6 {
		t.Errorf("centred at %s", show(box))
	}
}

func TestABarThatOpensUncoversItsTextWithoutReflowingIt(t *testing.T) {
	for _, how := range []string{"height=80", "layout=row", "layout=column padding=10"} {
		scene := newScene(t, "container clip=true width@0=0 width@2=600 "+how+"\n text#n text=\"Ada Lovelace, analyst\" font_size=40")
		if lines := scene.Locate("n", second/2).Text.Lines; len(lines) != 1 {
			t.Errorf("with %s it has %d lines", how, len(lines))
		}
	}
}

func TestCountingUpLeavesTheLayoutAlone(t *testing.T) {
	scene := newScene(t, "container layout=row\n text#count number=$0,0 value=12000 +count_up@0,2\n icon#next icon=x")
	first, last := scene.Locate("count", 0).Text, scene.Locate("count", 2*second).Text
	if first.Lines[0].Text != "$0" || last.Lines[0].Text != "$12,000" {
		t.Errorf("it counts from %s to %s", first.Lines[0].Text, last.Lines[0].Text)
	}
	if from, to := scene.Locate("next", 0).Bounds(), scene.Locate("next", 2*second).Bounds(); from != to {
		t.Errorf("its neighbour moves from %s to %s", show(from), show(to))
	}
}

func TestNamesAreFilledAndAMissingFontIsReported(t *testing.T) {
	state := flowscene.State(t, flowscene.Sized(1000, 500), `text#n text="Hi {{name}}" font="No Such Face"`)
	options := evaluate.Options{Fonts: flowscene.Fonts, Cache: &evaluate.Cache{}}
	for _, name := range []string{"Ada", "Grace"} {
		options.Fill = strings.NewReplacer("{{name}}", name).Replace
		if text := evaluate.New(state, options).Locate("n", 0).Text; text.Lines[0].Text != "Hi "+name || text.Err == nil {
			t.Errorf("it says %q, with the error %v", text.Lines[0].Text, text.Err)
		}
	}
}

func TestTheCacheKeepsWhatAnEditLeavesAlone(t *testing.T) {
	state := flowscene.State(t, flowscene.Sized(1000, 500), "text#a text=One\ntext#b text=Two")
	options := evaluate.Options{Fonts: flowscene.Fonts, Cache: &evaluate.Cache{}}
	before := evaluate.New(state, options).At(0).Root.Children

	state = edited(state, "b", "text", property.Text("Three"))
	after := evaluate.New(state, options).At(0).Root.Children
	if after[0].Text.Block != before[0].Text.Block || after[1].Text.Lines[0].Text != "Three" {
		t.Errorf("one text was set again, or the other says %q", after[1].Text.Lines[0].Text)
	}

	state = state.Draft(state.Base)
	composition := state.Composition()
	composition.Theme, _ = property.ThemePreset("light").Theme()
	state.SetComposition(composition)
	if evaluate.New(state, options).Locate("a", 0).Properties.Fill == before[0].Properties.Fill {
		t.Error("text keeps its colour under a new theme")
	}
}

func TestWhatShowsAndWhatLiesUnderAPoint(t *testing.T) {
	scene := newScene(t, `
		container#back width=200 height=200 clip=true
			container#disc x=100 y=100 width=200 height=200 shape=ellipse
		path#line d="M0 190 H400" stroke=red stroke_width=10
		container#late start=1 end=2 width=fill height=fill
		container#clear opacity=0 width=fill height=fill`)
	for _, c := range []struct {
		at    mediatime.Ticks
		point vector.Point
		want  []id.Node
	}{
		{0, vector.Pt(190, 192), []id.Node{"line", "disc", "back"}},
		{0, vector.Pt(105, 105), []id.Node{"back"}},
		{0, vector.Pt(220, 220), nil},
		{second, vector.Pt(220, 220), []id.Node{"late"}},
		{2 * second, vector.Pt(220, 220), nil},
	} {
		got := lists.Map(scene.At(c.at).Under(c.point), func(n *evaluate.Node) id.Node { return n.Model.ID })
		if !slices.Equal(got, c.want) {
			t.Errorf("at %v under %v: %v, want %v", c.at, c.point, got, c.want)
		}
	}
}

func TestATimeIsTheSameWhateverWasAskedBefore(t *testing.T) {
	const outline = `
		camera +p:follow@0,2
		container layout=row width=800 height=200 gap@0.5=0 gap@1=40 +stagger:rise_in@0.2,0.4
			text#t text="Some words" font_size@0=20 font_size@0.6=60
			container#a width=fill +grow_in@1.2,0.3 +fade_out@1.8,0.1
				icon icon=x place=centre
		pointer#p +a:click@0.3,0.5 +q:move@1,0.5
		pointer#q +p:move@0,1`
	describe := func(instant *evaluate.Instant) (text string) {
		for n := range instant.All() {
			text += fmt.Sprintln(n.Model.ID, n.Box, n.ToScreen, n.Opacity)
		}
		return text
	}
	shared := newScene(t, outline)
	var group sync.WaitGroup
	for i := range 20 {
		at := mediatime.Ticks(i*7%20) * second / 10
		want := describe(newScene(t, outline).At(at))
		group.Go(func() {
			if got := describe(shared.At(at)); got != want {
				t.Errorf("at %v:\n%swant\n%s", at, got, want)
			}
		})
	}
	group.Wait()
}
