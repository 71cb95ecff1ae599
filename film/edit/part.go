package edit

import (
	"caskfilm/film/compile"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Part is a stretch of a timeline that defaults to all of it.
type Part struct {
	Start *Seconds `json:"start,omitempty" doc:"Timeline seconds. Default: the whole film."`
	End   *Seconds `json:"end,omitempty"`
	OnTimeline
}

// Within returns the frames of a part, which must all be in the film.
func (c Call) Within(part Part) (compile.Subject, mediatime.Range, error) {
	v, err := c.View()
	if err != nil {
		return compile.Subject{}, mediatime.Range{}, err
	}
	return v.Within(part)
}

func (v View) Within(part Part) (compile.Subject, mediatime.Range, error) {
	subject, err := v.Subject(part.TimelineID)
	if err != nil {
		return subject, mediatime.Range{}, err
	}
	whole := mediatime.Span(0, subject.Duration())
	if whole.Empty() {
		return subject, whole, ErrEmpty
	}
	span, err := SnapRange(part.Start.Or(0), part.End.Or(whole.End), subject.Timeline.Format.Rate)
	if span.Start >= whole.End || span.End > whole.End {
		err = fault.New(fault.OutOfRange, "start and end must lie within the film, which is %s", whole)
	}
	return subject, span, err
}

// Anywhere is within for a part that may reach past the film's end.
func (c Call) Anywhere(part Part) (compile.Subject, mediatime.Range, error) {
	subject, err := c.Subject(part.TimelineID)
	if err != nil {
		return subject, mediatime.Range{}, err
	}
	span, err := SnapRange(part.Start.Or(0), part.End.Or(2*timeline.MaxLength), subject.Timeline.Format.Rate)
	return subject, span, err
}

var ErrEmpty = fault.New(fault.NothingToDo, "the timeline is empty (music alone gives it no length); place something with clip_add")

// Gap is a stretch of a timeline in an answer.
type Gap struct {
	Start Seconds `json:"start"`
	End   Seconds `json:"end"`
}

func GapOf(span mediatime.Range) Gap { return Gap{Seconds(span.Start), Seconds(span.End)} }
