package evaluate_test

import "testing"

func TestAFollowingCameraKeepsToWhatItsTargetIsOn(t *testing.T) {
	const window = "container x=100 y=50 width=800 height=400 "
	for name, c := range map[string]struct{ zoom, outline, want string }{
		"in the middle of a window": {"2", window + "\npointer#p x=450 y=250", "200,125 500x250"},
		"at its corner":             {"2", window + "\npointer#p x=890 y=440", "422.2,222.2 500x250"},
		"just outside it":           {"2", window + "\npointer#p x=950 y=250", "472.2,125 500x250"},
		"in a narrow one":           {"2", "container x=400 width=200 height=500\npointer#p x=410 y=10", "250,0 500x250"},
		"on a map":                  {"1", "container width=4000 height=900\npointer#p x=3900 y=10", "3000,0 1000x500"},
		"after the window has gone": {"2", window + "end=1\npointer#p x=890 y=440", "640,315 500x250"},
		"far from it":               {"2", window + "\npointer#p x=3000 y=250", "2750,125 500x250"},
		"with no zoom":              {"1", window + "\npointer#p x=890 y=440", "390,190 1000x500"},
	} {
		scene := newScene(t, "camera zoom="+c.zoom+" +p:follow@0,0\n"+c.outline)
		if got := show(scene.Camera(3 * second).View); got != c.want {
			t.Errorf("%s: it sees %s, want %s", name, got, c.want)
		}
	}
}

func TestACloseUpKeepsToTheWindow(t *testing.T) {
	const window, part = "container#w x=100 y=50 width=800 height=400\n", " container#n width=200 height=100 "
	for name, c := range map[string]struct{ outline, want string }{
		"in the middle": {"camera +n:frame@0,1\n" + window + part + "x=300 y=150", "375,187.5 250x125"},
		"at its edge":   {"camera +n:frame@0,1\n" + window + " container#n width=100 height=100 x=700 y=150", "658.3,187.5 250x125"},
		"pushed in on":  {"camera +n:push_in@0,1\n" + window + part, "73.3,23.3 800x400"},
		"the window":    {"camera +w:frame@0,1\ncontainer#w x=10 width=400 height=400", "-290,-50 1000x500"},
		"on nothing":    {"camera +n:frame@0,1\n" + part, "-25,-12.5 250x125"},
	} {
		if got := show(newScene(t, c.outline).Camera(3 * second).View); got != c.want {
			t.Errorf("%s: it sees %s, want %s", name, got, c.want)
		}
	}
}
