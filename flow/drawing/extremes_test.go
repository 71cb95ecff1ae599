package drawing_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"caskfilm/e2e/flowscene"
	"caskfilm/flow/drawing"
)

// awkward has settings that leave no room, no area or no content, by the kind that takes them.
var awkward = map[string][]string{
	"": {
		"width=0", "height=0", "width=fill", "height=fill", "width=1e6", "height=50%", "width=150%", "min_width=40", "max_width=1",
		"max_height=3", "x=-1e6", "y=30", "x@0=0 x@2=900", "place=bottom", "absolute=true", "scale=0", "scale_x=-1", "rotation=45",
		"skew=85", "fixed=true", "visible=false", "align_self=baseline", "shadow_blur=9", "blur=2", "background_blur=2", "stroke=red",
		"stroke_width=30", "trim_end=0.5", "dash=0", "+wipe_in@0.9,0.4", "+pop_in@1,0",
	},
	"container": {
		"layout=row", "layout=column", "layout=grid", "layout=row wrap=true", "layout=column wrap=true", "gap=-50", "padding=70",
		"clip=true", "device=phone", "device=browser title=a.b", "device=window", "device=laptop", "shape=ellipse", "radius=1e6",
		"justify=space_evenly", "fill=red",
	},
	"text": {
		`text="a b"`, `text=" "`, `text="\n"`, "text_fit=shrink", "text_fit=ellipsis", "max_lines=1", "number=0", "+word:reveal_in@0.9,0.4",
	},
	"image":   {"asset_id=asset_1", "crop=0.99", "fit=contain", "in=9 loop=true"},
	"path":    {`d="M5 5"`, `d="M5 5H5"`, `d="M0 0V9"`, "shape=arrow", "shape=arc end_angle=0", "shape=star", `view_box="0 0 1 9"`},
	"icon":    {"icon=x", "size=0"},
	"pointer": {"style=touch", "size=0", "+root:click@0,0.9"},
}

func awkwardOutline(random *rand.Rand) string {
	var outline strings.Builder
	kinds, depth := []string{"container", "container", "container", "text", "text", "image", "path", "icon", "pointer"}, 0
	for range 8 {
		kind := kinds[random.IntN(len(kinds))]
		depth = min(depth, random.IntN(6))
		fmt.Fprint(&outline, strings.Repeat(" ", depth), kind)
		for _, settings := range [][]string{awkward[kind], awkward[""]} {
			for _, i := range random.Perm(len(settings))[:min(len(settings)/2, 3)] {
				fmt.Fprint(&outline, " ", settings[i])
			}
		}
		outline.WriteByte('\n')
		if kind == "container" {
			depth++
		}
	}
	return outline.String()
}

func TestAwkwardTreesHaveFiniteBoxesAndPaint(t *testing.T) {
	trees := 600
	if testing.Short() {
		trees = 60
	}
	composition := flowscene.Sized(64, 64)
	composition.ShutterAngle = 10
	for seed := range trees {
		outline := awkwardOutline(rand.New(rand.NewPCG(uint64(seed), 0)))
		scene := flowscene.New(t, composition, outline, clip)
		for n := range scene.LocateAll(second).All() {
			if bounds := n.ScreenBounds(); !(bounds.Min.Length()+bounds.Max.Length() < math.Inf(1)) || n.Box.Size().MinSide() < 0 {
				t.Fatalf("%s has the box %v, at %v, in\n%s", n.Model.ID, n.Box, bounds, outline)
			}
		}
		painted(t, drawing.New(scene, drawing.Options{Images: footage{}}).Frame(second))
	}
}
