package clips

import (
	"cmp"
	"fmt"

	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// GraphicSlotArg is where a new graphic goes.
type GraphicSlotArg struct {
	At       edit.Seconds      `json:"at" doc:"Timeline seconds."`
	Duration *edit.Seconds     `json:"duration,omitempty" doc:"Default 3."`
	Track    timeline.TrackRef `json:"track,omitempty" doc:"Default: over all else."`
	edit.Motions
	edit.TimelineArg
}

func addGraphic(e *edit.Edit, clip timeline.Clip, slot GraphicSlotArg, defaults edit.Motions) error {
	subject, err := e.Subject(slot.TimelineID)
	if err != nil {
		return err
	}
	film, rate := subject.Timeline.ID, subject.Timeline.Format.Rate
	span, err := edit.SnapRange(slot.At.Ticks(), slot.At.Ticks()+slot.Duration.Or(timeline.DefaultGraphicLength), rate)
	if err != nil {
		return err
	}
	var track timeline.Track
	if slot.Track != "" {
		track, err = e.Timelines.FindTrack(film, slot.Track)
	} else {
		track, err = e.Timelines.FreeTrack(film, timeline.Video, levelOver(e.View, film, span), span)
	}
	if err != nil {
		return err
	}
	clip.Track, clip.Length = track.ID, span.Length()
	motions := edit.Motions{Entrance: cmp.Or(slot.Entrance, defaults.Entrance), Exit: cmp.Or(slot.Exit, defaults.Exit)}
	clip.PictureFade = motions.Fades(timeline.Fades{}, clip.Length, rate.Frame())
	e.OverlapHint = "leave track out, and it goes over all else"
	e.Report.ID = string(e.Timelines.Add(clip, span.Start))
	return nil
}

// levelOver returns the level above every picture in a span. The lowest track is always left for footage.
func levelOver(v edit.View, film id.Timeline, span mediatime.Range) (level int) {
	for _, track := range v.Timelines.TracksOf(film) {
		if track.Kind == timeline.Video && (level == 0 || len(v.Timelines.ClipsIn(track.ID, span)) > 0) {
			level = track.Level + 1
		}
	}
	return level
}

// AddTitle puts text on screen.
func AddTitle(e *edit.Edit, o *framing.Observer, title graphic.Title, slot GraphicSlotArg) error {
	subject, err := e.Subject(slot.TimelineID)
	if err != nil {
		return err
	}
	title, err = checkTitle(e, title, subject.Timeline.Format)
	if err != nil {
		return err
	}
	entrance, exit := title.Style.Motions()
	if err := addGraphic(e, timeline.Clip{Title: &title}, slot, edit.Motions{Entrance: entrance, Exit: exit}); err != nil {
		return err
	}
	added, _ := e.Timelines.Clip(id.Clip(e.Report.ID))
	o.PlaceTitles(e, []timeline.Placed{added})
	return nil
}

// SetTitlesArgs changes titles. What is left out stays as it is.
type SetTitlesArgs struct {
	edit.ClipsArg
	Text string `json:"text,omitempty" like:"graphic.Title.Text"`
	graphic.Design
	ValuesArg
	Duration *edit.Seconds `json:"duration,omitempty"`
	edit.Motions
}

// SetTitles changes titles' words, looks, lengths or motions. A Flow project's clip is a title whose words are its values.
func SetTitles(e *edit.Edit, o *framing.Observer, args SetTitlesArgs) error {
	clips, err := e.ClipsOf(args.ClipsArg)
	if err != nil {
		return err
	}
	for _, clip := range clips {
		format := e.Timelines.TimelineOf(clip.Track).Format
		reworded, err := args.reword(e, clip.Clip, format)
		if err != nil {
			return err
		}
		hintNoRoom(e, args.Duration.Or(0), e.Timelines.TrackOf(clip.Clip))
		e.Timelines.Trim([]timeline.Placed{clip}, timeline.TrimDelta{End: format.Rate.Snap(args.Duration.Or(clip.Length)) - clip.Length})
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) {
			c.Title, c.Values = reworded.Title, reworded.Values
			c.PictureFade = args.Fades(c.PictureFade, c.Length, format.Rate.Frame())
		})
	}
	clips, err = e.ClipsOf(args.ClipsArg)
	o.PlaceTitles(e, clips)
	return err
}

// reword returns a clip with its new title, or its new values.
func (args SetTitlesArgs) reword(e *edit.Edit, clip timeline.Clip, format mediatime.Format) (_ timeline.Clip, err error) {
	asset, _ := e.FindCurrent(clip.Asset)
	switch {
	case clip.Title == nil && asset.Media.Linked == nil:
		return clip, fault.Invalid("%s plays %s, and is not a title", clip.ID, clip.SourceName())
	case clip.Title == nil && (args.Text != "" || args.Design != graphic.Design{}):
		return clip, fault.Invalid("%s plays a Flow project, which is designed in Cask Flow; here it takes values, duration, entrance and exit", clip.ID)
	}
	if clip.Values, err = args.Values.Over(clip.Values, asset); err != nil {
		return clip, fmt.Errorf("%s: %w", clip.ID, err)
	}
	if clip.Title == nil {
		warnOfUnfilled(e, clip, asset)
		e.KeepLinked(asset)
		return clip, nil
	}
	title, err := checkTitle(e, graphic.Title{Text: cmp.Or(args.Text, clip.Title.Text), Design: clip.Title.With(args.Design)}, format)
	clip.Title = &title
	return clip, err
}

// MinTitleScale is the fraction of its size below which a shrunk title is warned of.
const MinTitleScale = 0.6

// checkTitle finds a title's font and sets it once, so that what would go wrong in the export is said now.
func checkTitle(e *edit.Edit, title graphic.Title, format mediatime.Format) (_ graphic.Title, err error) {
	if title.Font, err = e.FindFont(title.Font, *cmp.Or(title.Bold, new(true))); err != nil {
		return title, err
	}
	if title.Language, err = speech.ParseLanguage(string(title.Language)); err != nil {
		return title, err
	}
	if err := title.Check(); err != nil {
		return title, err
	}
	drawing, err := e.DrawTitle(e.Fonts, title, format.Size())
	if err != nil {
		return title, err
	}
	if missing := drawing.MissingGlyphWarning(); missing != "" {
		e.Warn("In this title, %s.", missing)
	}
	if drawing.TextScale < MinTitleScale {
		e.Warn("The text had to shrink to %.0f%% of its size to fit; fewer words would read better.", 100*drawing.TextScale)
	}
	return title, nil
}

// AddShape puts a colour or a call-out on screen.
func AddShape(e *edit.Edit, shape graphic.Shape, slot GraphicSlotArg) error {
	if err := shape.Check(); err != nil {
		return err
	}
	defaults := edit.Motions{Entrance: shape.Kind.Entrance()}
	if defaults.Entrance != "" {
		defaults.Exit = effect.Fade
	}
	return addGraphic(e, timeline.Clip{Shape: &shape}, slot, defaults)
}
