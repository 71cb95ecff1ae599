package timelines

import (
	"caskfilm/film/framing"
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// ReframeArgs asks for a version of a film in another shape.
type ReframeArgs struct {
	Aspect string           `json:"aspect,omitempty" doc:"Like 9:16, 1:1 or 4:5. The shorter side keeps its pixels."`
	Width  int              `json:"width,omitempty" doc:"Instead of aspect."`
	Height int              `json:"height,omitempty"`
	Mode   timeline.FitMode `json:"fit,omitempty" doc:"Default cover. Blur shows it whole."`
	Follow *bool            `json:"follow,omitempty" doc:"False crops about the middle."`
	Name   string           `json:"name,omitempty" max:"100"`
	edit.RangeArg
	Refresh id.Timeline `json:"refresh,omitempty" doc:"A version made earlier, to make again. Fits and paths in it stay, and other edits to it are lost."`
}

// Reframe makes such a version, or makes one again.
func Reframe(e *edit.Edit, o *framing.Observer, args ReframeArgs) error {
	var version timeline.Timeline
	reframing := timeline.Reframing{Mode: timeline.Cover}
	if args.Refresh != "" {
		var err error
		if version, err = e.Timelines.All.Find(args.Refresh); err != nil {
			return err
		}
		if version.Reframing == nil {
			return fault.Invalid("%s was not made by timeline_reframe, so there is nothing to refresh it from", args.Refresh)
		}
		reframing = *version.Reframing
		args.TimelineID = cmp.Or(args.TimelineID, reframing.From)
		if args.TimelineID == args.Refresh {
			return fault.Invalid("%s cannot be made from itself; leave timeline_id out", args.Refresh)
		}
	}
	subject, span, err := e.FindRange(args.RangeArg)
	if err != nil {
		return err
	}
	original := subject.Timeline
	reframing.From = original.ID
	reframing.Mode = cmp.Or(args.Mode, reframing.Mode)
	if args.Follow != nil {
		reframing.Centred = !*args.Follow
	}
	if args.Start != nil || args.End != nil {
		reframing.Span = &span
	}
	size, err := args.Size(original.Format.Size(), version.Format.Size())
	if err != nil {
		return err
	}
	var paths framing.Paths
	if size == version.Format.Size() {
		paths = framing.PathsOf(e.View, version.ID)
	}
	version.Name = cmp.Or(strings.TrimSpace(args.Name), version.Name, fmt.Sprintf("%.80s %dx%d", original.Name, size.X, size.Y))
	version.Format = mediatime.Format{Width: size.X, Height: size.Y, Rate: original.Format.Rate}
	version.Background = original.Background
	version.Reframing = &reframing
	if err := version.Format.Check(); err != nil {
		return err
	}
	made := e.Timelines.Reframe(version, func(clip timeline.Clip) (image.Point, bool) { return pictureOf(e.View, clip) })
	ReportCreated(e, made)
	e.Report.Brief = true
	if err := e.Captions.CopyTracks(original.ID, made, *cmp.Or(reframing.Span, &mediatime.Range{End: timeline.MaxLength})); err != nil {
		return err
	}
	if !reframing.Centred {
		o.FollowVersion(e, made, paths)
	}
	warnAboutReframe(e, made, o.ArrangeVersion(e, made))
	return nil
}

func pictureOf(v edit.View, clip timeline.Clip) (size image.Point, fills bool) {
	if inner, nested := v.Timelines.All.Get(clip.Nested); nested {
		return inner.Format.Size(), true
	}
	asset, _ := v.Assets.Get(clip.Asset)
	if asset.Media.Picture == nil {
		return size, false
	}
	return edit.DisplaySize(asset), !asset.Media.Picture.Alpha || clip.Fit.Mode == timeline.Cover
}

// Size returns the frame size that is asked for. A refresh that asks for none keeps the earlier one.
func (args ReframeArgs) Size(original, earlier image.Point) (image.Point, error) {
	var across, down float64
	_, err := fmt.Sscanf(strings.NewReplacer("x", ":", "/", ":", " ", "").Replace(args.Aspect), "%f:%f", &across, &down)
	switch {
	case args.Aspect == "" && args.Width != 0 && args.Height != 0:
		return image.Pt(args.Width, args.Height), nil
	case args.Aspect == "" && args.Width == 0 && args.Height == 0 && args.Refresh != "":
		return earlier, nil
	case err != nil || args.Width != 0 || args.Height != 0 || !(min(across, down) > 0 && max(across, down) < 100*min(across, down)):
		return earlier, fault.Invalid(`give either aspect, like "9:16", or both width and height`)
	}
	return raster.Point{X: across, Y: down}.Times(raster.PointOf(original).MinSide() / min(across, down)).Even(), nil
}

// warnAboutReframe names what is placed against the frame but meant for the picture, since the two have now moved apart.
func warnAboutReframe(e *edit.Edit, film id.Timeline, unaimed []id.Clip) {
	travels := func(m effect.Modifier) bool { return m.Kind == effect.Transform && m.Preset == "" && len(m.Keys) > 0 }
	isMask := func(m effect.Modifier) bool { return m.Kind == effect.Mask }
	for _, track := range e.Timelines.TracksOf(film) {
		for _, clip := range e.Timelines.ClipsIn(track.ID, timeline.Always) {
			isCallOut := clip.Shape != nil && clip.Shape.Kind.Entrance() != ""
			isPinned := clip.IsGraphic() && slices.ContainsFunc(clip.Modifiers, travels)
			switch {
			case isCallOut || isPinned || slices.ContainsFunc(clip.Modifiers, isMask) || slices.Contains(unaimed, clip.ID):
				e.Warn("Call-outs, pinned titles, masks and punch-ins with no face keep their place in the frame, not on the picture; look at each.")
			case clip.Nested != "":
				e.Warn("A nested timeline is fitted as one picture, so titles inside it are not laid out again; clip_unnest it first for that.")
			}
		}
	}
}
