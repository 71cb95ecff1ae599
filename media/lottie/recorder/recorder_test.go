package recorder

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"caskfilm/internal/fault"
	"caskfilm/media/anim"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

func sampled(frames int, value func(frame float64) float64) (c channel) {
	for frame := range frames {
		c.add(frame, value(float64(frame)))
	}
	return c
}

// play reads a property as a player does.
func play(p lottie.Property, frame float64) float64 {
	if p.Value != nil {
		return p.Value.At(0)
	}
	keys := p.Keyframes
	for len(keys) > 1 && keys[1].Time <= frame {
		keys = keys[1:]
	}
	from := keys[0]
	if len(keys) == 1 || from.Hold {
		return from.Start.At(0)
	}
	progress := anim.Bezier(from.Out.X[0], from.Out.Y[0], from.In.X[0], from.In.Y[0]).Of((frame - from.Time) / (keys[1].Time - from.Time))
	return from.Start.At(0) + (keys[1].Start.At(0)-from.Start.At(0))*progress
}

func TestAMoveTakesFewKeyframesAndIsSmoothBetweenFrames(t *testing.T) {
	for name, c := range map[string]struct {
		value   func(frame float64) float64
		maxKeys int
	}{
		"steady": {value: func(f float64) float64 { return 3 * f }, maxKeys: 2},
		"cubic":  {value: func(f float64) float64 { return 500 * math.Pow(max(1-f/40, 0), 3) }, maxKeys: 2},
		"spring": {value: func(f float64) float64 { return 100 * math.Exp(-f/10) * math.Cos(f/4) }, maxKeys: 15},
	} {
		fitted := property(sampled(120, c.value), pixelTolerance)
		if len(fitted.Keyframes) > c.maxKeys {
			t.Errorf("%s has %d keyframes", name, len(fitted.Keyframes))
		}
		for frame := 0.0; frame <= 119; frame += 0.25 {
			if off := math.Abs(play(fitted, frame) - c.value(frame)); off > 3*pixelTolerance {
				t.Fatalf("%s is %v off at frame %v", name, off, frame)
			}
		}
	}
}

func TestAnyValuesAreKeptWithinTheToleranceAtEveryFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		values, speed := make([]float64, 80), 0.0
		for i := 1; i < len(values); i++ {
			speed = []float64{speed, speed, speed * 0.8, speed + random.NormFloat64(), 0, 50 * random.NormFloat64()}[random.IntN(6)]
			values[i] = values[i-1] + speed
		}
		fitted := property(sampled(len(values), func(f float64) float64 { return values[int(f)] }), pixelTolerance)
		for frame, want := range values {
			if got := play(fitted, float64(frame)); math.Abs(got-want) > pixelTolerance {
				t.Fatalf("frame %d has %v, not %v", frame, got, want)
			}
		}
	}
}

func TestACutInTheMidstOfAMoveStaysACut(t *testing.T) {
	fitted := property(sampled(20, func(f float64) float64 { return f + 300*math.Floor(f/10) }), pixelTolerance)
	if before, after := play(fitted, 9.9), play(fitted, 10); before != 9 || after != 310 {
		t.Errorf("it goes from %v to %v", before, after)
	}
}

func record(t *testing.T, frames int, tree func(frame int) *display.Item) *lottie.Animation {
	r := New(image.Pt(100, 100))
	for frame := range frames {
		if err := r.Add(tree(frame)); err != nil {
			t.Fatal(err)
		}
	}
	file, err := r.Animation(30, nil)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func node(name string) *display.Item {
	item := rectangle(vector.Rect{Max: vector.Pt(10, 10)}, white)
	item.Label = &display.Label{Node: name, Name: name, Pivot: vector.Pt(5, 5)}
	return item
}

func TestASpinIsTwoKeyframesAboutThePivot(t *testing.T) {
	spin := record(t, 61, func(frame int) *display.Item {
		item := node("a")
		item.Transform = raster.ScaleRotate(item.Label.Pivot, vector.Pt(1, 1), 12*float64(frame))
		return item
	}).Layers[0].Transform
	if len(spin.Rotation.Keyframes) != 2 || play(spin.Rotation, 60) != 720 || spin.Position.Keyframes != nil {
		t.Errorf("%+v", spin)
	}
}

func TestItemsThatComeAndGoAndChangePlacesKeepTheirOrder(t *testing.T) {
	orders := []string{"ac", "abc", "c", "ca", "abc", "cba"}
	file := record(t, len(orders), func(frame int) *display.Item {
		all := group()
		for _, name := range orders[frame] {
			all.Children = append(all.Children, node(string(name)))
		}
		return all
	})
	for frame, want := range orders {
		var got lottie.Label
		for _, layer := range file.Layers {
			if at := float64(frame); layer.In <= at && at < layer.Out && play(layer.Transform.Opacity, at) == 100 {
				got = layer.Name + got
			}
		}
		if string(got) != want {
			t.Errorf("frame %d shows %s, not %s", frame, got, want)
		}
	}
}

func TestAFilmPastALimitIsRefused(t *testing.T) {
	for _, r := range []*Recorder{{tracks: maxTracks}, {numbers: maxNumbers}} {
		if err := r.Add(node("a")); !fault.Is(err, fault.OutOfRange) {
			t.Errorf("got %v", err)
		}
	}
}
