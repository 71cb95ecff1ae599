package edit

import (
	"caskfilm/film/compile"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// RangeArg is a stretch of a timeline that defaults to all of it.
type RangeArg struct {
	Start *Seconds `json:"start,omitempty" doc:"Timeline seconds. Default: the whole film."`
	End   *Seconds `json:"end,omitempty"`
	TimelineArg
}

// FindRange returns the frames of a range, which must all be in the film.
func (c Call) FindRange(arg RangeArg) (compile.Subject, mediatime.Range, error) {
	v, err := c.View()
	if err != nil {
		return compile.Subject{}, mediatime.Range{}, err
	}
	return v.FindRange(arg)
}

// FindRange is [Call.FindRange] for this state.
func (v View) FindRange(arg RangeArg) (compile.Subject, mediatime.Range, error) {
	subject, err := v.Subject(arg.TimelineID)
	if err != nil {
		return subject, mediatime.Range{}, err
	}
	whole := mediatime.Span(0, subject.Duration())
	if whole.Empty() {
		return subject, whole, ErrEmptyTimeline
	}
	span, err := SnapRange(arg.Start.Or(0), arg.End.Or(whole.End), subject.Timeline.Format.Rate)
	if span.Start >= whole.End || span.End > whole.End {
		err = fault.New(fault.OutOfRange, "start and end must lie within the film, which is %s", whole)
	}
	return subject, span, err
}

// FindOpenRange is [Call.FindRange] for a range that may reach past the film's end.
func (c Call) FindOpenRange(arg RangeArg) (compile.Subject, mediatime.Range, error) {
	subject, err := c.Subject(arg.TimelineID)
	if err != nil {
		return subject, mediatime.Range{}, err
	}
	span, err := SnapRange(arg.Start.Or(0), arg.End.Or(2*timeline.MaxLength), subject.Timeline.Format.Rate)
	return subject, span, err
}

// ErrEmptyTimeline refuses work that needs a frame.
var ErrEmptyTimeline = fault.New(fault.NothingToDo, "the timeline is empty (music alone gives it no length); place something with clip_add")

// TimeRange is a stretch of a timeline in an answer.
type TimeRange struct {
	Start Seconds `json:"start"`
	End   Seconds `json:"end"`
}

// ShowRange describes a span.
func ShowRange(span mediatime.Range) TimeRange {
	return TimeRange{Start: Seconds(span.Start), End: Seconds(span.End)}
}
