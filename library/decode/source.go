// Package decode has what it takes to read a probed file: its frame index, and the ffmpeg input and filters for its picture and sound.
package decode

import (
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Source is a media file as it is on the disk right now.
type Source struct {
	ID          SourceID
	Path        string
	Fingerprint library.Fingerprint
	Media       library.Media
	Index       Index
	Tags        ColourTags
	Framing     Framing
	// OutdatedNote tells of what is missed because the asset keeps an earlier [library.Edition].
	OutdatedNote fault.Note
	// Notes are things that the person who imports the file should know.
	Notes []fault.Note
	// DecodePath is the file for ffmpeg: this one, or what its converter made of it.
	DecodePath string
	// ColourConverted means that DecodePath is a still's plain sRGB copy.
	ColourConverted bool
	// LostSound is where frames of sound are known to be missing, on the stream's own clock.
	LostSound []mediatime.Range
	// DolbyOnly means that the picture is in Dolby's own colour space.
	DolbyOnly bool
	// Encoding is the one that a LUT was read in, if it was named.
	Encoding string

	// FileKey keys what is cached of the file itself.
	FileKey cache.Key
}

// CheckShowable refuses a picture whose colours cannot be decoded.
func (s *Source) CheckShowable() error {
	if s.DolbyOnly {
		return fault.New(fault.BadMedia, "%s cannot be shown: it is Dolby Vision with no HLG or HDR10 picture beneath (as in profile 5), "+
			"and would come out purple and green; use an HDR10, HLG or SDR version", s.Path)
	}
	return nil
}

// Input returns the file as ffmpeg should open it.
func (s *Source) Input() ffmpeg.Input {
	if s.ColourConverted {
		return ffmpeg.File(s.DecodePath, "image2").With(ffmpeg.Options{"c:v": convertedCodec})
	}
	input := ffmpeg.File(s.DecodePath, s.Media.Demuxer)
	if s.Media.Demuxer == "image2" { // which would go by the name's extension, though the file may have been renamed
		return input.With(ffmpeg.Options{"c:v": s.Media.Picture.Codec})
	}
	return input.With(s.Framing.options())
}

// SourceID stands for a file's exact contents and how they are read, wherever the file is.
// A large file goes by its place until it is hashed.
type SourceID cache.Key

// GeneratedSource returns a source for an opaque PNG that caskfilm has drawn, and that a key stands for.
func GeneratedSource(path string, key cache.Key, width, height int) *Source {
	colour := library.Colour{Matrix: library.RGB, FullRange: true, Transfer: library.SDR, Gamut: library.Gamut709}
	picture := &library.Picture{Codec: "png", Width: width, Height: height, Colour: colour}
	media := library.Media{Kind: library.Image, Demuxer: "image2", Picture: picture}
	return &Source{ID: SourceID(key), Path: path, DecodePath: path, Media: media}
}

// BroadcastDemuxers are the containers that can be joined or cut anywhere,
// so that their clock and their sound's layout may change along the way.
var BroadcastDemuxers = []string{"mpegts", "mpeg"}

// convertedCodec is that of a still's sRGB copy. It needs no encoding, and is read far quicker than a PNG.
const convertedCodec = "pam"
