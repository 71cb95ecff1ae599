package editor

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"caskfilm/film/compile"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Stamp names a frame of a film.
type Stamp struct {
	At       Seconds `json:"at"`
	Number   int64   `json:"frame"`
	Timecode string  `json:"timecode"`
}

func stampOf(film timeline.Timeline, at mediatime.Ticks) Stamp {
	return Stamp{Seconds(at), film.Format.Rate.Count(at), film.Label(at).String()}
}

// Frame says what a picture of a film shows.
type Frame struct {
	Stamp
	// Clips can be seen in it, from the top down. With none, it is a gap.
	Clips []Seen `json:"clips"`
}

// Seen is a clip in a frame.
type Seen struct {
	ID id.Clip `json:"id"`
	Content
	SourceTime Seconds `json:"source_time"`
}

func seen(v View, clip timeline.Placed, at mediatime.Ticks) Seen {
	return Seen{clip.ID, ContentOf(clip.Clip), Seconds(clip.Shows(at, v.Cut.FrameOf(clip.Clip)))}
}

func FrameSize(subject compile.Subject) image.Point { return subject.Timeline.Format.Size() }

func describeLook(subject compile.Subject, look compile.Look) Frame {
	frame := Frame{stampOf(subject.Timeline, look.At), []Seen{}}
	for _, clip := range look.Clips {
		frame.Clips = append(frame.Clips, seen(ViewOfSubject(subject), clip, look.At))
	}
	return frame
}

// FrameAt returns a timeline and the start of its frame that is nearest a time.
func (c Call) FrameAt(on OnTimeline, at Seconds) (compile.Subject, mediatime.Ticks, error) {
	subject, whole, err := c.Within(Part{OnTimeline: on})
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
func RenderFrame(c Call, on OnTimeline, at Seconds, region *Region, framing Framing) (Picture, error) {
	subject, time, err := c.FrameAt(on, at)
	if err != nil {
		return Picture{}, err
	}
	view, err := framing.View(FrameSize(subject), region)
	if err != nil {
		return Picture{}, err
	}
	looks, err := c.Renderer.Look(c.Ctx, subject, []mediatime.Ticks{time}, view)
	if err != nil {
		return Picture{}, err
	}
	picture, err := c.Picture(looks.Frames[0].Image, framing, looks.Warnings...)
	picture.Frame = new(describeLook(subject, looks.Frames[0]))
	return picture, err
}

// RenderSheet shows frames from across a part of the film.
func RenderSheet(c Call, part Part, sampling Sampling, framing Framing) (Picture, error) {
	subject, span, err := c.Within(part)
	if err != nil {
		return Picture{}, err
	}
	rate := subject.Timeline.Format.Rate
	times := sampling.Times(span, rate)
	sheet := draw.NewSheet(len(times), FrameSize(subject), cmp.Or(framing.Width, draw.DefaultWidth))
	looks, err := c.Renderer.Look(c.Ctx, subject, times, Whole(FrameSize(subject), sheet.CellSize))
	if err != nil {
		return Picture{}, err
	}
	var cells []draw.Cell
	var frames []Frame
	for _, look := range looks.Frames {
		cell := draw.Cell{Image: look.Image, Title: Brief(look.At), Detail: "gap"}
		if len(look.Clips) > 0 {
			shot := look.Clips[max(slices.IndexFunc(look.Clips, func(clip timeline.Placed) bool { return !clip.Overlay() }), 0)]
			cell.Detail = fmt.Sprintf("%s  %s", shot.ID, ViewOfSubject(subject).NameOf(shot.Clip))
		}
		cells, frames = append(cells, cell), append(frames, describeLook(subject, look))
	}
	picture, err := c.Picture(sheet.Draw(c.Renderer.Fonts, cells), framing, looks.Warnings...)
	picture.Frames = frames
	return picture, err
}
