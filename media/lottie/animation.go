// Package lottie is the Lottie file format as plain data, for reading and writing.
// Times are in frames, and lists go from the front to the back.
package lottie

import "encoding/json"

// Animation is a whole file.
type Animation struct {
	// Version is Bodymovin's, such as 5.7.0, and Specification is lottie.github.io's, such as 10000.
	Version       Label   `json:"v,omitempty"`
	Specification int     `json:"ver,omitempty"`
	Name          Label   `json:"nm,omitempty"`
	FrameRate     float64 `json:"fr"`
	// It plays from In up to but not including Out.
	In      float64         `json:"ip"`
	Out     float64         `json:"op"`
	Width   float64         `json:"w"`
	Height  float64         `json:"h"`
	Assets  []Asset         `json:"assets,omitempty"`
	Layers  []Layer         `json:"layers"`
	Fonts   FontList        `json:"fonts,omitzero"`
	Glyphs  []Glyph         `json:"chars,omitempty"`
	Markers []Marker        `json:"markers,omitempty"`
	Slots   map[string]Slot `json:"slots,omitempty"`
}

// Asset is a precomposition if it has layers, and otherwise an image.
type Asset struct {
	ID     Label   `json:"id"`
	Name   Label   `json:"nm,omitempty"`
	Layers []Layer `json:"layers,omitzero"`
	Width  float64 `json:"w,omitempty"`
	Height float64 `json:"h,omitempty"`
	Folder string  `json:"u,omitempty"`
	// Path is a file's name or a data URL.
	Path     string `json:"p,omitempty"`
	Embedded Bit    `json:"e,omitempty"`
	Slot     string `json:"sid,omitempty"`
}

// Marker names a time.
type Marker struct {
	Name     Label   `json:"cm"`
	Time     float64 `json:"tm"`
	Duration float64 `json:"dr"`
}

// Slot replaces every property or image that names it.
type Slot struct {
	Value json.RawMessage `json:"p"`
}

// Bit is a flag that is written as 0 or 1. True and false are read too.
type Bit bool

func (b Bit) MarshalJSON() ([]byte, error) {
	if b {
		return []byte("1"), nil
	}
	return []byte("0"), nil
}

func (b *Bit) UnmarshalJSON(data []byte) error {
	*b = string(data) == "1" || string(data) == "true"
	return nil
}

// Flag is one that is written as true or false. 0 and 1 are read too.
type Flag bool

func (f *Flag) UnmarshalJSON(data []byte) error { return (*Bit)(f).UnmarshalJSON(data) }

// Label is a name or an id, which some programs write as a number.
type Label string

func (l *Label) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, (*string)(l))
	}
	*l = Label(data)
	return nil
}
