package animations

import (
	"math"
	"testing"

	"caskfilm/flow/property"
	"caskfilm/media/anim"
)

func TestPresetsAreFoundByTheNamesThatOthersUse(t *testing.T) {
	for name, want := range map[string]string{
		"fade": "fade_in ", "Fade Out": "fade_out ", "fadeInUp": "rise_in up", "slideInLeft": "slide_in right",
		"slide-left":        "slide_in left",
		"slide_in_from_top": "slide_in down", "slide_out_left": "slide_out left", "bounceIn": "pop_in ", "bounce": "bounce ",
		"draw": "draw_on ",
		"spin": "spin ", "spin_in": "spin_in ", "countUp": "count_up ", "typewriter": "type_on ", "scale_up": "scale_in ",
	} {
		preset, direction, err := findPreset(name)
		if err != nil || preset.Name+" "+string(direction) != want {
			t.Errorf("%s is %v %s, %v; want %s", name, preset, direction, err, want)
		}
	}
}

func TestEasingsMayBeObjects(t *testing.T) {
	for text, want := range map[string]anim.Easing{
		`{"bounce": 0.3}`:                    "spring(0.3)",
		`{"spring": {"bounce": 0.3}}`:        "spring(0.3)",
		`{"type": "steps", "count": 3}`:      "steps(3)",
		`{"bezier": [0.2, 0, 0, 1]}`:         "cubic-bezier(0.2,0,0,1)",
		`{"stiffness": 90, "damping": "12"}`: "spring(stiffness=90,damping=12,mass=1)",
	} {
		if got, err := (EasingArg{Easing: property.Text(text)}).Parse(); got != want {
			t.Errorf("%s is %q, %v", text, got, err)
		}
	}
}

func FuzzArguments(f *testing.F) {
	for _, seed := range []string{`{"x": 1, "y": "2"}`, "[1, 2]", "nan, 1", `{"type": "spring", "bounce": 0.3}`, "slide_in_from_left"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if point, err := (Spot{Value: property.Text(text)}).Point("to"); err == nil && !(math.Hypot(point.X, point.Y) < 2*maxCoordinate) {
			t.Errorf("it is the point %v", point)
		}
		if easing, err := (EasingArg{Easing: property.Text(text)}).Parse(); err == nil && math.IsNaN(easing.Of(0.5)) {
			t.Errorf("it is the easing %q", easing)
		}
		if preset, direction, err := findPreset(text); err == nil && direction != "" && preset.Direction == "" {
			t.Errorf("%s has no use for a direction", preset.Name)
		}
	})
}
