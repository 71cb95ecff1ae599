package export

import (
	"caskfilm/export/picture"
	"caskfilm/export/splice"
	"caskfilm/library/decode"
)

// copyPlan is the frames of a recipe that a source already holds.
type copyPlan struct {
	source decode.SourceID
	// copies are in order, each with the number of the recipe's frame at which it starts.
	copies []placedCopy
	// reason is why the others are encoded.
	reason string
}

type placedCopy struct {
	splice.Copy
	at int
}

const (
	reasonNearCut = "between a cut and the source's nearest key frame"
	// minCopyFrames is the fewest frames that are worth a seam.
	minCopyFrames = 4
)

func (p *Plan) planCopy(recipe picture.Recipe) copyPlan {
	footage := recipe.Picture.Footage
	if recipe.Captions != nil {
		return copyPlan{reason: "captions are burned in"}
	}
	if footage == nil || footage.Modifiers != nil || footage.Cropped() {
		return copyPlan{reason: compositingReason(recipe.Picture)}
	}
	source, spliceable := p.Sources[footage.Source], p.splices[footage.Source]
	if spliceable.Refusal != "" {
		return copyPlan{reason: spliceable.Refusal}
	}
	if footage.Uneven() {
		return copyPlan{reason: "a speed ramp, or frames that are made between the source's"}
	}
	// Slow motion may well show each frame once. Frames that are sped up would ask more of a decoder than their level says.
	frame := p.Format.Rate.Frame()
	if step := footage.Clock.Step; step <= 0 || step > frame+frame/10 {
		return copyPlan{reason: "another speed, or a freeze frame"}
	}
	// Every frame is found by the rule that encoded frames follow, so copying can never change what is shown.
	showing := func(n int) int { return source.Index.FrameNumberAt(source.Media.Picture.Zero + footage.Clock.Time(n)) }
	found, runs := copyPlan{source: footage.Source, reason: reasonNearCut}, 0
	for from, to := 0, 0; from < recipe.Frames; from, runs = to, runs+1 {
		first := showing(from)
		for to = from + 1; to < recipe.Frames && showing(to) == first+to-from; {
			to++
		}
		if frames := spliceable.LongestCopy(first, first+to-from); len(frames) >= min(minCopyFrames, recipe.Frames) {
			found.copies = append(found.copies, placedCopy{Copy: frames, at: from + frames[0].Shown - first})
		}
	}
	if runs > 1 {
		found.reason = "the source's frames do not each have their own place at this rate and speed"
	}
	return found
}

func compositingReason(shown picture.Picture) string {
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

// countCopyableFrames counts those that each source could give.
func countCopyableFrames(plans []copyPlan) map[decode.SourceID]int {
	frames := map[decode.SourceID]int{}
	for _, c := range plans {
		for _, placed := range c.copies {
			frames[c.source] += len(placed.Copy)
		}
	}
	return frames
}
