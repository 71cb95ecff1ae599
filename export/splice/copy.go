package splice

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"caskfilm/export/preset"
	"caskfilm/library/decode"
	"caskfilm/media/nal"
)

// Copy is some of a source's frames in decoding order. It starts with an entry, and needs no frame outside itself.
type Copy []Frame

// LongestCopy returns the longest copy that shows only frames from one number up to another, with no gap.
// It need not end where a GOP does: no frame depends on one that is stored after it.
//
//	shown    0 1 2 3 4 5 6 7 8      of frames 0 to 6,
//	stored   0 4 2 1 3 8 6 5 7      0 to 4 are copied
func (s *Source) LongestCopy(from, to int) Copy {
	entry := sort.Search(len(s.Entries), func(i int) bool { return s.Frames[s.Entries[i]].Shown >= from })
	if entry == len(s.Entries) {
		return nil
	}
	stored := s.Frames[s.Entries[entry]:]
	first, last, whole := stored[0].Shown, 0, 0
	var frames Copy
	for _, frame := range stored {
		if frame.Shown >= to {
			break
		}
		if frame.Shown < first { // it leads an open GOP, and refers to the one before
			continue
		}
		frames, last = append(frames, frame), max(last, frame.Shown)
		if len(frames) == last-first+1 {
			whole = len(frames)
		}
	}
	return frames[:whole]
}

// canJoin reports whether a source can be in a stream that is coded as another is.
func (s *Source) canJoin(model *Source) bool {
	// H.264 may number its frames modulo 16, and none may have the number of a reference that is still kept (7.4.3).
	const minCycle = 16
	if s.Adaptable && model.Shape.References < minCycle {
		return s.Shape.Compatible(model.Shape) && s.Shape.References <= model.Shape.References
	}
	return s.Shape.Compatible(model.Shape) && s.Shape.References == model.Shape.References && (s.Reorder > 0) == (model.Reorder > 0)
}

// Choose takes how many frames each source could give. It returns those that together give the most to one stream,
// busiest first, and how that stream is coded.
func (s Sources) Choose(frames map[decode.SourceID]int) (chosen []decode.SourceID, coding *preset.SourceStream) {
	busiest := slices.SortedFunc(maps.Keys(frames), func(a, b decode.SourceID) int {
		return cmp.Or(cmp.Compare(frames[b], frames[a]), cmp.Compare(a, b))
	})
	var model *Source
	most := 0
	for _, name := range busiest {
		total := 0
		for _, other := range busiest {
			if s[other].canJoin(s[name]) {
				total += frames[other]
			}
		}
		if total > most {
			model, most = s[name], total
		}
	}
	if model == nil {
		return nil, nil
	}

	// There are only so many ids for parameter sets.
	configs, sequences, pictureSets := []nal.Config{model.Config}, len(model.SPS), len(model.PPS)
	for _, name := range busiest {
		source := s[name]
		if !source.canJoin(model) {
			continue
		}
		if !slices.ContainsFunc(configs, source.Equal) {
			if sequences+len(source.SPS) > nal.MaxSequences || pictureSets+len(source.PPS) > nal.MaxPictureSets {
				continue
			}
			configs = append(configs, source.Config)
			sequences += len(source.SPS)
			pictureSets += len(source.PPS)
		}
		chosen = append(chosen, name)
	}
	return chosen, &preset.SourceStream{Shape: model.Shape, Reorder: model.Reorder}
}
