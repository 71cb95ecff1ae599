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

// Part returns the clip that plays, in a span, exactly what this one plays there.
func (p Placed) Part(span mediatime.Range) Placed {
	head, tail := span.Start-p.Start, p.End()-span.End
	skipped := head
	if p.Reverse {
		skipped = tail
	}
	p.KeyOffset = p.KeyTime(span.Start)
	p.In += p.TimeMap().ToSource(skipped)
	p.Curve = p.Curve.From(skipped)
	p.Start, p.Length = span.Start, span.Length()
	p.PictureFade, p.SoundFade = p.PictureFade.trimmed(head, tail), p.SoundFade.trimmed(head, tail)
	p.Backtimed = min(p.Backtimed, p.Length)
	if tail != 0 {
		p.Transition = nil
		p.Backtimed, p.FittedTo = 0, 0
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
	return p.End() == next.Start && p.SourceTime(next.Start) == next.SourceTime(next.Start) &&
		bare(p.Part(next.Span()).Clip).SameContent(bare(next.Clip))
}

// Joined returns the one clip that plays exactly what this and the next one do, if there is such a clip.
func (p Placed) Joined(next Placed) (Placed, bool) {
	if !p.ContinuesInto(next) {
		return p, false
	}
	whole := p.Part(mediatime.Range{Start: p.Start, End: next.End()})
	whole.PictureFade.Out = next.PictureFade.Out
	whole.SoundFade.Out = next.SoundFade.Out
	whole.Transition, whole.FittedTo = next.Transition, next.FittedTo
	whole.Loop = whole.Loop || next.Loop && !next.LoopRange.Empty()
	if next.Backtimed != 0 {
		whole.Backtimed = whole.Length
	}
	return whole, whole.Part(p.Span()).playsLike(p.Clip) && whole.Part(next.Span()).playsLike(next.Clip)
}

func byStart(a, b Placed) int { return cmp.Compare(a.Start, b.Start) }

func (p Placed) is(other Placed) bool { return p.ID == other.ID }
