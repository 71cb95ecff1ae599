package export

import (
	"bytes"
	"cmp"
	"slices"

	"caskfilm/export/preset"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/mp4"
	"caskfilm/media/nal"
)

// The codes of ITU-T H.273, by ffmpeg's names for them.
var (
	primariesCodes = map[string]uint8{"bt709": 1, "bt470bg": 5, "smpte170m": 6, "smpte240m": 7, "bt2020": 9, "smpte431": 11, "smpte432": 12}
	matrixCodes    = map[string]uint8{"bt709": 1, "bt470bg": 5, "smpte170m": 6, "bt2020nc": 9}
	transferCodes  = map[string]uint8{
		"bt709": 1, "bt470m": 4, "bt470bg": 5, "smpte170m": 6, "iec61966-2-4": 11, "iec61966-2-1": 13,
		"bt2020-10": 14, "bt2020-12": 15, "smpte2084": 16, "arib-std-b67": 18,
	}
	chromaLocationCodes = map[string]int{"center": 1, "topleft": 2, "top": 3, "bottomleft": 4, "bottom": 5}
)

// signal returns what the film's stream says of its pictures. A film as it was shot says what its main footage does.
func (p *Plan) signal() nal.Signal {
	colour, options := p.Preset.Target.Colour, p.Preset.Target.EncoderOptions()
	var own decode.ColourTags
	signal := nal.Signal{FullRange: colour.FullRange, Rate: p.Format.Rate}
	if main := p.followedSource(); main != nil && main.Tags.Means == colour {
		own = main.Tags
		if colour.Transfer != library.SDR {
			signal.HDRMetadata = p.splices[main.ID].HDRMetadata
		}
	}
	signal.Primaries = cmp.Or(primariesCodes[own.Primaries], primariesCodes[options["color_primaries"]])
	signal.Transfer = cmp.Or(transferCodes[own.Transfer], transferCodes[options["color_trc"]])
	signal.Matrix = cmp.Or(matrixCodes[own.Matrix], matrixCodes[options["colorspace"]])
	signal.ChromaLocation = chromaLocationCodes[own.ChromaLocation]
	return signal
}

func (p *Plan) followedSource() *decode.Source {
	if p.Preset.Follows != preset.FollowsAll {
		return nil
	}
	return p.mainFootage()
}

// hdrBoxes returns those in which the main footage says how its HDR was mastered. They hold only numbers.
func (p *Plan) hdrBoxes() (boxes []mp4.Box) {
	main := p.followedSource()
	if main == nil || p.Preset.Target.Colour.Transfer == library.SDR {
		return nil
	}
	for _, kind := range []string{"mdcv", "clli", "amve"} {
		if contents := p.splices[main.ID].Entry.Child(kind); contents != nil {
			boxes = append(boxes, mp4.Box{Type: kind, Contents: contents})
		}
	}
	return boxes
}

// dolbyVision returns the box that announces it, if every frame is copied from footage that has the same.
// An encoded frame has none of its units, and players misbehave where only some frames do.
func (p *Plan) dolbyVision() (box mp4.Box, ok bool) {
	main := p.followedSource()
	if main == nil || main.Tags.Means != p.Preset.Target.Colour {
		return box, false
	}
	for _, kind := range []string{"dvvC", "dvcC"} {
		box = mp4.Box{Type: kind, Contents: p.splices[main.ID].Entry.Child(kind)}
		lacks := func(piece Piece) bool {
			return !piece.Copied() || !bytes.Equal(p.splices[piece.source()].Entry.Child(kind), box.Contents)
		}
		if box.Contents != nil && !slices.ContainsFunc(p.Pieces, lacks) {
			return box, true
		}
	}
	return box, false
}
