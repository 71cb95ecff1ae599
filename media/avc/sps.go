package avc

import (
	"errors"
	"image"
	"slices"

	"caskfilm/media/nal"
)

// Profiles. A decoder for each takes the pictures of those before it.
const (
	baseline = 66
	main     = 77
	high     = 100
	high10   = 110
	high422  = 122
	high444  = 244
)

// The values of pic_order_cnt_type. With the last, pictures are shown as they are stored.
const explicitOrder, cyclicOrder, implicitOrder = 0, 1, 2

const macroblock = 16

// sequence is a sequence parameter set (7.3.2.1.1), without its VUI.
type sequence struct {
	nal.Sequence
	profile, level                        int
	frameNumberBits, orderType, orderBits int
	// format is the fields that only High profiles have, order those from there to the references, and size those after.
	format, order, size nal.Span
}

func readSequence(r *nal.Reader) (*sequence, error) {
	s := &sequence{profile: int(r.Bits(8))}
	r.Skip(8) // constraints
	s.level = int(r.Bits(8))
	s.ID = r.GolombUpTo(31)
	if !slices.Contains([]int{baseline, main, high, high10, high422, high444}, s.profile) {
		return nil, errors.New("its profile is not Baseline, Main or one of the High ones")
	}
	s.Format = nal.Format{Chroma: 1, Depth: 8, Block: macroblock}
	from := r.At
	if s.profile >= high {
		if err := s.readFormat(r); err != nil {
			return nil, err
		}
	}
	s.format = r.Since(from)
	from = r.At

	s.frameNumberBits = r.GolombUpTo(12) + 4
	s.orderType = r.GolombUpTo(2)
	switch s.orderType {
	case explicitOrder:
		s.orderBits = r.GolombUpTo(12) + 4
	case cyclicOrder:
		r.Skip(1)
		r.SkipGolombs(2)
		r.SkipGolombs(r.GolombUpTo(255))
	}
	s.order = r.Since(from)
	s.Format.References = r.GolombUpTo(16)
	from = r.At
	r.Skip(1) // gaps_in_frame_num_value_allowed_flag
	s.Format.Coded = image.Pt(r.GolombUpTo(1024)+1, r.GolombUpTo(1024)+1).Mul(macroblock)
	if !r.Flag() {
		return nil, errors.New("it is coded as fields")
	}
	r.Skip(1) // direct_8x8_inference_flag
	if err := s.Format.ReadCrop(r); err != nil {
		return nil, err
	}
	s.size = r.Since(from)
	return s, nil
}

func (s *sequence) readFormat(r *nal.Reader) error {
	s.Format.Chroma = r.GolombUpTo(3)
	if err := s.Format.CheckChroma(); err != nil {
		return err
	}
	if err := s.Format.ReadDepth(r); err != nil {
		return err
	}
	r.Skip(1) // qpprime_y_zero_transform_bypass_flag
	if r.Flag() {
		for _, size := range []int{16, 16, 16, 16, 16, 16, 64, 64} {
			if r.Flag() {
				skipScalingList(r, size)
			}
		}
	}
	return nil
}

// skipScalingList stops where a scale of 0 says that the rest repeat (7.3.2.1.1.1).
func skipScalingList(r *nal.Reader, size int) {
	for scale := 8; size > 0 && scale != 0; size-- {
		scale = (scale + r.SignedGolomb()) & 255
	}
}

// maxDPBMacroblocks is MaxDpbMbs from each level on (table A-1).
var maxDPBMacroblocks = []struct{ level, macroblocks int }{
	{0, 396}, {11, 900}, {12, 2376}, {21, 4752}, {22, 8100}, {31, 18000}, {32, 20480},
	{40, 32768}, {42, 34816}, {50, 110400}, {51, 184320}, {60, 696320},
}

// dpbSize returns enough frames of decoded picture buffer for the sequence, within what its level allows if it can.
func (s *sequence) dpbSize(reorder int) int {
	allowed := 0
	for _, row := range maxDPBMacroblocks {
		if row.level <= s.level {
			allowed = row.macroblocks * macroblock * macroblock / (s.Format.Coded.X * s.Format.Coded.Y)
		}
	}
	return min(max(min(s.Format.References+reorder, allowed), s.Format.References, reorder, 1), 16)
}

// requirements are what a joined stream asks of a decoder. Every sequence in it states the same, so that none sets a decoder up anew.
// OpenH264, for one, drops the frames that it holds where the number of references changes.
type requirements struct{ profile, level, references, reorder, dpbSize int }

// addedOrderBits is the width of the count that [sequence.gainsOrder] adds. Whole bytes leave a slice's alignment alone.
const addedOrderBits = 16

// gainsOrder reports whether the sequence's slices are made to state their order.
// Once OpenH264 has met a B-frame, it goes by that count alone, and loses frames that have none.
func (s *sequence) gainsOrder(common requirements) bool {
	return s.orderType == implicitOrder && common.reorder > 0
}

// adapted reports whether the sequence changes in a way that only some pictures allow.
func (s *sequence) adapted(common requirements) bool {
	return s.gainsOrder(common) || (s.Format.References != common.references && s.Format.References > 0)
}

func (s *sequence) unit(common requirements, signal nal.Signal) []byte {
	const important = 3 << 5
	var w nal.Writer
	w.Bits(8, important|spsUnit)
	w.Bits(8, uint64(common.profile))
	w.Bits(8, 0) // constraints
	w.Bits(8, uint64(common.level))
	w.Golomb(s.NewID)
	w.Copy(s.format)
	if s.profile < high {
		w.Golomb(1) // 4:2:0
		w.Golomb(0) // eight bits of luma,
		w.Golomb(0) // and of chroma
		w.Bits(2, 0)
	}
	if s.gainsOrder(common) {
		w.Golomb(s.frameNumberBits - 4)
		w.Golomb(explicitOrder)
		w.Golomb(addedOrderBits - 4)
	} else {
		w.Copy(s.order)
	}
	w.Golomb(common.references)
	w.Copy(s.size)

	w.Flag(true) // vui_parameters_present_flag (E.1.1)
	signal.WriteColour(&w)
	w.Flag(true) // timing_info_present_flag
	w.Bits(32, uint64(signal.Rate.Den))
	w.Bits(32, uint64(2*signal.Rate.Num))
	// With no promise of a fixed rate, no HRD and no picture structure, no SEI is needed.
	w.Bits(4, 0)
	w.Bits(2, 0b11) // bitstream_restriction_flag, motion_vectors_over_pic_boundaries_flag
	// The first four set no limit.
	for _, value := range []int{0, 0, 15, 15, common.reorder, common.dpbSize} {
		w.Golomb(value)
	}
	return w.Unit()
}
