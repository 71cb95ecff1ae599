// Package id names the things in a project. Ids are short and typed, like clip_12, and never reused.
package id

import (
	"cmp"
	"strconv"
	"strings"
)

// ID is any kind of id.
type ID interface {
	~string
	// Kind is the part before the number.
	Kind() string
}

type (
	Asset      string
	Captions   string
	Checkpoint string
	Cue        string
	Line       string
	Transcript string
	Word       string
	Clip       string
	Link       string
	Marker     string
	Modifier   string
	Project    string
	Timeline   string
	Track      string
)

func (Asset) Kind() string      { return "asset" }
func (Checkpoint) Kind() string { return "checkpoint" }
func (Clip) Kind() string       { return "clip" }
func (Link) Kind() string       { return "link" }
func (Marker) Kind() string     { return "marker" }
func (Modifier) Kind() string   { return "modifier" }
func (Project) Kind() string    { return "project" }
func (Timeline) Kind() string   { return "timeline" }
func (Track) Kind() string      { return "track" }

func (Captions) Kind() string   { return "captions" }
func (Cue) Kind() string        { return "cue" }
func (Line) Kind() string       { return "line" }
func (Transcript) Kind() string { return "transcript" }
func (Word) Kind() string       { return "word" }

// The things on the canvas, and the shot that a card can stand for.
type (
	Board string
	Card  string
	Shot  string
	Take  string
)

func (Board) Kind() string { return "board" }
func (Card) Kind() string  { return "card" }
func (Shot) Kind() string  { return "shot" }
func (Take) Kind() string  { return "take" }

// Voice is a saved voice.
type Voice string

func (Voice) Kind() string { return "voice" }

// A 3D set, and the things on it.
type (
	Scene string
	Prop  string
)

func (Scene) Kind() string { return "scene" }
func (Prop) Kind() string  { return "prop" }

// The things in a composition of Flow.
type (
	Animation   string
	Composition string
	Node        string
	Sound       string
)

func (Animation) Kind() string   { return "animation" }
func (Composition) Kind() string { return "composition" }
func (Node) Kind() string        { return "node" }
func (Sound) Kind() string       { return "sound" }

// Full returns the id of a word that was given by its number alone, as a script shows it.
func (w Word) Full() Word {
	if digits := strings.TrimPrefix(strings.TrimSpace(string(w)), "#"); digits != "" && strings.Trim(digits, "0123456789") == "" {
		return Word(w.Kind() + "_" + digits)
	}
	return w
}

// Number is the part after the kind.
func (w Word) Number() int {
	number, _ := strconv.Atoi(strings.TrimPrefix(string(w), w.Kind()+"_"))
	return number
}

// Counters holds the last number given out for each kind.
type Counters map[string]int64

// Next gives out a new id.
func Next[T ID](counters Counters) T {
	var zero T
	counters[zero.Kind()]++
	return T(zero.Kind() + "_" + strconv.FormatInt(counters[zero.Kind()], 10))
}

// Issued reports whether the id was ever given out, even if what it named is gone.
func Issued[T ID](counters Counters, name T) bool {
	digits, ok := strings.CutPrefix(string(name), name.Kind()+"_")
	number, err := strconv.ParseInt(digits, 10, 64)
	return ok && err == nil && digits == strconv.FormatInt(number, 10) && 1 <= number && number <= counters[name.Kind()]
}

// Compare orders ids of one kind by age: clip_9 comes before clip_10.
func Compare[T ~string](a, b T) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}
