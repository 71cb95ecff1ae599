package speed

import (
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// FreezeArgs is a frame to hold.
type FreezeArgs struct {
	ClipID    id.Clip       `json:"clip_id"`
	At        edit.Seconds  `json:"at" doc:"Timeline seconds. The clip's end holds its last frame."`
	Duration  *edit.Seconds `json:"duration,omitempty" doc:"Default 2."`
	Overwrite bool          `json:"overwrite,omitempty" doc:"Cover what follows instead of pushing it later."`
}

// Freeze holds one of a clip's frames for a while.
func Freeze(e *edit.Edit, args FreezeArgs) error {
	clip, rate, err := e.FindClip(args.ClipID)
	if err != nil {
		return err
	}
	at := rate.Snap(args.At.Ticks())
	length := rate.Snap(args.Duration.Or(2 * mediatime.Second))
	switch {
	case clip.IsGraphic() || e.Timelines.TrackOf(clip.Clip).Kind != timeline.Video:
		return fault.Invalid("%s has no moving picture to freeze", clip.ID)
	case at < clip.Start || at > clip.End():
		return fault.New(fault.OutOfRange, "at must lie within %s, which is %s", clip.ID, clip.Span())
	case length <= 0 || length > timeline.MaxLength:
		return fault.New(fault.OutOfRange, "duration must be from one frame (%s) to %s", rate.Frame(), timeline.MaxLength)
	}
	put := e.Timelines.Insert
	if args.Overwrite {
		put = e.Timelines.Overwrite
	}
	if clip.Hidden || clip.Disabled {
		e.Warn("%s is not shown, so neither is its freeze; timeline_get_at names the clip that is seen there.", clip.ID)
	}
	e.Report.ID = string(e.Timelines.Freeze(clip, mediatime.Span(at, length), put))
	return nil
}
