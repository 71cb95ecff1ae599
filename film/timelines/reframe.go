package timelines

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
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
	Refresh id.Timeline `json:"refresh,omitempty" doc:"A version made earlier, to make again. Its framing and styles stay, and its other edits are lost."`
	Live    *bool       `json:"live,omitempty" doc:"False makes a plain copy."`
}

// Reframe makes such a version, or makes one again.
func Reframe(e *edit.Edit, o *framing.Observer, args ReframeArgs) error {
	var version timeline.Timeline
	reframing := timeline.Reframing{Mode: timeline.Cover, State: timeline.Live}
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
		from, _ := e.Timelines.All.Get(args.TimelineID)
		if from.ID == args.Refresh || slices.Contains(e.Timelines.Originals(from), args.Refresh) {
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
	reframing.State = args.state(reframing.State)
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
	version.Name = cmp.Or(strings.TrimSpace(args.Name), version.Name, fmt.Sprintf("%.80s %dx%d", original.Name, size.X, size.Y))
	version.Format = mediatime.Format{Width: size.X, Height: size.Y, Rate: original.Format.Rate}
	version.Background = original.Background
	version.Reframing = &reframing
	if err := version.Format.Check(); err != nil {
		return err
	}
	made := e.Reframe(version)
	ReportCreated(e, made)
	if version.IsLive() {
		e.Note("It follows %s, so make later cuts there.", original.ID)
	}
	e.Report.Brief = true
	e.Report.Duration = new(edit.Seconds(e.Timelines.Duration(made)))
	o.FrameVersions(e)
	warnAboutNests(e, made)
	return nil
}

// state returns what a version becomes by being made. One that stopped following only because it was edited follows again.
func (args ReframeArgs) state(was timeline.VersionState) timeline.VersionState {
	switch {
	case args.Live != nil && !*args.Live:
		return timeline.Detached
	case args.Live != nil || was == timeline.Forked || was == timeline.Stale:
		return timeline.Live
	}
	return was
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

func warnAboutNests(e *edit.Edit, version id.Timeline) {
	nests := func(clip timeline.Placed) bool { return clip.Nested != "" }
	for _, track := range e.Timelines.TracksOf(version) {
		if slices.ContainsFunc(e.Timelines.ClipsIn(track.ID, timeline.Always), nests) {
			e.Warn("A nested timeline is fitted as one picture, so titles inside it are not laid out again; clip_unnest it in the original for that.")
		}
	}
}
