// Package hevc knows enough of H.265 to join pictures from different encoders into one stream.
package hevc

import "caskfilm/media/nal"

// Codec is H.265.
type Codec struct{}

// Types of unit (table 7-1). Those from blaWithLeading to cra are the pictures at which decoding can start.
const (
	lastInterSlice  = 9
	blaWithLeading  = 16
	blaNoLeading    = 18
	idrWithLeading  = 19
	idrNoLeading    = 20
	cra             = 21
	vpsUnit         = 32
	spsUnit         = 33
	ppsUnit         = 34
	seiUnit         = 39
	dolbyVisionUnit = 62
)

var kinds = [64]nal.Kind{spsUnit: nal.SPS, ppsUnit: nal.PPS, seiUnit: nal.SEI, dolbyVisionUnit: nal.DolbyVision}

func typeOf(unit []byte) byte { return unit[0] >> 1 & 0x3f }

func isIRAP(unitType byte) bool { return blaWithLeading <= unitType && unitType <= cra }

func isIDR(unitType byte) bool { return unitType == idrWithLeading || unitType == idrNoLeading }

// header is that of a unit in the base layer and the lowest sub-layer.
func header(unitType byte) []byte { return []byte{unitType << 1, 1} }

func (Codec) Names() (entry, record, raw string) { return "hvc1", "hvcC", "hevc" }

func (Codec) HeaderSize() int { return 2 }

// Kind passes over all but the base layer, and so the second eye of a spatial video.
func (Codec) Kind(unit []byte) nal.Kind {
	if len(unit) < 3 || unit[0]&1 != 0 || unit[1]>>3 != 0 {
		return nal.Other
	}
	if typeOf(unit) <= lastInterSlice || isIRAP(typeOf(unit)) {
		return nal.Slice
	}
	return kinds[typeOf(unit)]
}

func (c Codec) Parse(config nal.Config) (nal.Parser, error) {
	sets, err := nal.ParseSets(c, config, readSequence)
	return parser{sets}, err
}

type parser struct{ *nal.ParameterSets[*sequence] }

// openSlice reads a slice's header (7.3.6.1) as far as its picture parameter set.
func (p parser) openSlice(unit []byte) (*nal.Reader, nal.Field, *nal.PictureSet[*sequence], error) {
	r := nal.SliceReader(unit)
	r.Skip(17) // the unit's header, and first_slice_segment_in_pic_flag
	if isIRAP(typeOf(unit)) {
		r.Skip(1) // no_output_of_prior_pics_flag
	}
	id := r.Field(63)
	set := p.Pictures[id.Value]
	if r.Err != nil || set == nil {
		return nil, id, nil, nal.ErrBadSlice
	}
	return r, id, set, nil
}

func (p parser) Picture(unit []byte) (nal.Picture, error) {
	r, _, set, err := p.openSlice(unit)
	if err != nil {
		return nal.Picture{}, err
	}
	picture := nal.Picture{RandomAccess: isIRAP(typeOf(unit)), Leading: true, Adaptable: true, Cycle: 1 << set.Sequence.orderBits}
	if isIDR(typeOf(unit)) {
		return picture, nil
	}
	fields := set.Fields()
	fields.Skip(1) // dependent_slice_segments_enabled_flag
	outputFlag, extraBits := int(fields.Bits(1)), int(fields.Bits(3))
	r.Skip(extraBits)
	r.Golomb() // slice_type
	r.Skip(outputFlag)
	picture.Order = int(r.Bits(set.Sequence.orderBits))
	if r.Err != nil {
		return nal.Picture{}, nal.ErrBadSlice
	}
	return picture, nil
}
