package clips

import (
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// SetFitArgs says how pictures fill their frame. What is left out stays as it is.
type SetFitArgs struct {
	edit.ClipsArg
	Mode   timeline.FitMode `json:"fit,omitempty" doc:"Blur is contain over a blurred fill. Any of these takes a picture off its corner."`
	Follow *bool            `json:"follow,omitempty" doc:"Cover, and move with the main face or else the action. False holds the middle."`
	FocusX *float64         `json:"focus_x,omitempty" min:"0" max:"1" doc:"Instead: a point that cover and timeline_reframe keep in the middle."`
	FocusY *float64         `json:"focus_y,omitempty" min:"0" max:"1"`
	Corner graphic.Position `json:"corner,omitempty" doc:"Pins it there, small."`
	Size   float64          `json:"size,omitempty" like:"timeline.Pin.Size" doc:"A pinned picture's longer side, as a fraction of the frame's shorter. Default 0.18."`
	Margin *float64         `json:"margin,omitempty" like:"timeline.Pin.Margin" doc:"Likewise. Default 0.04."`
}

// SetFit fits clips to the frame.
func SetFit(e *edit.Edit, o *framing.Observer, args SetFitArgs) error {
	clips, err := e.ClipsWith(args.ClipsArg, effect.Picture)
	switch {
	case err != nil:
		return err
	case args.Mode != "" && args.Corner != "":
		return fault.Invalid("give either fit or corner; a pinned picture is shown whole")
	case args.follows() && (cmp.Or(args.Mode, timeline.Cover) != timeline.Cover || args.pins() || args.focuses()):
		return fault.Invalid("follow crops the picture to cover, and chooses the focus itself; give no other fit, corner or focus with it")
	case args.Mode == "" && args.Follow == nil && !args.pins() && !args.focuses():
		return fault.Invalid("give fit, follow, a focus or corner")
	}
	for _, clip := range clips {
		if clip.IsGraphic() {
			return fault.Invalid("%s is %s, which is laid out for the frame; title_set or a transform moves it", clip.ID, clip.SourceName())
		}
		fit, err := args.applyTo(clip.Fit)
		if err != nil {
			return err
		}
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.Fit = fit })
		if clip.Follows() && (fit.Focus != nil || fit.Mode != timeline.Cover || fit.Pin != nil) {
			e.Timelines.SetPath(clip.ID, nil)
		}
	}
	if !args.follows() {
		return nil
	}
	clips, _ = e.ClipsOf(args.ClipsArg)
	if !slices.ContainsFunc(clips, func(clip timeline.Placed) bool { _, crops := framing.WindowOf(e.View, clip); return crops }) {
		e.Note("Nothing is cropped from footage in this frame, so there is nothing to follow. timeline_reframe follows in another shape.")
	}
	return o.Follow(e, clips)
}

func (args SetFitArgs) follows() bool { return args.Follow != nil && *args.Follow }

func (args SetFitArgs) focuses() bool { return args.FocusX != nil || args.FocusY != nil }

func (args SetFitArgs) pins() bool { return args.Corner != "" || args.Size != 0 || args.Margin != nil }

func (args SetFitArgs) applyTo(fit timeline.Fit) (timeline.Fit, error) {
	if args.follows() {
		return timeline.Fit{Mode: timeline.Cover, Cell: fit.Cell}, nil
	}
	if args.Mode != "" {
		fit.Mode, fit.Pin = args.Mode.Stored(), nil
	}
	if args.focuses() || args.Follow != nil {
		was := cmp.Or(fit.Focus, &raster.Point{X: 0.5, Y: 0.5})
		fit.Focus = &raster.Point{X: *cmp.Or(args.FocusX, &was.X), Y: *cmp.Or(args.FocusY, &was.Y)}
	}
	if !args.pins() {
		return fit, nil
	}
	was := cmp.Or(fit.Pin, &timeline.DefaultPin)
	fit.Pin = &timeline.Pin{
		Corner: cmp.Or(args.Corner, was.Corner),
		Size:   cmp.Or(args.Size, was.Size),
		Margin: *cmp.Or(args.Margin, &was.Margin),
	}
	if fit.Pin.Corner == "" {
		return fit, fault.Invalid("size and margin are for a pinned picture; give corner too, or add a transform to scale it")
	}
	return fit, nil
}
