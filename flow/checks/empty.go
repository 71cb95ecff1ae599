package checks

import (
	"fmt"
	"slices"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
)

// longestPause is how long the frame may be empty as a breath between two scenes.
const longestPause = mediatime.Second

// isBackground reports whether a node is only something for others to be on.
func (c *checker) isBackground(n *evaluate.Node) bool {
	plain := n.Model.Kind == property.ContainerKind && n.Device == nil
	return plain && c.fillsFrame(n) || n.Model.ID == c.scene.Composition.Backdrop && c.videoOf(n) == nil
}

func (s *shot) noteEmptiness() {
	if !s.hasContent {
		s.empty = mediatime.AppendMerged(s.empty, s.Range, 0)
	}
}

// checkEmptiness finds the stretches with nothing but a background. A film with alpha is meant to be empty at times.
// It leaves out the gaps that have been reported.
func (c *checker) checkEmptiness(reported []mediatime.Range) {
	overlay := !c.subjects[0].first.Resting().Fill.Opaque() && c.scene.Composition.Backdrop == ""
	for _, span := range c.empty {
		f := Finding{Kind: "empty_frame", Severity: Warning, At: edit.Seconds(c.frameFrom(span.Start + span.Length()/2 - c.rate.Frame()))}
		f.Message = fmt.Sprintf("The frame is empty for %s, from %s to %s.", seconds(span.Length()), seconds(span.Start), seconds(span.End))
		// Some of the pause is left, as that was probably meant.
		excess := (span.Length() - longestPause/4).Floor(c.rate.Frame())
		switch {
		case span == c.film:
			f.Severity, f.Message = Error, "Nothing is ever on the screen but the background."
			f.Remedy = remedies.Advise("node_add_text", "or another node_add tool")
		case !overlay && span.Length() <= glimpse && !slices.ContainsFunc(reported, span.Overlaps):
			c.checkBlink(span)
			continue
		case overlay || span.Length() <= longestPause+c.slack:
			continue
		case span.End == c.film.End:
			f.Remedy = remedies.SetDuration(span.End - excess).Or("give the last scene a later end")
		default:
			f.Remedy = remedies.ShiftTime(span.End-c.rate.Frame(), -excess).Or("node_set an earlier start or a later end on what is beside it")
		}
		c.report(f, span)
	}
}
