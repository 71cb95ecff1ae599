package editor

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

// within returns the frames of a part, which must all be in the film.
func (c Call) within(part Part) (compile.Subject, mediatime.Range, error) {
	v, err := c.view()
	if err != nil {
		return compile.Subject{}, mediatime.Range{}, err
	}
	return v.within(part)
}

func (v view) within(part Part) (compile.Subject, mediatime.Range, error) {
	subject, err := v.subject(part.TimelineID)
	if err != nil {
		return subject, mediatime.Range{}, err
	}
	whole := mediatime.Span(0, subject.Duration())
	if whole.Empty() {
		return subject, whole, errEmpty
	}
	span, err := snapRange(part.Start.Or(0), part.End.Or(whole.End), subject.Timeline.Format.Rate)
	if span.Start >= whole.End || span.End > whole.End {
		err = fault.New(fault.OutOfRange, "start and end must lie within the film, which is %s", whole)
	}
	return subject, span, err
}

// anywhere is within for a part that may reach past the film's end.
func (c Call) anywhere(part Part) (compile.Subject, mediatime.Range, error) {
	subject, err := c.subject(part.TimelineID)
	if err != nil {
		return subject, mediatime.Range{}, err
	}
	span, err := snapRange(part.Start.Or(0), part.End.Or(2*timeline.MaxLength), subject.Timeline.Format.Rate)
	return subject, span, err
}

var errEmpty = fault.New(fault.NothingToDo, "the timeline is empty (music alone gives it no length); place something with clip_add")

// Gap is a stretch of a timeline in an answer.
type Gap struct {
	Start Seconds `json:"start"`
	End   Seconds `json:"end"`
}

func gapOf(span mediatime.Range) Gap { return Gap{Seconds(span.Start), Seconds(span.End)} }
