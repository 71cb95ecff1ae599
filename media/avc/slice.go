package avc

import "caskfilm/media/nal"

// slice is the start of a slice of a progressive picture (7.3.3).
type slice struct {
	nal.Picture
	set          *nal.PictureSet[*sequence]
	setID, idrID nal.Field
	// orderAt is the bit at which pic_order_cnt_lsb is, or would be.
	orderAt int
}

// Types of slice, modulo 5.
const predicted, intra = 0, 2

func (p parser) slice(unit []byte) (s slice, err error) {
	r := nal.SliceReader(unit)
	r.Skip(8)
	r.Golomb() // first_mb_in_slice
	sliceType := r.Golomb() % 5
	s.setID = r.Field(255)
	s.set = p.Pictures[s.setID.Value]
	if s.set == nil {
		return s, nal.ErrBadSlice
	}
	sps := s.set.Sequence
	r.Skip(sps.frameNumberBits)
	s.RandomAccess = typeOf(unit) == idrSlice
	if s.RandomAccess {
		s.idrID = r.Field(65535)
	}
	s.orderAt = r.At
	if sps.orderType == explicitOrder {
		s.Order, s.Cycle = int(r.Bits(sps.orderBits)), 1<<sps.orderBits
	}
	if r.Err != nil {
		return s, nal.ErrBadSlice
	}
	if sps.orderType != cyclicOrder && (sliceType == predicted || sliceType == intra) {
		s.Adaptable = s.usesSlidingWindow(r, sliceType == predicted, unit[0]>>5 != 0) && r.Err == nil
	}
	return s, nil
}

// usesSlidingWindow reads on, and reports whether the picture leaves references to the sliding window (8.2.5.3).
// If all do, a wider window only adds frames to the end of each list, where nothing refers to them.
func (s slice) usesSlidingWindow(r *nal.Reader, isPredicted, isReference bool) bool {
	pps := readPictureSet(s.set)
	if pps.bottomOrder && s.set.Sequence.orderType != explicitOrder {
		return false // its slices would need one more field to state their order
	}
	if pps.bottomOrder {
		r.Golomb()
	}
	if isPredicted {
		references := pps.references
		if r.Flag() {
			references = r.GolombUpTo(31) + 1
		}
		const endOfList = 3
		for modified := r.Flag(); modified && r.Err == nil && r.Golomb() != endOfList; {
			r.Golomb()
		}
		if pps.weighted {
			skipWeights(r, references)
		}
	}
	if s.RandomAccess {
		r.Skip(1) // no_output_of_prior_pics_flag
	}
	return !isReference || !r.Flag() // long_term_reference_flag, or adaptive_ref_pic_marking_mode_flag
}

// skipWeights follows 7.3.3.2.
func skipWeights(r *nal.Reader, references int) {
	r.SkipGolombs(2)
	for range references {
		for _, figures := range []int{2, 4} { // luma, then chroma
			if r.Flag() {
				r.SkipGolombs(figures)
			}
		}
	}
}

// Picture takes only an IDR picture for a random access point. After any other key frame, later pictures may refer to earlier ones.
func (p parser) Picture(unit []byte) (nal.Picture, error) {
	s, err := p.slice(unit)
	return s.Picture, err
}
