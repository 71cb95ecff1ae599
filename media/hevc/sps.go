package hevc

import (
	"errors"
	"image"

	"caskfilm/media/nal"
)

// Profiles.
const main, main10, rangeExtensions = 1, 2, 4

// requirements are what a stream asks of a decoder. Every sequence of a joined stream states the same:
// where the size of the buffer changes, a decoder may throw away the pictures that it has yet to show (C.5.2.2).
type requirements struct {
	highTier       bool
	profile, level int
	// compatible has a bit for each profile, and constraints one for each promise.
	compatible, constraints uint64
	// dpbSizeMinus1 is one less than the pictures that are held.
	dpbSizeMinus1, reorder, subLayers int
}

func (req requirements) merge(other requirements) requirements {
	if other.profile > req.profile {
		req.profile, req.compatible = other.profile, other.compatible
	}
	req.highTier = req.highTier || other.highTier
	req.subLayers = max(req.subLayers, other.subLayers)
	req.constraints &= other.constraints
	req.level = max(req.level, other.level)
	req.dpbSizeMinus1 = max(req.dpbSizeMinus1, other.dpbSizeMinus1)
	req.reorder = max(req.reorder, other.reorder)
	return req
}

// readProfile reads profile_tier_level (7.3.3).
func (req *requirements) readProfile(r *nal.Reader) {
	r.Skip(2) // general_profile_space
	req.highTier = r.Flag()
	req.profile = int(r.Bits(5))
	req.compatible = r.Bits(32)
	req.constraints = r.Bits(48)
	req.level = int(r.Bits(8))
	if req.subLayers == 1 {
		return
	}
	const profileBits, levelBits = 88, 8
	stated := 0
	for range req.subLayers - 1 {
		stated += profileBits*int(r.Bits(1)) + levelBits*int(r.Bits(1))
	}
	r.Skip(2*(9-req.subLayers) + stated)
}

// writeProfile states nothing of the lower sub-layers.
func (req requirements) writeProfile(w *nal.Writer, subLayers int) {
	w.Bits(2, 0)
	w.Flag(req.highTier)
	w.Bits(5, uint64(req.profile))
	w.Bits(32, req.compatible)
	w.Bits(48, req.constraints)
	w.Bits(8, uint64(req.level))
	if subLayers > 1 {
		w.Bits(16, 0)
	}
}

// readDPBSize keeps the figures of the highest sub-layer, which come last.
func (req *requirements) readDPBSize(r *nal.Reader) {
	stated := 1
	if r.Flag() {
		stated = req.subLayers
	}
	for range stated {
		req.dpbSizeMinus1, req.reorder = r.GolombUpTo(15), r.GolombUpTo(15)
		r.Golomb() // the latency
	}
}

func (req requirements) writeDPBSize(w *nal.Writer) {
	w.Flag(false) // one set of figures serves all sub-layers
	w.Golomb(max(req.dpbSizeMinus1, req.reorder))
	w.Golomb(req.reorder)
	w.Golomb(0) // no limit on latency
}

// sequence is a sequence parameter set (7.3.2.2.1), without its VUI.
type sequence struct {
	nal.Sequence
	requirements
	orderBits int
	nested    bool
	// format is the fields between its id and its buffer, tools those from there to the VUI, and extensions those after that.
	format, tools, extensions nal.Span
}

func readSequence(r *nal.Reader) (*sequence, error) {
	r.Skip(4) // sps_video_parameter_set_id
	s := &sequence{}
	s.subLayers, s.nested = int(r.Bits(3))+1, r.Flag()
	s.readProfile(r)
	if s.profile != main && s.profile != main10 && s.profile != rangeExtensions {
		return nil, errors.New("its profile is not Main, Main 10 or a range extension")
	}
	s.ID = r.GolombUpTo(15)
	from := r.At
	if err := s.readFormat(r); err != nil {
		return nil, err
	}
	s.format = r.Since(from)
	s.readDPBSize(r)

	from = r.At
	s.Format.Block = 8 << (r.GolombUpTo(3) + r.GolombUpTo(3))
	skipTools(r, s.orderBits)
	s.tools = r.Since(from)
	hasVUI := r.Flag()
	if hasVUI {
		nal.SkipColour(r)
		r.Skip(1) // neutral_chroma_indication_flag
		if r.Flag() {
			return nil, errors.New("it is coded as fields")
		}
	}
	if s.profile == rangeExtensions { // the others have none, and some encoders get the rest of the VUI wrong
		if hasVUI {
			skipVUI(r, s.subLayers)
		}
		s.extensions = r.Rest()
	}
	return s, nil
}

func (s *sequence) readFormat(r *nal.Reader) error {
	const maxSide = 1 << 14
	s.Format.Chroma = r.GolombUpTo(3)
	if err := s.Format.CheckChroma(); err != nil {
		return err
	}
	s.Format.Coded = image.Pt(r.GolombUpTo(maxSide), r.GolombUpTo(maxSide))
	if err := s.Format.ReadCrop(r); err != nil {
		return err
	}
	if err := s.Format.ReadDepth(r); err != nil {
		return err
	}
	s.orderBits = r.GolombUpTo(12) + 4
	return nil
}

func (s *sequence) unit(common requirements, signal nal.Signal) []byte {
	w := newUnit(spsUnit)
	w.Bits(4, 0) // there is one video parameter set
	w.Bits(3, uint64(common.subLayers-1))
	w.Flag(s.nested || s.subLayers == 1)
	common.writeProfile(w, common.subLayers)
	w.Golomb(s.NewID)
	w.Copy(s.format)
	common.writeDPBSize(w)
	w.Copy(s.tools)

	w.Flag(true) // vui_parameters_present_flag (E.2.1)
	signal.WriteColour(w)
	w.Bits(4, 0) // no neutral chroma, fields, picture structure or display window
	w.Flag(true) // vui_timing_info_present_flag
	w.Bits(32, uint64(signal.Rate.Den))
	w.Bits(32, uint64(signal.Rate.Num))
	w.Bits(3, 0) // no promise about picture order counts, no buffering model and no restrictions
	if s.profile == rangeExtensions {
		w.Copy(s.extensions)
	} else {
		w.Flag(false)
	}
	return w.Unit()
}

func newUnit(unitType byte) *nal.Writer {
	w := new(nal.Writer)
	for _, b := range header(unitType) {
		w.Bits(8, uint64(b))
	}
	return w
}

// buildVPS returns a video parameter set (7.3.2.1) for one layer.
func buildVPS(common requirements) []byte {
	w := newUnit(vpsUnit)
	w.Bits(4, 0)    // its id
	w.Bits(2, 0b11) // the base layer is in this stream
	w.Bits(6, 0)    // and is the only one
	w.Bits(3, uint64(common.subLayers-1))
	w.Flag(common.subLayers == 1) // vps_temporal_id_nesting_flag
	w.Bits(16, 0xffff)
	common.writeProfile(w, common.subLayers)
	common.writeDPBSize(w)
	w.Bits(6, 0) // vps_max_layer_id
	w.Golomb(0)  // one set of layers
	w.Bits(2, 0) // no timing and no extension
	return w.Unit()
}
