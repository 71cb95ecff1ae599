package evaluate_test

import (
	"testing"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
)

func TestTextAndIconsWithNoColourCanBeReadOnWhatHoldsThem(t *testing.T) {
	const light, dark = "#f4f5fb", "#0b0d17"
	for name, c := range map[string]struct{ outline, want string }{
		"on the theme":          {"text#n text=Hi", light},
		"on the accent":         {"container fill=accent\n container\n  icon#n icon=zap", dark},
		"on a white background": {"root fill=white\ntext#n text=Hi x=-5", dark},
		"in a window on that":   {"root fill=white\ncontainer device=window\n text#n text=Hi", light},
		"on a tint":             {"container fill=white/10\n text#n text=Hi", light},
		"on a keyed fill":       {"container fill@0=white fill@1=accent_2\n text#n text=Hi", dark},
		"above a bar":           {"container fill=accent width=9 height=50\n text#n text=Hi place=top y=-80", light},
		"below a bar":           {"container fill=accent width=9 height=50\n text#n text=Hi y=60", light},
		"with a colour":         {"container fill=white\n text#n text=Hi fill=text", light},
	} {
		if got := newScene(t, c.outline).Locate("n", 0).Properties.Fill.String(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAGlowInTheBackgroundMakesNoHole(t *testing.T) {
	const glow = `"radial-gradient(#ffffff80, transparent)"`
	for outline, want := range map[string]string{
		"root fill=" + glow:                    "#85868b",
		"root fill@0=red fill@1=" + glow:       "#85868b",
		"root fill@1=" + glow + " fill@2=none": "#ffffff80",
		"root fill=#ffffff80":                  "#ffffff80",
	} {
		fill := newScene(t, outline).Locate(model.Root, second).Properties.Fill
		if got := property.FormatColour(fill.Colours()[0]); got != want || fill.Opaque() != (len(want) == 7) {
			t.Errorf("%s: it starts with %s, want %s; opaque is %v", outline, got, want, fill.Opaque())
		}
	}
}
