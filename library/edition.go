package library

// Edition rises when a file's picture is placed otherwise, or more of its sound is heard. Projects hold redactions, crops and cuts
// that were made on the earlier edition, so an asset keeps that until it is reset. Colour and the like are always read anew.
//
// Edition 0 knew no crop or change of shape, only some stills' orientation, one sound track, and took the largest picture stream.
const Edition = 1

// Reset returns the asset without its corrections, and to be read as this version reads files. A redacted video keeps its edition,
// since where a crop was once put depended on the version of ffmpeg.
func (a Asset) Reset() Asset {
	if a.Media.Kind != Video || len(a.Modifiers.Redactions()) == 0 {
		a.Media.Edition = Edition
	}
	a.Interpretation = Interpretation{Encoding: a.Interpretation.Encoding}
	return a
}
