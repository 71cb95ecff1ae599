package timeline

import (
	"cmp"

	"caskfilm/media/mediatime"
)

// Placed is a clip with the time at which it starts.
type Placed struct {
	Clip
	Start mediatime.Ticks
}

// End is the time just after the clip's last frame.
func (p Placed) End() mediatime.Ticks { return p.Start + p.Length }

// Span is the part of the timeline that the clip fills.
func (p Placed) Span() mediatime.Range { return mediatime.Span(p.Start, p.Length) }

// SourceRange is the part of the source that the clip plays.
func (c Clip) SourceRange() mediatime.Range { return mediatime.Span(c.In, c.Speed.ToSource(c.Length)) }

// SourceTime returns the time in the media that is passing at a time on the timeline.
func (p Placed) SourceTime(at mediatime.Ticks) mediatime.Ticks {
	if p.Reverse {
		return p.In + p.Speed.ToSource(p.End()-at)
	}
	return p.In + p.Speed.ToSource(at-p.Start)
}

// TimeOf is the inverse of SourceTime.
func (p Placed) TimeOf(source mediatime.Ticks) mediatime.Ticks {
	if p.Reverse {
		return p.End() - p.Speed.ToTimeline(source-p.In)
	}
	return p.Start + p.Speed.ToTimeline(source-p.In)
}

// SourceOf returns the source that plays in a range of the timeline.
func (p Placed) SourceOf(span mediatime.Range) mediatime.Range {
	return mediatime.Between(p.SourceTime(span.Start), p.SourceTime(span.End))
}

// SpanOf is the inverse of SourceOf.
func (p Placed) SpanOf(source mediatime.Range) mediatime.Range {
	return mediatime.Between(p.TimeOf(source.Start), p.TimeOf(source.End))
}

// SourceFrameAt returns the source time of the frame that starts at a time. A reversed clip shows the same frames as it would forwards.
func (p Placed) SourceFrameAt(at, frame mediatime.Ticks) mediatime.Ticks {
	switch {
	case p.FreezeAt != nil:
		return *p.FreezeAt
	case p.Reverse:
		return p.SourceTime(at + frame)
	}
	return p.SourceTime(at)
}

// KeyTime returns what the modifiers' clock says at a time on the timeline.
func (p Placed) KeyTime(at mediatime.Ticks) mediatime.Ticks {
	return p.KeyOffset + p.Speed.ToSource(at-p.Start)
}

// TimeOfKey is the inverse of KeyTime.
func (p Placed) TimeOfKey(key mediatime.Ticks) mediatime.Ticks {
	return p.Start + p.Speed.ToTimeline(key-p.KeyOffset)
}

// Part returns the clip that plays, in a span, exactly what this one plays there.
func (p Placed) Part(span mediatime.Range) Placed {
	head, tail := span.Start-p.Start, p.End()-span.End
	p.KeyOffset += p.Speed.ToSource(head)
	if p.Reverse {
		p.In += p.Speed.ToSource(tail)
	} else {
		p.In += p.Speed.ToSource(head)
	}
	p.Start, p.Length = span.Start, span.Length()
	p.PictureFade, p.SoundFade = p.PictureFade.trimmed(head, tail), p.SoundFade.trimmed(head, tail)
	p.Backtimed = min(p.Backtimed, p.Length)
	if tail != 0 {
		p.Transition = nil
		p.Backtimed = 0
		p.Loop = p.Loop && (p.LoopRange.Empty() || tail < 0)
	}
	return p
}

// Trimmed is Part for a clip whose edges move: what sits on an edge goes with it.
func (p Placed) Trimmed(span mediatime.Range) Placed {
	if span == p.Span() {
		return p
	}
	trimmed := p.Part(span)
	trimmed.PictureFade = trimmed.PictureFade.keptOnEdges(p.PictureFade)
	trimmed.SoundFade = trimmed.SoundFade.keptOnEdges(p.SoundFade)
	trimmed.fitFades()
	trimmed.Transition = p.Transition
	if p.Backtimed != 0 {
		trimmed.Backtimed = trimmed.Length
	}
	return trimmed
}

// ContinuesInto reports whether the next clip takes up the same source where this one leaves it, as after a split.
func (p Placed) ContinuesInto(next Placed) bool {
	bare := func(c Clip) Clip {
		return Clip{
			Asset:     c.Asset,
			Nested:    c.Nested,
			Title:     c.Title,
			Shape:     c.Shape,
			Retime:    c.Retime,
			FreezeAt:  c.FreezeAt,
			LoopRange: c.LoopRange,
		}
	}
	return p.End() == next.Start && p.SourceTime(next.Start) == next.SourceTime(next.Start) && bare(p.Clip).SameContent(bare(next.Clip))
}

// Joined returns the one clip that plays exactly what this and the next one do, if there is such a clip.
func (p Placed) Joined(next Placed) (Placed, bool) {
	if !p.ContinuesInto(next) {
		return p, false
	}
	whole := p.Part(mediatime.Range{Start: p.Start, End: next.End()})
	whole.PictureFade.Out = next.PictureFade.Out
	whole.SoundFade.Out = next.SoundFade.Out
	whole.Transition = next.Transition
	whole.Loop = whole.Loop || next.Loop && !next.LoopRange.Empty()
	if next.Backtimed != 0 {
		whole.Backtimed = whole.Length
	}
	return whole, whole.Part(p.Span()).playsLike(p.Clip) && whole.Part(next.Span()).playsLike(next.Clip)
}

func byStart(a, b Placed) int { return cmp.Compare(a.Start, b.Start) }

func (p Placed) is(other Placed) bool { return p.ID == other.ID }
