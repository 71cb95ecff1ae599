package evaluate_test

import (
	"fmt"
	"strings"
	"testing"

	"caskfilm/e2e/flowscene"
	"caskfilm/flow"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

func edited(state *flow.State, name id.Node, changed property.Name, value property.Value) *flow.State {
	draft := state.Draft(state.Base)
	node := *draft.Node(name)
	node.Values = node.Values.With(property.Values{changed: value})
	draft.Nodes.Put(name, node)
	return draft
}

// crowd is 5,000 nodes with ten keys each, in one container. A fiftieth of them show at a time.
func crowd(b *testing.B, container string) *flow.State {
	var outline strings.Builder
	fmt.Fprintln(&outline, "container", container)
	for i := range 5000 {
		kind := []string{"text#n%d text=Word", "container#n%d width=20 height=20"}[i%2]
		fmt.Fprintf(&outline, " "+kind+" start=%d end=%d", i, i%50, i%50+1)
		for key := range 10 {
			fmt.Fprintf(&outline, " y@%d=%d", key*5, key)
		}
		outline.WriteByte('\n')
	}
	return flowscene.State(b, flowscene.Sized(1920, 1080), outline.String())
}

func BenchmarkAmong5000Nodes(b *testing.B) {
	for _, c := range []struct{ name, container string }{{"free", "width=fill height=fill"}, {"grid", "layout=grid"}} {
		state := crowd(b, c.container)
		options := evaluate.Options{Fonts: flowscene.Fonts, Cache: &evaluate.Cache{}}
		scene := evaluate.New(state, options)
		scene.LocateAll(0)
		b.Run(c.name+"/box after an edit", func(b *testing.B) {
			for size := 1.0; b.Loop(); size++ {
				evaluate.New(edited(state, "n4999", "width", property.Number(size)), options).Locate("n4999", 0)
			}
		})
		b.Run(c.name+"/frame", func(b *testing.B) {
			for frame := mediatime.Ticks(0); b.Loop(); frame++ {
				scene.At(frame % 1500 * second / 30)
			}
		})
	}
}
