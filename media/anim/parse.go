package anim

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"caskfilm/internal/fault"
)

// The limits of an easing.
const (
	maxEasingLength = 200
	maxSteps        = 10_000
	maxHandle       = 1000
	maxBounce       = 0.95
	maxNumber       = 1e6
	// Damping ratios outside these would ring for hundreds of swings, or be no different from the limit.
	minRatio, maxRatio = 0.02, 1000
)

const defaultBounce = 0.25

const easingForms = "Use a name (linear, smooth, snappy, ease_out, ease_in_out_cubic, ease_out_back, hold), " +
	"cubic-bezier(x1, y1, x2, y2), steps(4), spring(0.3) or spring(stiffness=170, damping=26, mass=1)."

// ParseEasing reads an easing in any usual spelling, such as easeOutCubic, power2.out, ease-out or spring(bounce: 0.3),
// and returns its canonical form. CSS's keywords, spelled as CSS does, are CSS's curves. No text is no easing.
func ParseEasing(text string) (Easing, error) {
	if len(text) > maxEasingLength {
		return "", fault.Invalid("An easing has at most %d characters. %s", maxEasingLength, easingForms)
	}
	lower := strings.ToLower(strings.TrimSpace(text))
	if _, ok := named[Easing(lower)]; ok || lower == "" {
		return Easing(lower), nil
	}
	if strings.HasPrefix(lower, "[") {
		lower = bezierCall + "(" + strings.Trim(lower, "[]") + ")"
	}
	name, rest, hasArguments := strings.Cut(lower, "(")
	name = alphanumerics(name)
	if easing, ok := spellings[name]; ok && !hasArguments {
		return easing, nil
	}
	parse, ok := callParsers[name]
	if !ok {
		return "", unknownEasing(text, name)
	}
	easing, err := parse(splitArguments(rest))
	if err != nil {
		return "", fault.Invalid("The easing %q cannot be used: %v.", text, err)
	}
	return easing, nil
}

func unknownEasing(text, name string) error {
	if nearest, found := fault.Nearest(name, slices.Values(slices.Sorted(maps.Keys(spellings)))); found {
		return fault.Invalid("There is no easing %q. Did you mean %s? %s", text, spellings[nearest], easingForms)
	}
	return fault.Invalid("There is no easing %q. %s", text, easingForms)
}

// spellings finds a name by its letters and digits alone.
var spellings = allSpellings()

func allSpellings() map[string]Easing {
	all := map[string]Easing{
		"none": Linear, "in": EaseIn, "out": EaseOut, "inout": EaseInOut, "decelerate": EaseOut,
		"step": Hold, "stepend": Hold, "constant": Hold, "stepstart": Jump,
	}
	for easing := range named {
		if !strings.Contains(string(easing), "-") {
			all[alphanumerics(string(easing))] = easing
		}
	}
	synonyms := map[string]string{
		"power1": "quad", "power2": "cubic", "power3": "quart", "power4": "quint", "sin": "sine", "quadratic": "quad",
		"quartic": "quart", "quintic": "quint", "exp": "expo", "exponential": "expo", "circle": "circ", "circular": "circ",
	}
	for family := range families {
		synonyms[family] = family
	}
	for word, family := range synonyms {
		all[word] = Easing("ease_out_" + family)
		for _, way := range []string{"in", "out", "in_out"} {
			for _, spelling := range []string{"ease" + way + word, way + word, word + way, word + "ease" + way} {
				all[alphanumerics(spelling)] = Easing("ease_" + way + "_" + family)
			}
		}
	}
	return all
}

