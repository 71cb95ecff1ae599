// Package captions is what is said and how it is shown. It does no I/O.
//
// Words are stored once, on their asset and in its time. The script and the captions are their projection
// through the clips, so no edit needs caption code, and captions cannot go stale.
package captions

import (
	"caskfilm/internal/id"
	"caskfilm/media/speech"
)

// Transcript says where an asset's lines came from.
type Transcript struct {
	Asset    id.Asset        `json:"asset" ref:"true"`
	Language speech.Language `json:"language,omitempty"`
	// Source is the recogniser, or the name of the file that was imported.
	Source string `json:"source"`
	// Caveat says what not to trust in it.
	Caveat string `json:"caveat,omitempty"`
}

// Line is about a sentence. It is the unit of storage, so a correction writes little.
type Line struct {
	ID      id.Line       `json:"id"`
	Asset   id.Asset      `json:"asset" ref:"true"`
	Speaker string        `json:"speaker,omitempty"`
	Words   []speech.Word `json:"words"`
}

// WordRef is a word and the line that it is in.
type WordRef struct {
	*speech.Word
	Line *Line
}

// Refs lists a line's words.
func (l *Line) Refs() (refs []WordRef) {
	for i := range l.Words {
		refs = append(refs, WordRef{&l.Words[i], l})
	}
	return refs
}
