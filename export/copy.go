package export

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"caskfilm/export/picture"
	"caskfilm/library"
	"caskfilm/media/nal"
)

// Copy is some of a source's frames in decoding order. It starts with an entry, and needs no frame outside itself.
type Copy []SourceFrame

// copyable is the frames of a recipe that a source already holds.
type copyable struct {
	source library.SourceID
	// copies are in order, each with the number of the recipe's frame at which it starts.
	copies []placedCopy
	// reason is why the others are encoded.
	reason string
}

type placedCopy struct {
	Copy
	at int
}

const (
	besideACut = "between a cut and the source's nearest key frame"
	// shortestCopy is the fewest frames that are worth a seam.
	shortestCopy = 4
)

func (p *Plan) copyable(recipe picture.Recipe) copyable {
	footage := recipe.Picture.Footage
	if recipe.Captions != nil {
		return copyable{reason: "captions are burned in"}
	} else if footage == nil || footage.Modifiers != nil || footage.Cropped() {
		return copyable{reason: whyComposed(recipe.Picture)}
	}
	source, splice := p.Sources[footage.Source], p.splices[footage.Source]
	if splice.Refusal != "" {
		return copyable{reason: splice.Refusal}
	}
	// Slow motion may well show each frame once. Frames that are sped up would ask more of a decoder than their level says.
	frame := p.Format.Rate.Frame()
	if step := footage.Clock.Step; step <= 0 || step > frame+frame/10 {
		return copyable{reason: "another speed, or a freeze frame"}
	}
	// Every frame is found by the rule that encoded frames follow, so copying can never change what is shown.
	showing := func(n int) int { return source.Index.OnScreen(source.Media.Picture.Zero + footage.Clock.Time(n)) }
	found, runs := copyable{source: footage.Source, reason: besideACut}, 0
	for from, to := 0, 0; from < recipe.Frames; from, runs = to, runs+1 {
		first := showing(from)
		for to = from + 1; to < recipe.Frames && showing(to) == first+to-from; {
			to++
		}
		if frames := splice.Within(first, first+to-from); len(frames) >= min(shortestCopy, recipe.Frames) {
			found.copies = append(found.copies, placedCopy{Copy: frames, at: from + frames[0].Shown - first})
		}
	}
	if runs > 1 {
		found.reason = "the source's frames do not each have their own place at this rate and speed"
	}
	return found
}

// Within returns the longest copy that shows only frames from one number up to another, with no gap.
// It need not end where a GOP does: no frame depends on one that is stored after it.
//
//	shown    0 1 2 3 4 5 6 7 8      of frames 0 to 6,
//	stored   0 4 2 1 3 8 6 5 7      0 to 4 are copied
func (s *Splice) Within(from, to int) Copy {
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

func whyComposed(shown picture.Picture) string {
	switch stack := shown.Stack; {
	case shown.Transition != nil:
		return "a transition"
	case shown.Footage != nil && shown.Footage.Modifiers != nil, stack != nil && len(stack.Layers) == 1 && stack.Layers[0].Steps != nil:
		return "a modifier or a fade"
	case stack != nil && len(stack.Layers) == 0:
		return "a gap"
	case stack != nil && len(stack.Layers) > 1, len(shown.AllFootage()) == 0:
		return "several layers, a title or a shape"
	}
	return "the source has another shape than the frame, or is transparent"
}

// joins reports whether a source can be in a stream that is coded as another is.
func (s *Splice) joins(model *Splice) bool {
	// H.264 may number its frames modulo 16, and none may have the number of a reference that is still kept (7.4.3).
	const shortestCycle = 16
	if s.Adaptable && model.Shape.References < shortestCycle {
		return s.Shape.Fits(model.Shape) && s.Shape.References <= model.Shape.References
	}
	return s.Shape.Fits(model.Shape) && s.Shape.References == model.Shape.References && (s.Reorder > 0) == (model.Reorder > 0)
}

// copyableFrames counts those that each source could give.
func copyableFrames(copyables []copyable) map[library.SourceID]int {
	frames := map[library.SourceID]int{}
	for _, c := range copyables {
		for _, placed := range c.copies {
			frames[c.source] += len(placed.Copy)
		}
	}
	return frames
}

// ChooseSources takes how many frames each source could give. It returns those that together give the most to one stream,
// busiest first, and how that stream is coded.
func (s Splices) ChooseSources(frames map[library.SourceID]int) (chosen []library.SourceID, coding *SourceStream) {
	busiest := slices.SortedFunc(maps.Keys(frames), func(a, b library.SourceID) int {
		return cmp.Or(cmp.Compare(frames[b], frames[a]), cmp.Compare(a, b))
	})
	var model *Splice
	most := 0
	for _, name := range busiest {
		total := 0
		for _, other := range busiest {
			if s[other].joins(s[name]) {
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
		splice := s[name]
		if !splice.joins(model) {
			continue
		}
		if !slices.ContainsFunc(configs, splice.Equal) {
			if sequences+len(splice.SPS) > nal.MaxSequences || pictureSets+len(splice.PPS) > nal.MaxPictureSets {
				continue
			}
			configs, sequences, pictureSets = append(configs, splice.Config), sequences+len(splice.SPS), pictureSets+len(splice.PPS)
		}
		chosen = append(chosen, name)
	}
	return chosen, &SourceStream{Shape: model.Shape, Reorder: model.Reorder}
}
