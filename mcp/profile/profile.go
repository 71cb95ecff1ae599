// Package profile narrows the tool list for clients that cap its length.
package profile

import (
	"fmt"
	"slices"
	"strings"

	"caskfilm/internal/app"
)

// Profile is the smallest list that a tool is in. Each list includes those before it.
type Profile string

const (
	Core Profile = "core"
	Cut  Profile = "cut"
	All  Profile = "all"
)

var profiles = []Profile{Core, Cut, All}

// Of lists an app's profiles.
func Of(a app.App) []Profile {
	if a.HasCutProfile {
		return profiles
	}
	return []Profile{Core, All}
}

// Selection is profiles and areas, with commas between them. The empty selection is all tools.
type Selection string

// Parse checks what a person typed.
func Parse(text string, a app.App) (Selection, error) {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(text), ",", " "))
	for _, word := range words {
		if !slices.Contains(Of(a), Profile(word)) && !slices.Contains(a.Areas, app.Area(word)) {
			return "", fmt.Errorf("%q is not a set of tools; use one of %v, or some of the areas %v", word, Of(a), a.Areas)
		}
	}
	return Selection(strings.Join(words, ",")), nil
}

// Includes reports whether a tool of an area and a profile is selected.
func (s Selection) Includes(area app.Area, smallest Profile) bool {
	for word := range strings.SplitSeq(string(s), ",") {
		if word == "" || app.Area(word) == area || slices.Index(profiles, Profile(word)) >= slices.Index(profiles, smallest) {
			return true
		}
	}
	return false
}
