package anim

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"caskfilm/media/mediatime"
)

func TestSpellingsHaveOneCanonicalForm(t *testing.T) {
	for text, want := range map[string]Easing{
		"easeOutCubic": "ease_out_cubic", "power2.inOut": "ease_in_out_cubic", "expo-out": "ease_out_expo", "Bounce": "ease_out_bounce",
		"easeOut": EaseOut, " Ease-Out ": "ease-out", "step-start": Jump, "": "", "spring": "spring(0.25)",
		"cubicBezier(.2, 0, 0, 1.0)": "cubic-bezier(0.2,0,0,1)", "[0.2,-0,0,1]": "cubic-bezier(0.2,0,0,1)", "bezier(0,0,1,1)": Linear,
		"steps(4, jump-end)": "steps(4)", "steps(4, jump-start)": "steps(4,start)", "spring(bounce: -0.3)": "spring(-0.3)",
		`spring({"damping": 200})`: "spring(stiffness=100,damping=200,mass=1)",
		"spring(170, 26)":          "spring(stiffness=170,damping=26,mass=1)",
	} {
		if got, err := ParseEasing(text); got != want || err != nil {
			t.Errorf("%q is %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestBadEasingsSayWhatWouldWork(t *testing.T) {
	for text, want := range map[string]string{
		"easeOutCubik": "ease_out_cubic", "cubic-bezier(2,0,0,1)": "x1 must be a number from 0 to 1", "bezier(1,2)": "four numbers",
		"spring(1)": "-0.95 to 0.95", "spring(nan)": "bounce", "spring(100,0.01)": "from 0.4", "spring(speed=2)": "stiffness",
		"steps(0)": "from 1", "steps(2.5)": "whole", "steps(1,none)": "two steps", "steps(2,up)": "start", "back.out(2)": "cubic-bezier",
	} {
		if _, err := ParseEasing(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %q", text, err, want)
		}
	}
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		easing   Easing
		at, want float64
	}{
		{EaseIn, 0.5, 0.125}, {EaseOut, 0.5, 0.875}, {EaseInOut, 0.25, 0.15625}, {"ease", 0.5, 0.8024}, {"ease-in", 0.5, 0.3154},
		{"ease_out_back", 0.5, 1.0877}, {"ease_in_out_back", 0.25, -0.0997}, {"ease_out_bounce", 0.5, 0.7656},
		{"ease_in_out_quint", 0.25, 0.0156}, {"ease_out_elastic", 0.5, 1.0152}, {"cubic-bezier(1,0,0,1)", 0.5, 0.5},
		{"steps(4)", 0.3, 0.25}, {"steps(4,start)", 0.3, 0.5}, {"steps(3,none)", 0.5, 0.5}, {"steps(3,both)", 0.1, 0.25},
	} {
		if got := c.easing.Of(c.at); math.Abs(got-c.want) > 1e-4 {
			t.Errorf("%s at %v is %v, want %v", c.easing, c.at, got, c.want)
		}
	}
}

func TestEasingsMeetTheirKeys(t *testing.T) {
	for _, e := range append(Names(), Spring(0), Spring(0.95), Spring(-0.95), Spring(1e-6), Spring(-1e-6)) {
		if start, end := e.Of(1e-12), e.Of(1-1e-12); !e.Stepped() && (math.Abs(start) > 1e-5 || math.Abs(end-1) > 1e-5) {
			t.Errorf("%s runs from %v to %v", e, start, end)
		}
	}
}

func TestSpringsAgreeWithIntegration(t *testing.T) {
	const stiffness, mass, steps = 200.0, 2.0, 100_000
	for _, damping := range []float64{4, 20, 39.9, 40, 40.1, 60, 200} {
		easing, _ := ParseEasing(fmt.Sprintf("spring(%v, %v, %v)", stiffness, damping, mass))
		time, _ := easing.SettlingTime()
		position, speed, dt := 0.0, 0.0, time.Over(mediatime.Second)/steps
		for i := 1; i <= steps; i++ {
			speed += (stiffness*(1-position) - damping*speed) / mass * dt
			position += speed * dt
			if i%500 == 0 && math.Abs(easing.Of(float64(i)/steps)-position) > 2*settled {
				t.Fatalf("%s is %v at step %d, and the real spring %v", easing, easing.Of(float64(i)/steps), i, position)
			}
		}
	}
}

func FuzzParseEasing(f *testing.F) {
	for _, seed := range []string{"easeOutCubic", "cubic-bezier(0,2,1,-1)", "steps(3, none)", "spring(0.3)", "spring(mass: 2)"} {
		f.Add(seed, 0.5)
	}
	f.Fuzz(func(t *testing.T, text string, at float64) {
		easing, err := ParseEasing(text)
		if err != nil || math.IsNaN(at) {
			return
		}
		if again, err := ParseEasing(string(easing)); again != easing || err != nil {
			t.Errorf("%q is read again as %q, %v", easing, again, err)
		}
		if value := easing.Of(at); !(math.Abs(value) <= maxHandle) {
			t.Errorf("%q is %v at %v", easing, value, at)
		}
	})
}

func BenchmarkBezier(b *testing.B) {
	easing := Bezier(0.333, 0.012, 0.667, 1)
	for i := 0; b.Loop(); i++ {
		easing.Of(float64(i%97+1) / 99)
	}
}
