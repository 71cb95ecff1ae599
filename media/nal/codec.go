// Package nal is what H.264 and H.265 share: units and their bits, parameter sets and their ids,
// and the steps in joining pictures from several encoders into one stream. Packages avc and hevc have each codec's own syntax.
package nal

import (
	"bytes"
	"errors"
	"slices"

	"caskfilm/media/mediatime"
)

// Codec is H.264 or H.265.
type Codec interface {
	// Names returns the type of an MP4's sample entry, that of the record in it, and ffmpeg's name for a raw stream.
	Names() (entry, record, raw string)
	Kind(unit []byte) Kind
	// HeaderSize is the length of a unit's header, in bytes.
	HeaderSize() int
	// ReadRecord returns the units in a decoder configuration record.
	ReadRecord(record []byte) ([][]byte, error)
	// Parse refuses parameter sets that cannot be joined to an encoder's.
	Parse(Config) (Parser, error)
	// Join prepares one stream from several of the same format. The first keeps its ids, and so its pictures' bytes.
	Join([]Stream, Signal) (Joiner, error)
}

// Kind is what a unit holds.
type Kind int

const (
	// Other units are dropped. They can hold a place, a device or a name.
	Other Kind = iota
	Slice
	SPS
	PPS
	SEI
	DolbyVision
)

// Parser reads the pictures of one stream.
type Parser interface {
	Format() Format
	// Picture reads the first slice of one.
	Picture(slice []byte) (Picture, error)
}

// Picture is what a slice's header says of its picture.
type Picture struct {
	// RandomAccess means that decoding can start here.
	// With Leading, pictures that are stored after it and shown before it can then be dropped.
	RandomAccess, Leading bool
	// Adaptable means that it decodes the same with more references kept, and with its order stated.
	Adaptable bool
	// Order counts pictures as they are shown, modulo Cycle. That is 0 where the count is not stated.
	Order, Cycle int
}

// ShownBefore reports whether a picture is known to be shown before the one that is stored just ahead of it.
func (p Picture) ShownBefore(previous Picture) bool {
	return !p.RandomAccess && p.Cycle > 0 && (p.Order-previous.Order)&(p.Cycle-1) > p.Cycle/2
}

// Config is the units that a stream's pictures depend on.
type Config struct {
	SPS, PPS [][]byte
	// HDRMetadata is the SEI messages for the mastering display and the light levels.
	HDRMetadata [][]byte
}

// Add takes what it lacks from some units.
func (c *Config) Add(codec Codec, units [][]byte) {
	for _, unit := range units {
		switch codec.Kind(unit) {
		case SPS:
			c.SPS = appendUnique(c.SPS, trimZeros(unit))
		case PPS:
			c.PPS = appendUnique(c.PPS, trimZeros(unit))
		case SEI:
			c.addHDRMetadata(unescape(unit)[codec.HeaderSize():])
		}
	}
}

func appendUnique(sets [][]byte, set []byte) [][]byte {
	if containsSet(sets, set) {
		return sets
	}
	return append(sets, bytes.Clone(set))
}

func containsSet(sets [][]byte, set []byte) bool {
	return slices.ContainsFunc(sets, func(s []byte) bool { return bytes.Equal(s, set) })
}

// Equal reports whether two configs have the same parameter sets, byte for byte.
func (c Config) Equal(other Config) bool {
	return slices.EqualFunc(c.SPS, other.SPS, bytes.Equal) && slices.EqualFunc(c.PPS, other.PPS, bytes.Equal)
}

// Check refuses a set that comes between the pictures and is not one of the config's.
func (c Config) Check(set []byte) error {
	if !containsSet(c.SPS, trimZeros(set)) && !containsSet(c.PPS, trimZeros(set)) {
		return errors.New("its parameter sets change along the way")
	}
	return nil
}

// Stream is one encoder's output.
type Stream struct {
	Config
	// Reorder is the most pictures that a decoder must hold back.
	Reorder int
}

// Signal is what a joined stream says of all its pictures. Its codes are those of ITU-T H.273.
type Signal struct {
	Primaries, Transfer, Matrix uint8
	FullRange                   bool
	ChromaLocation              int
	Rate                        mediatime.Rate
	// HDRMetadata is repeated wherever decoding can start.
	HDRMetadata [][]byte
	// DolbyVision keeps those units, and makes it an error for a picture to lack one.
	DolbyVision bool
}

// WriteColour writes the fields that the video usability information (VUI) of both codecs begins with.
func (s Signal) WriteColour(w *Writer) {
	const square, unspecifiedFormat = 1, 5
	w.Flag(true) // aspect_ratio_info_present_flag
	w.Bits(8, square)
	w.Flag(false) // overscan_info_present_flag
	w.Flag(true)  // video_signal_type_present_flag
	w.Bits(3, unspecifiedFormat)
	w.Flag(s.FullRange)
	w.Flag(true) // colour_description_present_flag
	w.Bits(8, uint64(s.Primaries))
	w.Bits(8, uint64(s.Transfer))
	w.Bits(8, uint64(s.Matrix))
	w.Flag(s.ChromaLocation != 0)
	if s.ChromaLocation != 0 {
		w.Golomb(s.ChromaLocation)
		w.Golomb(s.ChromaLocation)
	}
}

// SkipColour passes over those fields.
func SkipColour(r *Reader) {
	const explicitAspect = 255
	if r.Flag() && r.Bits(8) == explicitAspect {
		r.Skip(32)
	}
	if r.Flag() { // overscan_info_present_flag
		r.Skip(1)
	}
	if r.Flag() { // video_signal_type_present_flag
		r.Skip(4)
		if r.Flag() {
			r.Skip(24)
		}
	}
	if r.Flag() { // chroma_loc_info_present_flag
		r.SkipGolombs(2)
	}
}

// Joiner turns the pictures of several streams into those of one.
type Joiner interface {
	// Record is the decoder configuration record.
	Record() []byte
	// Add rewrites the film's next picture.
	// One that starts a piece must be a random access point, whose leading pictures are then left out.
	Add(stream int, units [][]byte, startsPiece bool) (Joined, error)
}

// Joined is a picture of the joined stream.
type Joined struct {
	Units [][]byte
	// Sync means that decoding can start here. H.265 also gives the type of its units, which tells players of an open GOP.
	Sync     bool
	SyncType uint8
}

// Errors of a [Joiner].
var (
	ErrNoPicture      = errors.New("a frame holds no picture")
	ErrNoRandomAccess = errors.New("decoding cannot start at its first frame")
	ErrBadSlice       = errors.New("a frame is damaged, or refers to a parameter set that is not there")
	ErrNoDolbyVision  = errors.New("a frame lacks its Dolby Vision unit")
)
