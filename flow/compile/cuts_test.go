package compile

import (
	"slices"
	"testing"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

func TestPiecesAreCutWhereScenesComeAndGo(t *testing.T) {
	type scenes map[id.Node][2]int
	for name, c := range map[string]struct {
		scenes   scenes
		from, to int
		want     []int
	}{
		"nothing":                  {to: 130, want: []int{0, 60, 120}},
		"two scenes":               {scenes: scenes{"a": {0, 150}, "b": {150, 300}}, to: 300, want: []int{0, 60, 120, 150, 210, 270}},
		"the second, moved":        {scenes: scenes{"a": {0, 171}, "b": {171, 321}}, to: 321, want: []int{0, 60, 120, 171, 231, 291}},
		"an overlay":               {scenes: scenes{"a": {0, 250}, "b": {70, 100}}, to: 250, want: []int{0, 60, 70, 100, 120, 180, 240}},
		"a cut just after a piece": {scenes: scenes{"a": {0, 63}, "b": {63, 100}}, to: 100, want: []int{0, 63}},
		"a flurry":                 {scenes: scenes{"a": {20, 60}, "b": {22, 60}, "c": {24, 60}}, to: 60, want: []int{0, 20}},
		"a part of the film":       {scenes: scenes{"a": {10, 200}}, from: 30, to: 150, want: []int{0, 40, 100}},
	} {
		cuts := cutter{rate: mediatime.PerSecond(30)}
		for frame := c.from; frame < c.to; frame++ {
			var showing []sighting
			for scene, span := range c.scenes {
				if span[0] <= frame && frame < span[1] {
					showing = append(showing, sighting{scene: scene, age: frame - span[0]})
				}
			}
			cuts.add(showing)
		}
		if got := cuts.starts(); !slices.Equal(got, c.want) {
			t.Errorf("%s: pieces start at %v, not %v", name, got, c.want)
		}
	}
}
