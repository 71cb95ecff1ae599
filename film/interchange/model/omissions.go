package model

import (
	"fmt"
	"slices"
)

// Omission is one sort of thing that did not carry over.
type Omission struct {
	What  string `json:"what"`
	Count int    `json:"count"`
	// Where names the first few.
	Where []string `json:"where,omitempty"`
}

// Omissions are in the order that they were met.
type Omissions []Omission

// Add counts one more of a sort. The sort is a fixed phrase, so that a file cannot make the list long.
func (o *Omissions) Add(what, where string) {
	const maxPlaces = 5
	i := slices.IndexFunc(*o, func(omission Omission) bool { return omission.What == what })
	if i < 0 {
		i = len(*o)
		*o = append(*o, Omission{What: what})
	}
	omission := &(*o)[i]
	omission.Count++
	if where == "" || len(omission.Where) >= maxPlaces {
		return
	}
	where = fmt.Sprintf("%.60s", where)
	if !slices.Contains(omission.Where, where) {
		omission.Where = append(omission.Where, where)
	}
}

// AddIf calls Add if something was lost.
func (o *Omissions) AddIf(lost bool, what, where string) {
	if lost {
		o.Add(what, where)
	}
}

// The sorts that several formats share.
const (
	LostModifiers       = "modifiers and their keyframes"
	LostEffects         = "effects and adjustments"
	LostGain            = "volume levels"
	LostTimelines       = "the file's other timelines"
	LostTitleStyles     = "the looks of titles (their text is kept)"
	lostGenerators      = "generated pictures (a disabled title holds each one's place)"
	lostGeneratedAudio  = "generated sound"
	LostTransitionKinds = "transitions other than dissolves (they become dissolves)"
	lostRamps           = "changes of speed within a clip (it plays the same source at an even speed)"
	LostMarkers         = "markers outside their clip or timeline"
	LostMarkerKinds     = "the kinds of markers"
	LostUnknown         = "items of kinds that caskfilm does not know"
)
