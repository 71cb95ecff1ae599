package effect

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"

	"caskfilm/media/anim"
	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

func TestEveryPresetIsValidAndComesBackFromJSON(t *testing.T) {
	strong := testOptions
	strong.Amount, strong.Ease, strong.Region = 3, mediatime.Millisecond, raster.Unit.Outset(-0.25)
	for _, preset := range Presets {
		for _, m := range preset.Make(strong) {
			stored, _ := json.Marshal(m)
			var back Modifier
			if err := json.Unmarshal(stored, &back); err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(Stack{back}.Canonical(), Stack{m}.Canonical()) {
				t.Errorf("%s came back as %+v", stored, back)
			}
			if _, err := back.With(back.Params); err != nil {
				t.Errorf("%s: %v", preset.Name, err)
			}
		}
	}
}

func TestAMirroredModifierGivesItsFramesInReverse(t *testing.T) {
	const frame, frames = 10, 8
	m := Modifier{Kind: Opacity, Span: &mediatime.Range{Start: 2 * frame, End: 7 * frame}}
	m.Keys = map[ParamName]anim.Keys{"opacity": {{Time: frame, Easing: anim.EaseIn}, {Time: 5 * frame, Value: 1}}}
	mirror := m.Mirrored(frames*frame, func(t mediatime.Ticks) mediatime.Ticks { return t + frame })
	for n := range mediatime.Ticks(frames) {
		before, after := n*frame, (frames-1-n)*frame
		if m.ActsAt(before) != mirror.ActsAt(after) || math.Abs(m.At("opacity", before)-mirror.At("opacity", after)) > 1e-9 {
			t.Errorf("frame %d differs in %+v", n, mirror)
		}
	}
}

func TestAFlippedBoxFollowsItsFarEdge(t *testing.T) {
	m := Modifier{Kind: Redact, Params: Values{"width": Number(0.2)}}
	m.Keys = map[ParamName]anim.Keys{"x": {{Value: 0.1, Easing: anim.EaseIn}, {Time: 100, Value: 0.5}}}
	got, err := m.Flipped(Horizontal)
	want := anim.Keys{{Value: 0.7, Easing: anim.EaseIn}, {Time: 100, Value: 0.3}}
	if err != nil || !reflect.DeepEqual(got.Keys["x"], want) {
		t.Errorf("got %v, want %v: %v", got.Keys["x"], want, err)
	}
	m.Keys["width"] = anim.Keys{{Value: 0.2}, {Time: 100, Value: 0.4}}
	if _, err := m.Flipped(Horizontal); err == nil {
		t.Error("a cubic plus a line was taken for one easing")
	}
}

func TestPanningKeepsPower(t *testing.T) {
	ones := func(into []dsp.Sample) {
		for i := range into {
			into[i] = dsp.Sample{1, 1}
		}
	}
	samples := make([]dsp.Sample, testOptions.Span.End/mediatime.Millisecond*dsp.SampleRate/1000+1)
	Stack{keyed(Modifier{Kind: "pan"}, "pan", -1, 1)}.Filter(ones, SampleClock{PerSecond: mediatime.Second})(samples)
	for i, s := range samples {
		if power := s[0]*s[0] + s[1]*s[1]; math.Abs(float64(power)-2) > 0.01 {
			t.Fatalf("sample %d is %v", i, s)
		}
	}
	if first, last := samples[0], samples[len(samples)-1]; first[1] > 1e-6 || last[0] > 1e-6 {
		t.Errorf("it goes from %v to %v", first, last)
	}
}
