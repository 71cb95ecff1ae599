package hevc

import "caskfilm/media/nal"

// A sequence parameter set has no lengths, so the fields that are only carried over must still be walked to find their end.

// skipTools goes from the sizes of transform blocks to just before the VUI.
func skipTools(r *nal.Reader, orderBits int) {
	r.SkipGolombs(4)
	scaling := r.Flag()
	if scaling && r.Flag() {
		skipScalingLists(r)
	}
	r.Skip(2)     // amp_enabled_flag, sample_adaptive_offset_enabled_flag
	if r.Flag() { // pcm_enabled_flag
		r.Skip(8)
		r.SkipGolombs(2)
		r.Skip(1)
	}
	skipReferenceSets(r)
	if r.Flag() { // long_term_ref_pics_present_flag
		r.Skip(r.GolombUpTo(32) * (orderBits + 1))
	}
	r.Skip(2) // sps_temporal_mvp_enabled_flag, strong_intra_smoothing_enabled_flag
}

// skipScalingLists follows 7.3.4.
func skipScalingLists(r *nal.Reader) {
	// The two larger sizes have one more coefficient, for DC.
	for _, size := range []struct{ matrices, coefficients int }{{6, 16}, {6, 64}, {6, 65}, {2, 65}} {
		for range size.matrices {
			if r.Flag() {
				r.SkipGolombs(size.coefficients)
			} else {
				r.Golomb()
			}
		}
	}
}

// skipReferenceSets follows 7.3.7. A set may be predicted from the last, and its length depends on how many pictures that has.
func skipReferenceSets(r *nal.Reader) {
	pictures := 0
	for i := range r.GolombUpTo(64) {
		if i == 0 || !r.Flag() {
			pictures = r.GolombUpTo(16) + r.GolombUpTo(16)
			for range pictures {
				r.Golomb()
				r.Skip(1)
			}
			continue
		}
		r.Skip(1)
		r.Golomb()
		candidates := pictures + 1
		pictures = 0
		for range candidates {
			used := r.Flag()
			if used || r.Flag() {
				pictures++
			}
		}
	}
}

// skipVUI goes on from field_seq_flag (E.2.1).
func skipVUI(r *nal.Reader, subLayers int) {
	r.Skip(1)     // frame_field_info_present_flag
	if r.Flag() { // default_display_window_flag
		r.SkipGolombs(4)
	}
	if r.Flag() { // vui_timing_info_present_flag
		r.Skip(64)
		if r.Flag() {
			r.Golomb()
		}
		if r.Flag() {
			skipHRD(r, subLayers)
		}
	}
	if r.Flag() { // bitstream_restriction_flag
		r.Skip(3)
		r.SkipGolombs(5)
	}
}

// skipHRD passes over hrd_parameters (E.2.2).
func skipHRD(r *nal.Reader, subLayers int) {
	models, figures := int(r.Bits(1)+r.Bits(1)), 2
	if models > 0 {
		if r.Flag() { // sub_pic_hrd_params_present_flag
			figures = 4
			r.Skip(19 + 4)
		}
		r.Skip(8 + 15)
	}
	for range subLayers {
		lowDelay, buffers := false, 1
		alwaysFixedRate := r.Flag()
		if alwaysFixedRate || r.Flag() {
			r.Golomb()
		} else {
			lowDelay = r.Flag()
		}
		if !lowDelay {
			buffers += r.GolombUpTo(31)
		}
		for range models * buffers {
			r.SkipGolombs(figures)
			r.Skip(1)
		}
	}
}
