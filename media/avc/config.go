// Package avc knows enough of H.264 to join pictures from different encoders into one stream.
package avc

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/bluenviron/mediacommon/v2/pkg/bits"
	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"
)

// Config is the parameter sets that a stream's pictures refer to by id.
type Config struct {
	SPS, PPS [][]byte
}

// Equal reports whether two configs are the same, byte for byte.
func (c Config) Equal(other Config) bool {
	return slices.EqualFunc(c.SPS, other.SPS, bytes.Equal) && slices.EqualFunc(c.PPS, other.PPS, bytes.Equal)
}

// Merge returns the sets of both configs. It fails if one id would mean two things,
// because a decoder would then make wrong pictures without any complaint.
func (c Config) Merge(other Config) (Config, error) {
	union := func(sets, more [][]byte) [][]byte {
		sets = slices.Clone(sets)
		for _, set := range more {
			if !holds(sets, set) {
				sets = append(sets, set)
			}
		}
		return sets
	}
	merged := Config{union(c.SPS, other.SPS), union(c.PPS, other.PPS)}
	_, err := merged.Parse()
	return merged, err
}

func holds(sets [][]byte, set []byte) bool {
	set = bytes.TrimRight(set, "\x00")
	return slices.ContainsFunc(sets, func(s []byte) bool { return bytes.Equal(bytes.TrimRight(s, "\x00"), set) })
}

// Stream is a parsed Config.
type Stream struct {
	Config
	sequences map[uint32]*h264.SPS
	// pictures maps the id of each picture parameter set to its sequence.
	pictures map[uint32]*h264.SPS
}

// Parse reads the parameter sets.
func (c Config) Parse() (*Stream, error) {
	s := &Stream{c, map[uint32]*h264.SPS{}, map[uint32]*h264.SPS{}}
	for _, set := range c.SPS {
		sps := new(h264.SPS)
		if err := sps.Unmarshal(set); err != nil {
			return nil, fmt.Errorf("its sequence parameter set cannot be read: %w", err)
		}
		if s.sequences[sps.ID] != nil {
			return nil, fmt.Errorf("two sequence parameter sets have id %d", sps.ID)
		}
		s.sequences[sps.ID] = sps
	}
	for _, set := range c.PPS {
		fields := newFields(set)
		id, sps := fields.golomb(), s.sequences[fields.golomb()]
		if fields.err != nil || sps == nil || s.pictures[id] != nil {
			return nil, fmt.Errorf("picture parameter set %d is broken or given twice", id)
		}
		s.pictures[id] = sps
	}
	if len(s.pictures) == 0 {
		return nil, errors.New("it has no parameter sets")
	}
	return s, nil
}

// Profile is an H.264 profile, by x264's name for it.
type Profile string

const (
	Baseline Profile = "baseline"
	Main     Profile = "main"
	High     Profile = "high"
)

var profiles = map[uint8]Profile{66: Baseline, 77: Main, 100: High}

// Fit is what encoded pictures must have to sit between the pictures of a stream.
type Fit struct {
	Profile Profile
	// Reorder is how many pictures a decoder holds back. Some decoders lose pictures where it changes.
	Reorder int
	// SetID is a parameter set id that the stream does not use.
	SetID uint32
}

// DefaultFit is for a film with nothing copied. It is what most sources need too, so cached pieces serve both.
var DefaultFit = Fit{Profile: High, Reorder: 2, SetID: 7}

// Fit says how to encode next to this stream. The reorder depth seen in its timestamps is used if it declares none.
func (s *Stream) Fit(seenReorder int) (Fit, error) {
	var fits []Fit
	for _, sps := range s.sequences {
		fit := Fit{profiles[sps.ProfileIdc], seenReorder, DefaultFit.SetID}
		if sps.VUI != nil && sps.VUI.BitstreamRestriction != nil {
			fit.Reorder = max(fit.Reorder, int(sps.VUI.BitstreamRestriction.MaxNumReorderFrames))
		}
		switch {
		case fit.Profile == "" || sps.ChromaFormatIdc > 1 || !sps.FrameMbsOnlyFlag:
			return Fit{}, errors.New("it is not progressive Baseline, Main or High profile")
		case !plainBT709(sps.VUI):
			return Fit{}, errors.New("its frames are tagged with another colour or pixel shape")
		case fit.Reorder > DefaultFit.Reorder || (fit.Profile == Baseline && fit.Reorder > 0):
			return Fit{}, fmt.Errorf("it reorders %d frames, which the encoder cannot match", fit.Reorder)
		}
		fits = append(fits, fit)
	}
	if len(slices.Compact(fits)) != 1 {
		return Fit{}, errors.New("its parameter sets disagree")
	}
	const setIDs = 32
	for fit := fits[0]; fit.SetID < setIDs; fit.SetID++ {
		if s.sequences[fit.SetID] == nil && s.pictures[fit.SetID] == nil {
			return fit, nil
		}
	}
	return Fit{}, errors.New("it leaves no parameter set id free")
}

// plainBT709 reports whether a sequence says nothing against square pixels and limited-range BT.709.
// Its own tags go wherever its frames are copied, and players believe them over the container's.
func plainBT709(vui *h264.SPS_VUI) bool {
	const unspecified, bt709, square, explicit = 2, 1, 1, 255
	if vui == nil {
		return true
	}
	for _, code := range []uint8{vui.ColourPrimaries, vui.TransferCharacteristics, vui.MatrixCoefficients} {
		if vui.ColourDescriptionPresentFlag && code != bt709 && code != unspecified {
			return false
		}
	}
	return !vui.VideoFullRangeFlag && (vui.AspectRatioIdc <= square || (vui.AspectRatioIdc == explicit && vui.SarWidth == vui.SarHeight))
}

// fields reads the start of a NAL unit, after its one-byte header. The first error sticks.
type fields struct {
	data []byte
	bit  int
	err  error
}

func newFields(unit []byte) *fields {
	const enough = 32
	return &fields{data: h264.EmulationPreventionRemove(unit[:min(len(unit), enough)]), bit: 8}
}

func (f *fields) golomb() (value uint32) {
	if f.err == nil {
		value, f.err = bits.ReadGolombUnsigned(f.data, &f.bit)
	}
	return value
}
