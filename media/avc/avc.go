// Package avc knows enough of H.264 to join pictures from different encoders into one stream.
package avc

import (
	"errors"

	"caskfilm/media/nal"
)

// Codec is H.264.
type Codec struct{}

// The types of unit that are kept (table 7-1).
const (
	nonIDRSlice = 1
	idrSlice    = 5
	seiUnit     = 6
	spsUnit     = 7
	ppsUnit     = 8
)

var kinds = [32]nal.Kind{nonIDRSlice: nal.Slice, idrSlice: nal.Slice, seiUnit: nal.SEI, spsUnit: nal.SPS, ppsUnit: nal.PPS}

func typeOf(unit []byte) byte { return unit[0] & 0x1f }

func (Codec) Names() (entry, record, raw string) { return "avc1", "avcC", "h264" }

func (Codec) HeaderSize() int { return 1 }

func (Codec) Kind(unit []byte) nal.Kind {
	if len(unit) < 2 {
		return nal.Other
	}
	return kinds[typeOf(unit)]
}

func (c Codec) Parse(config nal.Config) (nal.Parser, error) { return c.parse(config) }

type parser struct{ *nal.Sets[*sequence] }

func (c Codec) parse(config nal.Config) (parser, error) {
	sets, err := nal.ParseSets(c, config, readSequence)
	if err != nil {
		return parser{}, err
	}
	for _, set := range sets.Pictures {
		if err := fitForHigh(set); err != nil {
			return parser{}, err
		}
	}
	return parser{sets}, nil
}

// fitForHigh refuses the two tools that Baseline has and High lacks.
// Below High it also drops what follows the last field, which only a High decoder would read (7.3.2.2).
func fitForHigh(set *nal.PictureSet[*sequence]) error {
	r := set.Fields()
	from := r.At
	r.Skip(2) // entropy_coding_mode_flag, bottom_field_pic_order_in_frame_present_flag
	sliceGroups := r.Golomb() > 0
	r.SkipGolombs(2) // the default numbers of references
	r.Skip(3)        // weighted prediction
	r.SkipGolombs(3) // quantisers
	r.Skip(2)        // deblocking_filter_control_present_flag, constrained_intra_pred_flag
	redundant := r.Flag()
	if sliceGroups || redundant || r.Err != nil {
		return errors.New("it has slice groups or redundant pictures, or a broken picture parameter set")
	}
	if set.Sequence.profile < high {
		set.Body = r.Since(from)
	}
	return nil
}

// slice is the start of a slice of a progressive picture (7.3.3).
type slice struct {
	nal.Picture
	set          *nal.PictureSet[*sequence]
	setID, idrID nal.Field
}

func (p parser) slice(unit []byte) (s slice, err error) {
	r := nal.SliceReader(unit)
	r.Skip(8)
	r.SkipGolombs(2) // first_mb_in_slice, slice_type
	s.setID = r.Field(255)
	s.set = p.Pictures[s.setID.Value]
	if s.set == nil {
		return s, nal.ErrBadSlice
	}
	sps := s.set.Sequence
	r.Skip(sps.frameNumberBits)
	s.Entry = typeOf(unit) == idrSlice
	if s.Entry {
		s.idrID = r.Field(65535)
	}
	if sps.orderBits > 0 {
		s.Order, s.Cycle = int(r.Bits(sps.orderBits)), 1<<sps.orderBits
	}
	if r.Err != nil {
		return s, nal.ErrBadSlice
	}
	return s, nil
}

// Picture takes only an IDR picture for an entry. After any other key frame, later pictures may refer to earlier ones.
func (p parser) Picture(unit []byte) (nal.Picture, error) {
	s, err := p.slice(unit)
	return s.Picture, err
}
