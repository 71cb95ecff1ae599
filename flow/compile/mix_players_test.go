package compile

import (
	"slices"
	"testing"

	"caskfilm/flow"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/library"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

func TestAVideoIsHeardWhileItIsVisible(t *testing.T) {
	const second = mediatime.Second
	// toggled has keys at some seconds, each the opposite of the one before.
	toggled := func(visible bool, seconds ...mediatime.Ticks) model.Tracks {
		var keys []model.Key
		for _, at := range seconds {
			keys = append(keys, model.Key{Timing: anim.Timing{Time: at * second}, Value: property.Flag(visible)})
			visible = !visible
		}
		return model.Tracks{"visible": keys}
	}
	hidden := property.Values{"visible": property.Flag(false)}
	for name, c := range map[string]struct {
		video, container model.Node
		want             []mediatime.Ticks
	}{
		"always":                {want: []mediatime.Ticks{0, 8}},
		"hidden":                {video: model.Node{Values: hidden}},
		"in a hidden container": {container: model.Node{Values: hidden}},
		"hidden for a while":    {video: model.Node{Tracks: toggled(true, 1, 2, 4)}, want: []mediatime.Ticks{0, 2, 4, 8}},
		"shown by a key":        {video: model.Node{Values: hidden, Tracks: toggled(false, 1, 3)}, want: []mediatime.Ticks{3, 8}},
		"in a keyed container": {
			video:     model.Node{Start: second, Tracks: toggled(true, 0, 2, 3)},
			container: model.Node{End: 7 * second, Tracks: toggled(true, 0, 5, 6)},
			want:      []mediatime.Ticks{1, 2, 3, 5, 6, 7},
		},
	} {
		composition := model.NewComposition()
		composition.Duration = 10 * second
		empty, err := flow.Assemble(composition, nil)
		if err != nil {
			t.Fatal(err)
		}
		state := empty.Draft(empty.Base)
		media := library.Media{Kind: library.Video, Duration: 8 * second, Sound: &library.Sound{}}
		state.Assets.Put("asset_1", library.Asset{ID: "asset_1", Media: media})
		c.container.Kind, c.video.Kind = property.ContainerKind, property.ImageKind
		c.video.Values = property.Values{"asset_id": property.Text("asset_1"), "volume": property.Number(1)}.With(c.video.Values)
		if c.video.Parent, err = state.Add(c.container); err != nil {
			t.Fatal(err)
		}
		if _, err := state.Add(c.video); err != nil {
			t.Fatal(err)
		}
		var got []mediatime.Ticks
		for _, p := range playing(state, mediatime.Range{End: composition.Duration}) {
			got = append(got, p.Span.Start/second, p.Span.End/second)
			resumes, stops := p.Span.Start > c.video.Start, p.Span.End < 8*second
			if resumes != (p.FadeIn > 0) || stops != (p.FadeOut > 0) {
				t.Errorf("%s: in %v it fades for %v and %v", name, p.Span, p.FadeIn, p.FadeOut)
			}
			if p.start != c.video.Start {
				t.Errorf("%s: it plays from %v, out of step with its picture", name, p.start)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: it starts and stops at %d s, want %d", name, got, c.want)
		}
	}
}
