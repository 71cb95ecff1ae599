package editor

import (
	"cmp"

	"caskfilm/film/compile"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// NoMotion is for a graphic that is simply there, or simply gone.
const NoMotion effect.Motion = "none"

// Staging says how a graphic comes and goes.
type Staging struct {
	Entrance effect.Motion `json:"entrance,omitempty"`
	Exit     effect.Motion `json:"exit,omitempty"`
}

// Slot is where a new graphic goes.
type Slot struct {
	At       Seconds           `json:"at" doc:"Timeline seconds."`
	Duration *Seconds          `json:"duration,omitempty" doc:"Default 3."`
	Track    timeline.TrackRef `json:"track,omitempty" doc:"Default: over all else."`
	Staging
	OnTimeline
}

// Fades gives each motion that is named its usual time, or less in a short clip. One that is not named stays as it is.
func (s Staging) Fades(was timeline.Fades, length, frame mediatime.Ticks) timeline.Fades {
	fade := func(was timeline.Fade, motion effect.Motion, usual mediatime.Ticks) timeline.Fade {
		if motion == "" {
			return was
		} else if usual = min(usual, length/4).Round(frame); motion == NoMotion || usual == 0 {
			return timeline.Fade{}
		}
		return timeline.Fade{Length: usual, Motion: motion}
	}
	return timeline.Fades{In: fade(was.In, s.Entrance, 550*mediatime.Millisecond), Out: fade(was.Out, s.Exit, 350*mediatime.Millisecond)}.Within(length)
}

func addGraphic(e *Edit, clip timeline.Clip, slot Slot, usual Staging) error {
	subject, err := e.Subject(slot.TimelineID)
	if err != nil {
		return err
	}
	film, rate := subject.Timeline.ID, subject.Timeline.Format.Rate
	span, err := SnapRange(slot.At.Ticks(), slot.At.Ticks()+slot.Duration.Or(timeline.UsualGraphic), rate)
	if err != nil {
		return err
	}
	var track timeline.Track
	if slot.Track != "" {
		track, err = e.Cut.FindTrack(film, slot.Track)
	} else {
		track, err = e.Cut.FreeTrack(film, timeline.Video, levelOver(e.View, film, span), span)
	}
	if err != nil {
		return err
	}
	clip.Track, clip.Length = track.ID, span.Length()
	clip.PictureFade = Staging{cmp.Or(slot.Entrance, usual.Entrance), cmp.Or(slot.Exit, usual.Exit)}.Fades(timeline.Fades{}, clip.Length, rate.Frame())
	e.WayRound = "leave track out, and it goes over all else"
	e.Report.ID = string(e.Cut.Add(clip, span.Start))
	return nil
}

// levelOver returns the level above every picture in a span. The lowest track is always left for footage.
func levelOver(v View, film id.Timeline, span mediatime.Range) (level int) {
	for _, track := range v.Cut.TracksOf(film) {
		if track.Kind == timeline.Video && (level == 0 || len(v.Cut.ClipsIn(track.ID, span)) > 0) {
			level = track.Level + 1
		}
	}
	return level
}

// AddTitle puts text on screen.
func AddTitle(e *Edit, title graphic.Title, slot Slot) error {
	subject, err := e.Subject(slot.TimelineID)
	if err == nil {
		title, err = settleTitle(e, title, subject.Timeline.Format)
	}
	if err != nil {
		return err
	}
	entrance, exit := title.Style.Motions()
	return addGraphic(e, timeline.Clip{Title: &title}, slot, Staging{entrance, exit})
}

// Retitling changes titles. What is left out stays as it is.
type Retitling struct {
	ClipSet
	graphic.Title
	Duration *Seconds `json:"duration,omitempty"`
	Staging
}

// SetTitles changes titles' words, looks, lengths or motions.
func SetTitles(e *Edit, r Retitling) error {
	clips, err := e.ClipsOf(r.ClipSet)
	for _, clip := range clips {
		if clip.Title == nil {
			return fault.New(fault.InvalidArgument, "%s plays %s, and is not a title", clip.ID, clip.Plays())
		}
		format := e.Cut.TimelineOf(clip.Track).Format
		title, err := settleTitle(e, graphic.Title{Text: cmp.Or(r.Text, clip.Title.Text), Design: clip.Title.With(r.Design)}, format)
		if err != nil {
			return err
		}
		needRoom(e, r.Duration.Or(0), e.Cut.TrackOf(clip.Clip))
		e.Cut.Trim([]timeline.Placed{clip}, timeline.Nudge{End: format.Rate.Snap(r.Duration.Or(clip.Length)) - clip.Length})
		e.Cut.Change(clip.ID, func(c *timeline.Clip) {
			c.Title, c.PictureFade = &title, r.Fades(c.PictureFade, c.Length, format.Rate.Frame())
		})
	}
	return err
}

// SmallestShare is how much of its size a title can lose before that is worth saying.
const SmallestShare = 0.6

// settleTitle finds a title's font and sets it once, so that what would go wrong in the export is said now.
func settleTitle(e *Edit, title graphic.Title, format mediatime.Format) (_ graphic.Title, err error) {
	if title.Font, err = e.FindFont(title.Font, *cmp.Or(title.Bold, new(true))); err != nil {
		return title, err
	}
	if title.Language, err = speech.ParseLanguage(string(title.Language)); err != nil {
		return title, err
	}
	drawing, err := DrawTitle(e.View, e.Fonts, title, format)
	if err := cmp.Or(title.Check(), err); err != nil {
		return title, err
	}
	if lack := drawing.Lack(); lack != "" {
		e.Warn("In this title, %s.", lack)
	}
	if drawing.Shrunk < SmallestShare {
		e.Warn("The text had to shrink to %.0f%% of its size to fit; fewer words would read better.", 100*drawing.Shrunk)
	}
	return title, nil
}

func DrawTitle(v View, fonts *draw.Fonts, title graphic.Title, format mediatime.Format) (graphic.Drawing, error) {
	var file string
	if asset, ok := v.Assets.Get(title.Font.Asset()); ok {
		if file, ok = asset.Locate(v.Dir); !ok {
			return graphic.Drawing{}, compile.ErrOffline(asset)
		}
	}
	return title.Draw(fonts, file, format.Size())
}

// AddShape puts a colour or a call-out on screen.
func AddShape(e *Edit, shape graphic.Shape, slot Slot) error {
	if err := shape.Check(); err != nil {
		return err
	}
	usual := Staging{Entrance: shape.Kind.Entrance()}
	if usual.Entrance != "" {
		usual.Exit = effect.Fade
	}
	return addGraphic(e, timeline.Clip{Shape: &shape}, slot, usual)
}
