package avc

import (
	"errors"

	"caskfilm/media/nal"
)

// pictureSet is the fields of a picture parameter set (7.3.2.2) that shape a slice's header.
type pictureSet struct {
	bottomOrder, sliceGroups, weighted, redundant bool
	references                                    int
	// basic is all that profiles below High have.
	basic nal.Span
	err   error
}

func readPictureSet(set *nal.PictureSet[*sequence]) (p pictureSet) {
	r := set.Fields()
	from := r.At
	r.Skip(1) // entropy_coding_mode_flag
	p.bottomOrder = r.Flag()
	p.sliceGroups = r.Golomb() > 0
	p.references = r.GolombUpTo(31) + 1
	r.Golomb() // the references of the second list
	p.weighted = r.Flag()
	r.Skip(2)        // weighted_bipred_idc
	r.SkipGolombs(3) // quantisers
	r.Skip(2)        // deblocking_filter_control_present_flag, constrained_intra_pred_flag
	p.redundant = r.Flag()
	p.basic = r.Since(from)
	p.err = r.Err
	return p
}

// conformToHigh refuses the two tools that Baseline has and High lacks.
// Below High it also drops whatever follows the last field, which only a High decoder would read.
func conformToHigh(set *nal.PictureSet[*sequence]) error {
	p := readPictureSet(set)
	if p.sliceGroups || p.redundant || p.err != nil || p.basic.Len() > set.Body.Len() {
		return errors.New("it has slice groups or redundant pictures, or a broken picture parameter set")
	}
	if set.Sequence.profile < high {
		set.Body = p.basic
	}
	return nil
}
