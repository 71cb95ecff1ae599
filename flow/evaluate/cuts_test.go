package evaluate_test

import (
	"testing"

	"caskfilm/flow/motion"
	"caskfilm/media/mediatime"
)

func TestAnEntranceOnAHardCutIsInSightInItsFirstFrame(t *testing.T) {
	const old, box = "text text=Old end=1\n", "container#n width=100 height=100 fill=red "
	for _, preset := range motion.Presets {
		if preset.Role != motion.Entrance || preset.Types || preset.Name == motion.CountUp {
			continue
		}
		n := newScene(t, old+box+"start=1 +"+preset.Name+"@1,0.6").Locate("n", second)
		shown := n.Box
		if n.Effect.Clip != nil {
			shown = shown.Intersect(*n.Effect.Clip)
		}
		if n.Opacity < 0.5 || n.ToScreen.Bounds(shown).Size().MinSide() < 40 || n.Properties.TrimEnd < 0.1 {
			t.Errorf("%s has an opacity of %v in %s", preset.Name, n.Opacity, show(n.ToScreen.Bounds(shown)))
		}
	}
}

func TestOnlyAHardCutGivesAnEntranceAHeadStart(t *testing.T) {
	const next = "text#n text=New start=1 +fade_in@1,0.5"
	for name, c := range map[string]struct {
		outline string
		shows   bool
	}{
		"after a cut":              {"text text=Old end=1\n" + next, true},
		"inside the next scene":    {"text text=Old end=1\ncontainer start=1 +stagger:fade_in@1,0.5\n container\n  text#n text=New", true},
		"after a cut in its frame": {"text text=Old end=0.99\n" + next, true},
		"after nothing":            {next, false},
		"beside what stays":        {"text text=Old\n" + next, false},
		"after an exit":            {"text text=Old end=1 +fade_out@0.5,0.5\n" + next, false},
		"after exits in a scene":   {"container end=1\n text text=Old +fade_out@0.5,0.5\n" + next, false},
	} {
		if got := newScene(t, c.outline).Locate("n", second).Shows; got != c.shows {
			t.Errorf("%s: it shows is %v", name, got)
		}
	}
	late := newScene(t, "text text=Old end=1\ntext#n text=New start=1 +fade_in@1.2,0.5")
	if late.Locate("n", second+150*mediatime.Millisecond).Shows {
		t.Error("an entrance that was put after the cut came early")
	}
}
