package main

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyProseMayPassTheLimit(t *testing.T) {
	prose := strings.Repeat("some words ", 20)
	source := strings.Join([]string{
		`var a = "` + prose + `"`,
		`var b = "` + strings.Repeat("x", maxWidth) + `"`,
		"// " + prose,
		"var c = `\n" + prose + "`",
		"\t" + strings.Repeat("é", maxWidth-tabWidth),
		"\t" + strings.Repeat("é", maxWidth-tabWidth+1),
		`f("` + prose + `"` + strings.Repeat(", argument", 10) + ")",
	}, "\n")
	if got, want := longLines(source), []int{2, 3, 7, 8}; !slices.Equal(got, want) {
		t.Errorf("it names lines %v, not %v", got, want)
	}
}
