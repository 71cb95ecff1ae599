package nal

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Limits on the parameter sets of all the sources that are joined. They leave ids for an encoder's own.
const MaxSequences, MaxPictureSets = 14, 15

// Sequence is what both codecs' sequence parameter sets have.
type Sequence struct {
	// ID is its own, and NewID the one that it has in a joined stream.
	ID, NewID int
	Format    Format
}

// Common gives generic code the part that it knows.
func (s *Sequence) Common() *Sequence { return s }

// AnySequence is a codec's own sequence parameter set.
type AnySequence interface{ Common() *Sequence }

// PictureSet is a picture parameter set.
type PictureSet[S AnySequence] struct {
	ID, NewID int
	Sequence  S
	header    Span
	// Body is all that follows the two ids.
	Body Span
}

// Fields reads the body.
func (p *PictureSet[S]) Fields() *Reader { return &Reader{data: p.Body.data, At: p.Body.from} }

// Unit returns the set with its new ids.
func (p *PictureSet[S]) Unit() []byte {
	var w Writer
	w.Copy(p.header)
	w.Golomb(p.NewID)
	w.Golomb(p.Sequence.Common().NewID)
	w.Copy(p.Body)
	return w.Unit()
}

// ParameterSets is a config that has been parsed.
type ParameterSets[S AnySequence] struct {
	Config
	Sequences []S
	Pictures  map[int]*PictureSet[S]
}

// ParseSets reads a config, given how a codec's sequence parameter sets are read.
func ParseSets[S AnySequence](codec Codec, config Config, parse func(*Reader) (S, error)) (*ParameterSets[S], error) {
	if len(config.SPS) == 0 || len(config.PPS) == 0 {
		return nil, errors.New("it has no parameter sets")
	}
	if len(config.SPS) > MaxSequences || len(config.PPS) > MaxPictureSets {
		return nil, fmt.Errorf("it has %d parameter sets, which is too many", len(config.SPS)+len(config.PPS))
	}
	sets := &ParameterSets[S]{Config: config, Pictures: map[int]*PictureSet[S]{}}
	for _, unit := range config.SPS {
		r := NewReader(unescape(unit))
		r.Skip(8 * codec.HeaderSize())
		sequence, err := parse(r)
		if r.Err != nil {
			return nil, fmt.Errorf("its sequence parameter set cannot be read: %w", r.Err)
		}
		if err != nil {
			return nil, err
		}
		if sets.find(sequence.Common().ID) >= 0 {
			return nil, errors.New("its parameter sets change along the way")
		}
		sets.Sequences = append(sets.Sequences, sequence)
		if !sequence.Common().Format.Compatible(sets.Format()) {
			return nil, errors.New("its pictures change in size")
		}
	}
	for _, unit := range config.PPS {
		r := NewReader(unescape(unit))
		r.Skip(8 * codec.HeaderSize())
		header := r.Since(0)
		id := r.GolombUpTo(255)
		sequence := sets.find(r.GolombUpTo(31))
		if r.Err != nil || sequence < 0 || sets.Pictures[id] != nil {
			return nil, fmt.Errorf("picture parameter set %d is broken or changes along the way", id)
		}
		sets.Pictures[id] = &PictureSet[S]{ID: id, Sequence: sets.Sequences[sequence], header: header, Body: r.Rest()}
	}
	return sets, nil
}

func (s *ParameterSets[S]) find(id int) int {
	return slices.IndexFunc(s.Sequences, func(sequence S) bool { return sequence.Common().ID == id })
}

// Format is that of all the pictures.
func (s *ParameterSets[S]) Format() Format { return s.Sequences[0].Common().Format }

// PictureSets lists them in order of id.
func (s *ParameterSets[S]) PictureSets() (all []*PictureSet[S]) {
	for _, id := range slices.Sorted(maps.Keys(s.Pictures)) {
		all = append(all, s.Pictures[id])
	}
	return all
}

// Renumber gives every set of some streams an id of its own, under a codec's limits.
// Nearly all encoders number theirs 0, and sets that share an id but differ give wrong pictures without any error.
func Renumber[S AnySequence](streams []*ParameterSets[S], sequenceIDs, pictureIDs int) error {
	sequences, pictures := make([]bool, sequenceIDs), make([]bool, pictureIDs)
	for _, sets := range streams {
		if !sets.Format().Compatible(streams[0].Format()) {
			return fmt.Errorf("its pictures are coded as %+v, and others as %+v", sets.Format(), streams[0].Format())
		}
		for _, sequence := range sets.Sequences {
			own := sequence.Common()
			own.NewID = allocateID(sequences, own.ID, func(int, int) bool { return true })
			if own.NewID < 0 {
				return errNoID
			}
		}
		for _, set := range sets.PictureSets() {
			set.NewID = allocateID(pictures, set.ID, Aligned)
			if set.NewID < 0 {
				return errNoID
			}
		}
	}
	return nil
}

var errNoID = errors.New("no id is left for its parameter sets")

// allocateID returns the id that is wanted, or else the lowest that is free and will do, or else -1.
func allocateID(taken []bool, wanted int, usable func(wanted, id int) bool) int {
	if wanted < len(taken) && !taken[wanted] {
		taken[wanted] = true
		return wanted
	}
	for id := range taken {
		if !taken[id] && usable(wanted, id) {
			taken[id] = true
			return id
		}
	}
	return -1
}
