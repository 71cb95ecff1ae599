package mp4

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// Timed text is that of 3GPP TS 26.245, which players know as tx3g or mov_text.

// TextEntry describes white text at the bottom centre, which a player then styles as its viewer likes.
func TextEntry() SampleEntry {
	const centre, bottom, fontID, fontSize, font = 1, 0xff, 1, 18, "Sans-Serif"
	return rawBox("tx3g", slices.Concat(
		[]byte{0, 0, 0, 0, 0, 0, 0, 1},     // reserved, and the data reference
		[]byte{0, 0, 0, 0, centre, bottom}, // no display flags, and the justification
		make([]byte, 4+8),                  // a clear background, and no text box
		[]byte{0, 0, 0, 0, 0, fontID, 0, fontSize, 0xff, 0xff, 0xff, 0xff},
		rawBox("ftab", append([]byte{0, 1, 0, fontID, byte(len(font))}, font...))))
}

// TextSample is a text in UTF-8. An empty one clears the screen.
func TextSample(text string) []byte {
	text = strings.ToValidUTF8(text[:min(len(text), math.MaxUint16)], "")
	return append(binary.BigEndian.AppendUint16(nil, uint16(len(text))), text...)
}
