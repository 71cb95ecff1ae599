package inventory

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
)

var junk = []any{
	nil, true, -1, 0, 1e-9, 0.5, 99_999_999, -99_999_999, 1e300, "", " ", "NaN", "1e999", "[", "{}", "[[]]", "null", "clip_999",
	"é\n日本", "a\x00b",
	"'; DROP TABLE entities; --", "-i", "%d", strings.Repeat("x", 5000), []any{}, []any{nil}, []any{[]any{1}}, []any{1, "x"},
	testenv.Args{}, testenv.Args{"x": 1},
}

// TryJunk tries calls that were accepted, each with one argument spoiled.
func (tr *Trial) TryJunk(random *rand.Rand, accepted []testenv.Args) {
	tr.t.Helper()
	fields := append(slices.Sorted(maps.Keys(tr.tool.Input.Properties)), "unheard_of")
	for range testkit.Stress(12, 400) {
		arguments := maps.Clone(accepted[random.IntN(len(accepted))])
		arguments[fields[random.IntN(len(fields))]] = junk[random.IntN(len(junk))]
		tr.Try(arguments)
	}
}
