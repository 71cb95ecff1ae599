package clips

import (
	"reflect"

	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/timeline"
)

// ApplyLayout shares the frame among clips, in the order given.
func ApplyLayout(e *edit.Edit, o *framing.Observer, names []id.Clip, options timeline.LayoutOptions) error {
	const maxCells = 36
	clips, err := e.ClipsWith(edit.ClipsArg{ClipIDs: names}, effect.Picture)
	switch {
	case err != nil:
		return err
	case options.Layout == timeline.PictureInPicture && len(clips) > 1+timeline.MaxInsets:
		return fault.New(fault.OutOfRange, "a picture in picture has one main clip and at most %d insets", timeline.MaxInsets)
	case options.Layout != timeline.Full && len(clips) > maxCells:
		return fault.New(fault.OutOfRange, "a layout has at most %d clips", maxCells)
	}
	together := timeline.Always
	var refitted []timeline.Placed
	for i, clip := range clips {
		together = together.Intersect(clip.Span())
		sameTimeline := e.Timelines.TimelineOf(clip.Track).ID == e.Timelines.TimelineOf(clips[0].Track).ID
		if options.Layout != timeline.Full && (together.Empty() || !sameTimeline) {
			return fault.Invalid("%s is never on screen with all those before it; clip_move them to the same time on tracks of their own", clip.ID)
		}
		underMain := e.Timelines.TrackOf(clip.Clip).Level < e.Timelines.TrackOf(clips[0].Clip).Level
		if options.Layout == timeline.PictureInPicture && underMain {
			return fault.Invalid("%s is under %s, the main picture, which would hide it; name the lowest clip first", clip.ID, clips[0].ID)
		}
		fit := options.Fit(clip.Fit, i, len(clips), e.Timelines.TimelineOf(clip.Track).Format.Size())
		if reflect.DeepEqual(fit, clip.Fit) { // it keeps its path, which may have been corrected
			continue
		}
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.Fit = fit })
		e.Timelines.SetPath(clip.ID, nil)
		clip, _ = e.Timelines.Clip(clip.ID)
		refitted = append(refitted, clip)
	}
	o.FrameNew(e, refitted)
	return nil
}
