package animations

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
)

// stems are other names for presets, without their in or out.
var stems = map[string]string{
	"count": motion.CountUp, "counter": motion.CountUp, "trim": "draw", "typing": "type", "typewriter": "type", "delete": "type_off",
	"mask": "reveal", "mask_reveal": "reveal", "mask_rise": "reveal", "rise_mask": "reveal", "move": "slide", "focus": "blur",
	"spring": "pop", "rotate": "spin", "hover": "float", "dip": motion.Press, "wobble": "wiggle", "jump": "bounce",
}

// edges are the sides that a name or an argument may give for a direction. An entrance comes from one, and an exit goes to it.
var edges = map[string]model.Direction{"top": model.Up, "bottom": model.Down, "left": model.Left, "right": model.Right}

var opposites = map[model.Direction]model.Direction{
	model.Up: model.Down, model.Down: model.Up, model.Left: model.Right, model.Right: model.Left,
}

// findPreset reads a preset's name as other libraries spell it too, with any direction in it: pop, fadeInUp, slide_in_from_left.
func findPreset(name string) (*motion.Preset, model.Direction, error) {
	words := wordsOf(name)
	if preset := motion.PresetNamed(strings.Join(words, "_")); preset != nil {
		return preset, "", nil
	}
	var stem []string
	var direction model.Direction
	var entering, leaving, fromEdge bool
	for _, word := range words {
		switch {
		case word == "in" || word == "on":
			entering = true
		case word == "out" || word == "off":
			leaving = true
		case word == "up" || word == "down":
			direction = model.Direction(word)
		case edges[word] != "":
			direction, fromEdge = edges[word], fromEdge || entering
		case word == "from":
			fromEdge = true
		case word != "to":
			stem = append(stem, word)
		}
	}
	if fromEdge {
		direction = opposites[direction]
	}
	base := strings.Join(stem, "_")
	switch {
	case base == "fade" && direction != "":
		base = "rise"
	case base == "bounce" && (entering || leaving):
		base = "pop"
	}
	base = cmp.Or(stems[base], base)
	endings := []string{"", "_in", "_on"}
	if leaving {
		endings = []string{"_out", "_off"}
	} else if entering {
		endings = endings[1:]
	}
	for _, ending := range endings {
		if preset := motion.PresetNamed(base + ending); preset != nil {
			if preset.Direction == "" {
				direction = ""
			}
			return preset, direction, nil
		}
	}
	names := lists.Map(motion.Presets, func(preset *motion.Preset) string { return preset.Name })
	nearest, _ := fault.Nearest(name, slices.Values(names))
	return nil, "", fault.Invalid("there is no preset %.80q; the nearest is %s. They are: %s", name, nearest, strings.Join(names, ", "))
}
