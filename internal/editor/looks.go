package editor

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"caskfilm/export"
	"caskfilm/internal/draw"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Frame says what a picture of a film shows.
type Frame struct {
	At       Seconds `json:"at"`
	Number   int64   `json:"frame"`
	Timecode string  `json:"timecode"`
	// Clips can be seen in it, from the top down. With none, it is a gap.
	Clips []Seen `json:"clips"`
}

// Seen is a clip in a frame.
type Seen struct {
	ID         id.Clip  `json:"id"`
	Asset      id.Asset `json:"asset_id"`
	SourceTime Seconds  `json:"source_time"`
}

func frameSize(subject export.Subject) image.Point {
	return image.Pt(subject.Timeline.Format.Width, subject.Timeline.Format.Height)
}

func describeLook(look export.Look, rate mediatime.Rate) Frame {
	number := rate.Count(look.At)
	frame := Frame{Seconds(look.At), number, mediatime.Timecode{Frame: number, Rate: rate}.String(), []Seen{}}
	for _, clip := range look.Clips {
		frame.Clips = append(frame.Clips, Seen{clip.ID, clip.Asset, Seconds(clip.SourceTime(look.At))})
	}
	return frame
}

// frameAt returns a timeline and the start of its frame that is nearest a time.
func (c Call) frameAt(on OnTimeline, at Seconds) (export.Subject, mediatime.Ticks, error) {
	subject, whole, err := c.within(Part{OnTimeline: on})
	if err != nil {
		return subject, 0, err
	}
	rate := subject.Timeline.Format.Rate
	time := rate.Snap(at.Ticks())
	if !whole.Contains(time) {
		err = fault.New(fault.OutOfRange, "there is no frame at %s; the film's frames are at %s", at.Ticks(), mediatime.Span(0, whole.End-rate.Frame()))
	}
	return subject, time, err
}

// RenderFrame shows the frame of the film that is nearest a time.
func (c Call) RenderFrame(on OnTimeline, at Seconds, region *Region, framing Framing) (Picture, error) {
	subject, time, err := c.frameAt(on, at)
	if err != nil {
		return Picture{}, err
	}
	view, err := framing.view(frameSize(subject), region)
	if err != nil {
		return Picture{}, err
	}
	looks, err := c.renderer.Look(c.Ctx, subject, []mediatime.Ticks{time}, view)
	if err != nil {
		return Picture{}, err
	}
	picture, err := c.picture(looks[0].Image, framing)
	picture.Frame, picture.Warnings = new(describeLook(looks[0], subject.Timeline.Format.Rate)), append(picture.Warnings, looks[0].Warnings...)
	return picture, err
}

// RenderSheet shows frames from across a part of the film.
func (c Call) RenderSheet(part Part, sampling Sampling, framing Framing) (Picture, error) {
	subject, span, err := c.within(part)
	if err != nil {
		return Picture{}, err
	}
	rate := subject.Timeline.Format.Rate
	times := sampling.times(span, rate)
	sheet := draw.NewSheet(len(times), frameSize(subject), cmp.Or(framing.Width, draw.DefaultWidth))
	looks, err := c.renderer.Look(c.Ctx, subject, times, whole(frameSize(subject), sheet.CellSize))
	if err != nil {
		return Picture{}, err
	}
	var cells []draw.Cell
	var frames []Frame
	var warnings []string
	for _, look := range looks {
		cell := draw.Cell{Image: look.Image, Title: brief(look.At), Detail: "gap"}
		if len(look.Clips) > 0 {
			asset, _ := subject.State.Assets.Get(look.Clips[0].Asset)
			cell.Detail = fmt.Sprintf("%s  %s", look.Clips[0].ID, asset.Name)
		}
		cells, frames, warnings = append(cells, cell), append(frames, describeLook(look, rate)), append(warnings, look.Warnings...)
	}
	slices.Sort(warnings)
	picture, err := c.picture(sheet.Draw(cells), framing)
	picture.Frames, picture.Warnings = frames, append(picture.Warnings, slices.Compact(warnings)...)
	return picture, err
}
