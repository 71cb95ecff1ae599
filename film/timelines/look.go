package timelines

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

func frameTimeOf(film timeline.Timeline, at mediatime.Ticks) edit.FrameTime {
	return edit.FrameTime{At: edit.Seconds(at), Number: film.Format.Rate.Count(at), Timecode: film.TimecodeAt(at).String()}
}

func visibleClip(v edit.View, clip timeline.Placed, at mediatime.Ticks) edit.VisibleClip {
	return edit.VisibleClip{
		ID:         clip.ID,
		Content:    edit.ContentOf(clip.Clip),
		SourceTime: edit.Seconds(clip.SourceFrameAt(at, v.Timelines.FrameOf(clip.Clip))),
	}
}

func describeFrame(subject compile.Subject, look compile.Look, scopes edit.ScopesArg) edit.Frame {
	frame := edit.Frame{FrameTime: frameTimeOf(subject.Timeline, look.At), Clips: []edit.VisibleClip{}, Colour: scopes.Read(look.Image)}
	for _, clip := range look.Clips {
		frame.Clips = append(frame.Clips, visibleClip(edit.ViewOfSubject(subject), clip, look.At))
	}
	return frame
}

// RenderFrame shows the frame of the film that is nearest a time.
func RenderFrame(
	ctx context.Context,
	c edit.Call,
	on edit.TimelineArg,
	at edit.Seconds,
	region *edit.Region,
	framing edit.PictureArg,
	scopes edit.ScopesArg,
) (edit.Picture, error) {
	subject, time, err := c.FrameAt(on, at)
	if err != nil {
		return edit.Picture{}, err
	}
	view, err := framing.View(edit.FrameSize(subject), region)
	if err != nil {
		return edit.Picture{}, err
	}
	view.Size = scopes.Fit(view.Size)
	looks, err := c.Renderer.Look(ctx, subject, []mediatime.Ticks{time}, view)
	if err != nil {
		return edit.Picture{}, err
	}
	picture, err := c.Picture(scopes.Draw(c.Renderer.Fonts, looks.Frames[0].Image), framing, looks.Warnings...)
	picture.Frame = new(describeFrame(subject, looks.Frames[0], scopes))
	return picture, err
}

// RenderSheet shows frames from across a part of the film.
func RenderSheet(
	ctx context.Context,
	c edit.Call,
	part edit.RangeArg,
	sampling edit.SheetArg,
	framing edit.PictureArg,
	scopes edit.ScopesArg,
) (edit.Picture, error) {
	subject, span, err := c.FindRange(part)
	if err != nil {
		return edit.Picture{}, err
	}
	rate := subject.Timeline.Format.Rate
	times := sampling.Times(span, rate)
	sheet, size := scopes.Sheet(len(times), edit.FrameSize(subject), cmp.Or(framing.Width, draw.DefaultWidth))
	looks, err := c.Renderer.Look(ctx, subject, times, edit.WholeView(edit.FrameSize(subject), size))
	if err != nil {
		return edit.Picture{}, err
	}
	var cells []draw.Cell
	var frames []edit.Frame
	for _, look := range looks.Frames {
		cell := draw.Cell{Image: scopes.Draw(c.Renderer.Fonts, look.Image), Title: edit.FormatTime(look.At), Detail: "gap"}
		if len(look.Clips) > 0 {
			shot := look.Clips[max(slices.IndexFunc(look.Clips, func(clip timeline.Placed) bool { return !clip.IsOverlay() }), 0)]
			cell.Detail = fmt.Sprintf("%s  %s", shot.ID, edit.ViewOfSubject(subject).NameOf(shot.Clip))
		}
		cells = append(cells, cell)
		frames = append(frames, describeFrame(subject, look, scopes))
	}
	picture, err := c.Picture(sheet.Draw(c.Renderer.Fonts, cells), framing, looks.Warnings...)
	picture.Frames = frames
	return picture, err
}
