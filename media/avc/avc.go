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

type parser struct{ *nal.ParameterSets[*sequence] }

func (c Codec) parse(config nal.Config) (parser, error) {
	sets, err := nal.ParseSets(c, config, readSequence)
	if err != nil {
		return parser{}, err
	}
	for _, set := range sets.Pictures {
		if err := conformToHigh(set); err != nil {
			return parser{}, err
		}
	}
	for _, s := range sets.Sequences {
		if s.Format != sets.Format() {
			return parser{}, errors.New("its sequences differ in their number of references")
		}
	}
	return parser{sets}, nil
}
