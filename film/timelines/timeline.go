// Package timelines makes, reads and looks at timelines, with their tracks, ranges and markers.
package timelines

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// FormatArg is a timeline's size and rate. What is left out stays as it is.
type FormatArg struct {
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	FPS    string `json:"fps,omitempty" doc:"Like 30, 29.97 or 30000/1001."`
}

// Unformatted is a timeline whose format the first video placed will set.
var Unformatted = timeline.Timeline{Format: mediatime.DefaultFormat, SizeUnset: true, RateUnset: true}

// ApplyTo returns a timeline with whichever of the size and the rate were given.
func (f FormatArg) ApplyTo(film timeline.Timeline) (_ timeline.Timeline, err error) {
	if (f.Width == 0) != (f.Height == 0) {
		return film, fault.Invalid("give both width and height, or neither")
	}
	if f.Width != 0 {
		film.Format.Width, film.Format.Height, film.SizeUnset = f.Width, f.Height, false
	}
	if f.FPS != "" {
		if film.Format.Rate, err = edit.ParseFPS(f.FPS); err != nil {
			return film, err
		}
		film.RateUnset = false
	}
	return film, film.Format.Check()
}

// SettingsArg are all that can be chosen for a timeline besides its name.
type SettingsArg struct {
	FormatArg
	Background *draw.Colour `json:"background,omitempty" doc:"CSS colour, or none: black, and transparent when nested."`
	Timecode   string       `json:"start_timecode,omitempty" doc:"Like 01:00:00:00, or 01:00:00;00 for drop-frame."`
}

func (s SettingsArg) applyTo(film timeline.Timeline) (timeline.Timeline, error) {
	film, err := s.FormatArg.ApplyTo(film)
	if err != nil {
		return film, err
	}
	switch {
	case s.Background == nil:
	case s.Background.A == 0:
		film.Background = nil
	case s.Background.A < 255:
		return film, fault.Invalid("background must be opaque, or none")
	default:
		film.Background = s.Background
	}
	film.Timecode = cmp.Or(strings.TrimSpace(s.Timecode), film.Timecode)
	if film.Timecode != "" {
		if _, err := mediatime.ParseTimecode(film.Timecode, film.Format.Rate); err != nil {
			return film, fault.Invalid("start_timecode: %v", err)
		}
	}
	return film, nil
}

// Create adds an empty timeline.
func Create(e *edit.Edit, name string, s SettingsArg) error {
	film, err := s.applyTo(Unformatted)
	if err != nil {
		return err
	}
	if err := session.CheckName(name); err != nil {
		return err
	}
	film.Name = strings.TrimSpace(name)
	made, err := e.Timelines.AddTimeline(film)
	ReportCreated(e, made)
	return err
}

// ReportCreated names a new timeline in the report, and says how to work on it.
func ReportCreated(e *edit.Edit, name id.Timeline) {
	e.Report.ID = string(name)
	e.Note("To work on %s, pass it as timeline_id or call timeline_activate.", name)
}

// Set changes a timeline's name or settings.
func Set(e *edit.Edit, on edit.TimelineArg, name string, s SettingsArg) error {
	subject, err := e.Subject(on.TimelineID)
	if err != nil {
		return err
	}
	film, err := s.applyTo(subject.Timeline)
	if err != nil {
		return err
	}
	format := film.Format
	film.Name = cmp.Or(strings.TrimSpace(name), film.Name)
	film.Format = subject.Timeline.Format
	e.Timelines.Reformat(film, format, e.Extent)
	return nil
}

// Detach makes a version a film of its own.
func Detach(e *edit.Edit, on edit.TimelineArg) error {
	subject, err := e.Subject(on.TimelineID)
	if err != nil {
		return err
	}
	if subject.Timeline.Reframing == nil {
		return fault.Invalid("%s was not made by timeline_reframe, so there is nothing to detach it from; give a version's timeline_id", subject.Timeline.ID)
	}
	e.Timelines.All.Put(subject.Timeline.ID, subject.Timeline.WithState(timeline.Detached))
	return nil
}

// Duplicate copies a timeline.
func Duplicate(e *edit.Edit, on edit.TimelineArg, name string) error {
	subject, err := e.Subject(on.TimelineID)
	if err != nil {
		return err
	}
	name = cmp.Or(strings.TrimSpace(name), fmt.Sprintf("%.90s copy", subject.Timeline.Name))
	copied := e.Timelines.DuplicateTimeline(subject.Timeline, name)
	ReportCreated(e, copied)
	return e.Captions.CopyTracks(subject.Timeline.ID, copied)
}

// Delete removes a timeline with all that is on it.
func Delete(e *edit.Edit, name id.Timeline) error {
	if len(edit.SkipDeleted(e, []id.Timeline{name}, e.Timelines.All.Get)) == 0 {
		return nil
	}
	if _, err := e.Timelines.All.Find(name); err != nil {
		return err
	}
	for _, card := range e.Canvas.Where(func(card canvas.Card) bool { return card.Timeline == name }) {
		return fault.New(fault.InUse, "%s is on the canvas as %s; card_delete that first", name, card.ID)
	}
	return e.Timelines.DeleteTimeline(name)
}

// Activate chooses the timeline that calls address when they name none.
func Activate(c edit.Call, name id.Timeline) (edit.TimelineSummary, error) {
	open, err := c.Project()
	if err != nil {
		return edit.TimelineSummary{}, err
	}
	subject, err := c.ViewOf(open, open.Snapshot()).Subject(name)
	if err != nil {
		return edit.TimelineSummary{}, err
	}
	return edit.SummarizeTimeline(subject), c.UIState(open).Update(func(d *edit.UIState) {
		d.Active = subject.Timeline.ID
		if d.Timeline == d.Active {
			d.Timeline = ""
		}
	})
}

// Listing is a page of the timelines.
type Listing struct {
	Active    id.Timeline            `json:"active"`
	Timelines []edit.TimelineSummary `json:"timelines"`
	session.Paging
}

// List reads the timelines, oldest first.
func List(_ context.Context, c edit.Call, page session.Page) (list Listing, err error) {
	subject, err := c.Subject("")
	if err != nil {
		return list, err
	}
	list.Active = subject.Timeline.ID
	all := slices.Collect(subject.State.Timelines.All.Values())
	list.Timelines, list.Paging = session.PageOf(all, page, func(film timeline.Timeline) edit.TimelineSummary {
		subject.Timeline = film
		return edit.SummarizeTimeline(subject)
	})
	return list, nil
}
