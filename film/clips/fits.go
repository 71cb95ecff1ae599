package clips

import (
	"cmp"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// SetFitArgs says how pictures fill their frame. What is left out stays as it is.
type SetFitArgs struct {
	edit.ClipsArg
	Mode   timeline.FitMode `json:"fit,omitempty" doc:"Blur is contain over a blurred fill. Any of these takes a picture off its corner."`
	FocusX *float64         `json:"focus_x,omitempty" min:"0" max:"1" doc:"The point of the picture that cover and timeline_reframe keep in the middle."`
	FocusY *float64         `json:"focus_y,omitempty" min:"0" max:"1"`
	Corner graphic.Position `json:"corner,omitempty" doc:"Pins it there, small."`
	Size   float64          `json:"size,omitempty" like:"timeline.Pin.Size" doc:"A pinned picture's longer side, as a fraction of the frame's shorter. Default 0.18."`
	Margin *float64         `json:"margin,omitempty" like:"timeline.Pin.Margin" doc:"Likewise. Default 0.04."`
}

// SetFit fits clips to the frame.
func SetFit(e *edit.Edit, f SetFitArgs) error {
	clips, err := e.ClipsWith(f.ClipsArg, effect.Picture)
	switch {
	case err != nil:
		return err
	case f.Mode != "" && f.Corner != "":
		return fault.Invalid("give either fit or corner; a pinned picture is shown whole")
	case f.Mode == "" && f.Corner == "" && f.Size == 0 && cmp.Or(f.FocusX, f.FocusY, f.Margin) == nil:
		return fault.Invalid("give fit, a focus or corner")
	}
	for _, clip := range clips {
		if clip.IsGraphic() {
			return fault.Invalid("%s is %s, which is laid out for the frame; title_set or a transform moves it", clip.ID, clip.SourceName())
		}
		fit, err := f.applyTo(clip.Fit)
		if err != nil {
			return err
		}
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.Fit = fit })
	}
	return nil
}

func (f SetFitArgs) applyTo(fit timeline.Fit) (timeline.Fit, error) {
	if f.Mode != "" {
		if fit.Mode, fit.Pin = f.Mode, nil; f.Mode == timeline.Contain {
			fit.Mode = ""
		}
	}
	if f.FocusX != nil || f.FocusY != nil {
		was := cmp.Or(fit.Focus, &raster.Point{X: 0.5, Y: 0.5})
		fit.Focus = &raster.Point{X: *cmp.Or(f.FocusX, &was.X), Y: *cmp.Or(f.FocusY, &was.Y)}
	}
	if f.Corner == "" && f.Size == 0 && f.Margin == nil {
		return fit, nil
	}
	was := cmp.Or(fit.Pin, &timeline.DefaultPin)
	if fit.Pin = (&timeline.Pin{Corner: cmp.Or(f.Corner, was.Corner), Size: cmp.Or(f.Size, was.Size), Margin: *cmp.Or(f.Margin, &was.Margin)}); fit.Pin.Corner == "" {
		return fit, fault.Invalid("size and margin are for a pinned picture; give corner too, or add a transform to scale it")
	}
	return fit, nil
}

// ApplyLayout shares the frame among clips, in the order given.
func ApplyLayout(e *edit.Edit, names []id.Clip, a timeline.LayoutOptions) error {
	const mostCells = 36
	clips, err := e.ClipsWith(edit.ClipsArg{ClipIDs: names}, effect.Picture)
	switch {
	case err != nil:
		return err
	case a.Layout == timeline.PictureInPicture && len(clips) > 1+timeline.MaxInsets:
		return fault.New(fault.OutOfRange, "a picture in picture has one main clip and at most %d insets", timeline.MaxInsets)
	case a.Layout != timeline.Full && len(clips) > mostCells:
		return fault.New(fault.OutOfRange, "a layout has at most %d clips", mostCells)
	}
	together := timeline.Always
	for i, clip := range clips {
		if together = together.Intersect(clip.Span()); a.Layout != timeline.Full && (together.Empty() || e.Timelines.TimelineOf(clip.Track).ID != e.Timelines.TimelineOf(clips[0].Track).ID) {
			return fault.Invalid("%s is never on screen with all those before it; clip_move them to the same time on tracks of their own", clip.ID)
		}
		if a.Layout == timeline.PictureInPicture && e.Timelines.TrackOf(clip.Clip).Level < e.Timelines.TrackOf(clips[0].Clip).Level {
			return fault.Invalid("%s is under %s, the main picture, which would hide it; name the lowest clip first", clip.ID, clips[0].ID)
		}
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) {
			c.Fit = a.Fit(c.Fit, i, len(clips), e.Timelines.TimelineOf(c.Track).Format.Size())
		})
	}
	return nil
}
