// Package burnin is how captions look when they are burned into the picture: their styles, and their layout in a frame.
package burnin

import (
	"cmp"
	"slices"

	"caskfilm/media/draw"
	"caskfilm/media/graphic"
	"caskfilm/media/speech"
	"caskfilm/media/typeset"
)

// PresetName names a ready-made style.
type PresetName string

// Emphasis says which words take the highlight colour.
type Emphasis string

const (
	NoEmphasis Emphasis = "none"
	SpokenWord Emphasis = "word"
	// Karaoke is every word so far.
	Karaoke Emphasis = "karaoke"
)

// Emphases lists them all.
var Emphases = []Emphasis{NoEmphasis, SpokenWord, Karaoke}

// Position is where captions stand.
type Position string

const (
	Top    Position = "top"
	Centre Position = "centre"
	// Lower is under a face and over the bottom.
	Lower  Position = "lower"
	Bottom Position = "bottom"
)

// Positions lists them all.
var Positions = []Position{Top, Centre, Lower, Bottom}

// Style is how captions look. What it leaves out comes from its preset.
type Style struct {
	Preset    PresetName   `json:"preset,omitempty" doc:"Choosing one drops the earlier overrides."`
	Font      graphic.Font `json:"font,omitempty" doc:"From font_list."`
	Bold      *bool        `json:"bold,omitempty"`
	Uppercase *bool        `json:"uppercase,omitempty"`
	Size      float64      `json:"size,omitempty" min:"0.02" max:"0.3" doc:"Fraction of the frame's shorter side."`
	Colour    *draw.Colour `json:"colour,omitempty" doc:"CSS colour, or none, as are the next three."`
	Outline   *draw.Colour `json:"outline,omitempty"`
	Box       *draw.Colour `json:"box,omitempty"`
	Highlight *draw.Colour `json:"highlight_colour,omitempty"`
	Emphasis  Emphasis     `json:"highlight,omitempty"`
	Position  Position     `json:"position,omitempty"`
	Y         *float64     `json:"y,omitempty" min:"0" max:"1" doc:"Their centre, instead of position."`
}

// With lays one style over another.
func (s Style) With(over Style) Style {
	if over.Position != "" {
		s.Y = nil
	}
	return Style{
		Preset:    cmp.Or(over.Preset, s.Preset),
		Font:      cmp.Or(over.Font, s.Font),
		Bold:      cmp.Or(over.Bold, s.Bold),
		Uppercase: cmp.Or(over.Uppercase, s.Uppercase),
		Size:      cmp.Or(over.Size, s.Size),
		Colour:    cmp.Or(over.Colour, s.Colour),
		Outline:   cmp.Or(over.Outline, s.Outline),
		Box:       cmp.Or(over.Box, s.Box),
		Highlight: cmp.Or(over.Highlight, s.Highlight),
		Emphasis:  cmp.Or(over.Emphasis, s.Emphasis),
		Position:  cmp.Or(over.Position, s.Position),
		Y:         cmp.Or(over.Y, s.Y),
	}
}

// Wrap limits a caption. What is 0 comes from the preset. A line is also never wider than the safe area.
type Wrap struct {
	Words      int `json:"max_words,omitempty" min:"0" max:"60"`
	Characters int `json:"max_characters,omitempty" min:"0" max:"200"`
	Lines      int `json:"max_lines,omitempty" min:"0" max:"4"`
}

// Preset is a style and a wrap that go together.
type Preset struct {
	Name  PresetName `json:"name"`
	Does  string     `json:"does"`
	style Style
	wrap  Wrap
	// outline is its thickness, in ems.
	outline float64
}

var (
	yellow = draw.Colour{R: 255, G: 222, B: 40, A: 255}
	mint   = draw.Colour{R: 70, G: 235, B: 160, A: 255}

	defaultStyle = Style{
		Bold: new(true), Uppercase: new(false), Emphasis: NoEmphasis, Position: Bottom,
		Colour: &draw.White, Outline: &draw.Black, Box: &draw.None, Highlight: &yellow,
	}
)

// Presets lists them all. The first is the default.
var Presets = []Preset{
	{
		Name: "broadcast", Does: "White with a fine outline, two lines at the bottom.",
		style: Style{Size: 0.054},
		wrap:  Wrap{Words: 24, Characters: 42, Lines: 2}, outline: 0.055,
	},
	{
		Name: "boxed", Does: "White on a dark box, for busy pictures.",
		style: Style{Size: 0.052, Bold: new(false), Outline: &draw.None, Box: new(draw.Black.Faded(0.78))},
		wrap:  Wrap{Words: 24, Characters: 42, Lines: 2}, outline: 0.055,
	},
	{
		Name: "social", Does: "A few bold capitals at a time, with the spoken word in yellow.",
		style: Style{Size: 0.082, Uppercase: new(true), Emphasis: SpokenWord, Position: Lower},
		wrap:  Wrap{Words: 5, Characters: 22, Lines: 2}, outline: 0.11,
	},
	{
		Name: "karaoke", Does: "A phrase whose words take colour as they are spoken.",
		style: Style{Size: 0.068, Highlight: &mint, Emphasis: Karaoke},
		wrap:  Wrap{Words: 10, Characters: 30, Lines: 2}, outline: 0.09,
	},
	{
		Name: "word", Does: "One large word at a time.",
		style: Style{Size: 0.125, Uppercase: new(true), Position: Lower},
		wrap:  Wrap{Words: 1, Characters: 40, Lines: 1}, outline: 0.1,
	},
}

// PresetNames lists their names.
func PresetNames() (names []PresetName) {
	for _, preset := range Presets {
		names = append(names, preset.Name)
	}
	return names
}

func (s Style) preset() Preset { return Presets[max(slices.Index(PresetNames(), s.Preset), 0)] }

// Resolved returns the style with nothing left out.
func (s Style) Resolved() Style {
	full := defaultStyle.With(s.preset().style).With(s)
	full.Preset = s.preset().Name
	if s.Highlight != nil && s.Emphasis == "" && full.Emphasis == NoEmphasis {
		full.Emphasis = SpokenWord
	}
	return full
}

// Wrap returns the limits of the style's preset.
func (s Style) Wrap() Wrap { return s.preset().wrap }

// Typeface returns the style's font. The file is that of one in the library.
func (s Style) Typeface(file string, language speech.Language) draw.Typeface {
	if s.Font.Asset() != "" && file == "" { // it is offline, which only a look allows
		s.Font = ""
	}
	return draw.Typeface{Family: string(s.Font), File: file, Weight: typeset.BoldIf(*s.Resolved().Bold), Language: language}
}
