package projects

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/timeline"
)

// checkBars reports each file once, at its first such clip.
func (ck *checker) checkBars() {
	for _, clip := range edit.DistinctBy(framing.MostlyBars(ck.Subject), framing.Barred.SourceName) {
		ck.add(Finding{Kind: "mostly_bars", Asset: clip.Asset, Clip: clip.ID, Fix: "clip_set_fit with follow, or with fit blur"},
			"%s is of another shape than the frame, and leaves %.0f%% of it black.", clip.SourceName(), 100*clip.Black)
	}
}

// checkFaces is the one check that looks at frames.
func (ck *checker) checkFaces(ctx context.Context, c edit.Call) {
	inspector := framing.NewInspector(ck.Subject, ck.fonts)
	var faults []framing.SeenFault
	framing.Read(ctx, c, edit.ViewOfSubject(ck.Subject), func(o *framing.Observer) { faults = inspector.Faults(o) })
	for _, fault := range faults {
		finding := Finding{Kind: "face_covered", Clip: fault.ByClip, TimeRange: new(ck.showFrames(fault))}
		over, _ := ck.State.Timelines.Clip(fault.ByClip)
		switch {
		case fault.ByCaptions != "":
			finding.Fix = "captions_set_style with another y or a smaller size"
			ck.add(finding, "%s lies over a face.", fault.ByCaptions)
		case fault.ByClip == "":
			finding.Kind, finding.Clip, finding.Fix = "face_cut_off", fault.Clip, "clip_set_fit with follow or fit blur, or a smaller zoom"
			ck.add(finding, "A face in %s is cut off, or out of the frame.", fault.Clip)
		case over.Title != nil:
			finding.Fix = "title_set with another y, or with nothing to place it anew if it has no place of its own"
			ck.add(finding, "%s lies over a face in %s.", over.ID, fault.Clip)
		case over.Fit == timeline.Fit{} && len(over.Modifiers) == 0:
			finding.Fix = "clip_set_fit with fit cover or blur, or a corner"
			ck.add(finding, "%s does not fill the frame, and is a strip across a face in %s.", over.ID, fault.Clip)
		default:
			finding.Fix = "clip_set_fit with another corner or size"
			ck.add(finding, "%s lies over a face in %s.", over.ID, fault.Clip)
		}
	}
}

func (ck *checker) showFrames(fault framing.SeenFault) edit.TimeRange {
	span, frame := fault.Span, ck.Timeline.Format.Rate.Frame()
	span.Start, span.End = span.Start.Floor(frame), span.End.Ceil(frame)
	return edit.ShowRange(span)
}