func alphanumerics(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// argument is one of a call's, with its name if it was given one.
type argument struct{ name, value string }

var argumentSyntax = regexp.MustCompile(`(?:([a-z]\w*)["']?\s*[:=]\s*)?([^\s,(){}\[\]"']+)`)

func splitArguments(text string) (arguments []argument) {
	for _, match := range argumentSyntax.FindAllStringSubmatch(text, -1) {
		arguments = append(arguments, argument{name: match[1], value: match[2]})
	}
	return arguments
}

func (a argument) number(name string, low, high float64) (float64, error) {
	number, err := strconv.ParseFloat(a.value, 64)
	if err != nil || !(number >= low && number <= high) {
		return 0, fmt.Errorf("%s must be a number from %s to %s, not %s", name, decimal(low), decimal(high), a.value)
	}
	return rounded(number), nil
}

var callParsers = map[string]func([]argument) (Easing, error){
	"cubicbezier": parseBezier, "bezier": parseBezier, "steps": parseSteps, "step": parseSteps, "spring": parseSpring,
}

func parseBezier(arguments []argument) (_ Easing, err error) {
	var b bezier
	if len(arguments) != len(b) {
		return "", fmt.Errorf("it takes four numbers, as in cubic-bezier(0.2, 0, 0, 1), and has %d", len(arguments))
	}
	for i, name := range []string{"x1", "y1", "x2", "y2"} {
		low, high := 0.0, 1.0
		if name[0] == 'y' {
			low, high = -maxHandle, maxHandle
		}
		if b[i], err = arguments[i].number(name, low, high); err != nil {
			return "", err
		}
	}
	return Bezier(b[0], b[1], b[2], b[3]), nil
}

func parseSteps(arguments []argument) (Easing, error) {
	if len(arguments) < 1 || len(arguments) > 2 {
		return "", fmt.Errorf("it takes a count and perhaps where to jump, as in steps(4) or steps(4, start)")
	}
	count, err := arguments[0].number("the count", 1, maxSteps)
	if err != nil {
		return "", err
	}
	position := "end"
	if len(arguments) == 2 {
		position = strings.TrimPrefix(alphanumerics(arguments[1].value), "jump")
	}
	switch {
	case count != math.Floor(count):
		return "", fmt.Errorf("the count must be a whole number")
	case position == "end":
		return format(stepsCall, count), nil
	case position == "none" && count < 2:
		return "", fmt.Errorf("with no jump at either end it needs two steps or more")
	case position == "start" || position == "both" || position == "none":
		return Easing(fmt.Sprintf("%s(%s,%s)", stepsCall, decimal(count), position)), nil
	}
	return "", fmt.Errorf("it jumps at start, end, both or none, not at %s", arguments[1].value)
}

func parseSpring(arguments []argument) (Easing, error) {
	switch {
	case len(arguments) == 0:
		return Spring(defaultBounce), nil
	case len(arguments) == 1 && (arguments[0].name == "" || arguments[0].name == "bounce"):
		bounce, err := arguments[0].number("bounce", -maxBounce, maxBounce)
		if err != nil {
			return "", err
		}
		return Spring(bounce), nil
	}
	return parsePhysicalSpring(arguments)
}

func parsePhysicalSpring(arguments []argument) (_ Easing, err error) {
	names, values := []string{"stiffness", "damping", "mass"}, []float64{100, 10, 1}
	synonyms := map[string]string{"tension": "stiffness", "friction": "damping"}
	for i, a := range arguments {
		if a.name != "" {
			i = slices.IndexFunc(names, func(name string) bool { return name == a.name || name == synonyms[a.name] })
		}
		if i < 0 || i >= len(names) {
			return "", fmt.Errorf("it takes either a bounce alone, or stiffness, damping and mass; its keys give its duration")
		}
		if values[i], err = a.number(names[i], 0.001, maxNumber); err != nil {
			return "", err
		}
	}
	stiffness, damping, mass := values[0], values[1], values[2]
	if ratio := springOf(stiffness, damping, mass).ratio; ratio < minRatio || ratio > maxRatio {
		critical := damping / ratio
		return "", fmt.Errorf("at that stiffness and mass, damping must be from %.4g to %.4g", critical*minRatio, critical*maxRatio)
	}
	return Easing(fmt.Sprintf("%s(stiffness=%s,damping=%s,mass=%s)", springCall, decimal(stiffness), decimal(damping), decimal(mass))), nil
}
