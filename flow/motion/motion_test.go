package motion

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

const second = mediatime.Second

var composition = model.NewComposition()

// state is all that an animation gives a node of 200 by 100 pixels.
type state struct {
	property.Set
	Effect
}

func player(node model.Node, composition model.Composition) (*Animation, func(mediatime.Ticks) state) {
	node.Kind = property.TextKind
	a, resting := New(&node, composition, Inherited{}), composition.Resting(&node)
	return a, func(t mediatime.Ticks) state {
		s := state{Set: resting}
		a.Properties(&s.Set, t)
		s.Effect = a.Apply(&s.Set, Site{Box: vector.Rect{Max: vector.Pt(200, 100)}}, t, nil)
		return s
	}
}

func playing(operations ...model.Operation) func(mediatime.Ticks) state {
	_, at := player(model.Node{Operations: operations}, composition)
	return at
}

func preset(name string, at mediatime.Ticks) model.Operation {
	return model.Operation{Kind: model.PresetOperation, Preset: name, At: at, Duration: PresetNamed(name).Duration}
}

// distance is about how many pixels apart two states look.
func distance(a, b state) float64 {
	turned := math.Abs(math.Remainder(a.Rotation-b.Rotation, 360))
	stretched := math.Abs(a.Scale*a.ScaleX-b.Scale*b.ScaleX) + math.Abs(a.Scale*a.ScaleY-b.Scale*b.ScaleY)
	return a.Offset.Sub(b.Offset).Length() + turned + 100*(stretched+math.Abs(a.Opacity-b.Opacity)) + math.Abs(a.Blur-b.Blur)
}

func TestPresetsMeetTheRestingStateWithNoJump(t *testing.T) {
	rest := playing()(0)
	for _, p := range Presets {
		if p.Types || len(p.parts) == 0 {
			continue
		}
		at, end := playing(preset(p.Name, second)), second+p.Duration
		before, hides := at(second-1), p.Role == Entrance && p.Name != CountUp
		if hides && before.Opacity != 0 || !hides && distance(before, rest) != 0 {
			t.Errorf("before %s it is %+v", p.Name, before.Effect)
		}
		if after := at(end); p.Role == Exit && after.Opacity != 0 || p.Role != Exit && !reflect.DeepEqual(after, rest) {
			t.Errorf("after %s it is %+v", p.Name, after.Effect)
		}
		const step = ms / 2
		for now := second; now <= end; now += step {
			from, to := at(now-step), at(now)
			if from.Opacity > 0 && to.Opacity > 0 && distance(from, to) > 5 {
				t.Fatalf("%s jumps by %v at %v", p.Name, distance(from, to), now-second)
			}
		}
	}
}

func TestANodeComesAndGoesManyTimes(t *testing.T) {
	at := playing(preset("fade_out", 7*second), preset("rise_in", 5*second), preset("pop_out", 3*second), preset("fade_in", second))
	for seconds, want := range []float64{0, 0, 1, 1, 0, 0, 1, 1, 0} {
		if got := at(mediatime.Ticks(seconds) * second).Opacity; got != want {
			t.Errorf("at %d s the opacity is %v, want %v", seconds, got, want)
		}
	}
}

func TestASecondEntranceAfterAnExitWaitsUnseen(t *testing.T) {
	at := playing(preset("fade_in", second), preset("fade_out", 2*second), preset("fade_in", 3*second), preset("wipe_in", 5*second))
	if before, between := at(2*second).Opacity, at(4*second).Opacity; before != 1 || between != 0 {
		t.Errorf("the opacity is %v before the exit, and %v between the entrances", before, between)
	}
}

func TestDistancesFollowTheCompositionsSize(t *testing.T) {
	portrait := composition
	portrait.Format.Width, portrait.Format.Height = 2160, 3840
	_, at := player(model.Node{Operations: []model.Operation{preset("rise_in", 0)}}, portrait)
	if got := at(0).Offset; got != vector.Pt(0, 80) {
		t.Errorf("at 4K it starts from %v", got)
	}
}

func TestEachOrderGivesEveryTurn(t *testing.T) {
	turns := func(order model.Order, count int) (turns []int) {
		for i := range count {
			turns = append(turns, schedule{order: order, count: count}.turn(i))
		}
		return turns
	}
	if got := slices.Concat(turns(model.FromCentre, 4), turns(model.FromEdges, 3)); !slices.Equal(got, []int{1, 0, 0, 1, 0, 1, 0}) {
		t.Errorf("from the centre and the edges, the turns are %v", got)
	}
	for count := 4; count < 70; count++ {
		random := turns(model.AtRandom, count)
		if slices.IsSorted(random) || !slices.Equal(slices.Sorted(slices.Values(random)), turns(model.FromFirst, count)) {
			t.Errorf("%v is no shuffle", random)
		}
	}
}

func TestNothingChangesWhereItIsSaidToBeStill(t *testing.T) {
	tenths := rapid.Map(rapid.IntRange(0, 40), func(n int) mediatime.Ticks { return mediatime.Ticks(n) * second / 10 })
	rapid.Check(t, func(t *rapid.T) {
		var node model.Node
		for range rapid.IntRange(0, 3).Draw(t, "presets") {
			node.Operations = append(node.Operations, preset(rapid.SampledFrom(Presets).Draw(t, "preset").Name, tenths.Draw(t, "at")))
		}
		var keys []model.Key
		for range rapid.IntRange(0, 4).Draw(t, "keys") {
			easing := rapid.SampledFrom([]anim.Easing{"", anim.Hold, anim.Jump}).Draw(t, "easing")
			key := model.Key{Timing: anim.Timing{Time: tenths.Draw(t, "time"), Easing: easing}}
			key.Value = property.Number(float64(rapid.IntRange(0, 1).Draw(t, "value")))
			keys = anim.Splice(keys, key.Time, key.Time, key)
		}
		node.Tracks = node.Tracks.With("x", keys)
		a, at := player(node, composition)
		now := tenths.Draw(t, "now")
		still := a.StillAround(now)
		for _, other := range []mediatime.Ticks{still.Start, still.End - 1} {
			if !still.Contains(now) || !reflect.DeepEqual(at(now), at(other)) {
				t.Fatalf("it differs between %v and %v", now, other)
			}
		}
	})
}
