package lottie

import "encoding/json"

// Text is what a text layer says.
type Text struct {
	Documents Documents      `json:"d"`
	Animators []TextAnimator `json:"a"`
	Pivot     struct {
		Grouping Grouping `json:"g,omitempty"`
		// Offset is from the middle of the baseline, in percent.
		Offset Property `json:"a,omitzero"`
	} `json:"m"`
	// Path has the index of the mask that it runs along, if any.
	Path struct {
		Mask *int `json:"m,omitempty"`
	} `json:"p"`
}

// Documents are a text's keyframes, which all hold.
type Documents struct {
	Keyframes  []DocumentKeyframe `json:"k"`
	Expression string             `json:"x,omitempty"`
	Slot       string             `json:"sid,omitempty"`
}

// UnmarshalJSON also takes the one bare document of files before 4.4.14.
func (d *Documents) UnmarshalJSON(data []byte) error {
	type plain Documents
	var fields struct {
		plain
		Document
	}
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*d = Documents(fields.plain)
	if d.Keyframes == nil {
		d.Keyframes = []DocumentKeyframe{{Document: fields.Document}}
	}
	return nil
}

// DocumentKeyframe is a text from some time on.
type DocumentKeyframe struct {
	Time     float64  `json:"t"`
	Document Document `json:"s"`
}

// Justification is how lines are aligned.
type Justification int

const (
	Left Justification = iota
	Right
	Centre
)

// Document is words in one style. The first baseline goes through the origin, unless there is a box.
type Document struct {
	Text Label `json:"t"`
	// Font is a Font's Name.
	Font          string        `json:"f"`
	Size          float64       `json:"s"`
	Justification Justification `json:"j"`
	// Tracking is in thousandths of the size.
	Tracking       float64 `json:"tr"`
	LineHeight     float64 `json:"lh,omitempty"`
	BaselineShift  float64 `json:"ls,omitempty"`
	Fill           Vector  `json:"fc,omitempty"`
	Stroke         Vector  `json:"sc,omitempty"`
	StrokeWidth    float64 `json:"sw,omitempty"`
	StrokeOverFill Flag    `json:"of,omitempty"`
	BoxSize        Vector  `json:"sz,omitempty"`
	BoxCorner      Vector  `json:"ps,omitempty"`
}

// FontList has the fonts that texts name.
type FontList struct {
	List []Font `json:"list"`
}

// Font names a typeface. Its Ascent, like a Glyph's lengths, is for a size of 100.
type Font struct {
	Name   string  `json:"fName"`
	Family string  `json:"fFamily"`
	Style  string  `json:"fStyle"`
	Ascent float64 `json:"ascent"`
}

// Glyph is a character's outline, for players that lack its font.
type Glyph struct {
	Character string  `json:"ch"`
	Family    string  `json:"fFamily"`
	Style     string  `json:"style"`
	Advance   float64 `json:"w"`
	Data      struct {
		Shapes Shapes `json:"shapes"`
		// Asset is a precomposition that stands in for the character.
		Asset Label `json:"refId,omitempty"`
	} `json:"data"`
}
