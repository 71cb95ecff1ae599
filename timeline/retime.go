package timeline

import (
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// WithPlayedCurve returns the retime that plays a clip's source along a curve whose times count from the clip's start.
func (r Retime) WithPlayedCurve(curve mediatime.SpeedCurve, clip Clip, frame mediatime.Ticks) Retime {
	r.Speed, r.Curve = mediatime.Speed{}, curve
	if r.Reverse {
		r.Curve = curve.BackFrom(max(r.TimeMap().ToTimeline(clip.SourceRange().Length()).Round(frame), frame))
	}
	return r
}

// retimed returns the clip playing the same source in another way.
func (c Clip) retimed(retime Retime, extent Extent, frame mediatime.Ticks) Clip {
	played, same := c.SourceRange().Length(), c.TimeMap().Equal(retime.TimeMap())
	// Keys stay on their source frames, so that a mask still follows its subject. Under a reversed clip they are stored mirrored.
	if c.Reverse {
		c = c.turnedRound(frame)
	}
	c.Speed, c.Curve, c.Varispeed = retime.Speed, retime.Curve, retime.Varispeed
	if !same {
		c.Length = min(max(c.TimeMap().ToTimeline(played).Round(frame), frame), extent.allowedLength(c, frame))
		c.fitFades()
		if c.Backtimed != 0 {
			c.Backtimed = c.Length
		}
	}
	if retime.Reverse {
		c = c.turnedRound(frame)
	}
	return c
}

// turnedRound returns the clip that shows the same frames, each treated as it was, in the opposite order.
func (c Clip) turnedRound(frame mediatime.Ticks) Clip {
	c.Modifiers = c.Modifiers.Map(func(m effect.Modifier) effect.Modifier { return c.mirrored(m, frame) })
	c.Reverse = !c.Reverse
	return c
}

// mirrored takes a modifier from the clip's clock to the one that it would have in the other direction.
func (c Clip) mirrored(m effect.Modifier, frame mediatime.Ticks) effect.Modifier {
	clip := Placed{Clip: c}
	return m.Mirrored(2*c.KeyOffset+c.SourceRange().Length(), func(key mediatime.Ticks) mediatime.Ticks {
		return key + clip.SourceOf(mediatime.Span(clip.TimeOfKey(key), frame)).Length()
	})
}

// inStepWith returns a linked clip as it must be to keep in step with a lead that has been retimed.
func (p Placed) inStepWith(was, now Placed, extent Extent, frame mediatime.Ticks) Placed {
	own, turned := now.Retime, now.Reverse != was.Reverse
	own.Reverse = p.Reverse != turned
	if p.Speed != was.Speed { // as that of a clip whose drift was corrected is
		own.Speed = mediatime.SpeedNear(p.Speed.Factor()*(now.Speed.Factor()/was.Speed.Factor()), frame)
	}
	before := was.PlayedBy(p.Start)
	if turned {
		before = was.PlayedBy(was.End()) - was.PlayedBy(p.End())
	}
	switch {
	case now.TimeMap().Equal(was.TimeMap()):
		own.Curve = p.Curve
	case now.TimeMap().Curved():
		return p.alongCurve(own, now, now.SpanOf(was.SourceOf(p.Span())), extent, frame)
	}
	return Placed{Clip: p.retimed(own, extent, frame), Start: now.timeHavingPlayed(before).Round(frame)}
}

// alongCurve returns the clip on its lead's curve, where it belongs in a span. Its edges are trimmed to frames and it is not moved
// to one, because half a frame in a fast part of the curve would be many frames out of step in a slow part.
func (p Placed) alongCurve(own Retime, lead Placed, span mediatime.Range, extent Extent, frame mediatime.Ticks) Placed {
	inEdge := span.Start
	if own.Reverse {
		inEdge = span.End
	}
	own.Curve = lead.Curve.From(lead.sinceIn(inEdge))
	if own.Reverse != lead.Reverse {
		own.Curve = lead.Curve.BackFrom(lead.sinceIn(inEdge))
	}
	exact := Placed{Clip: p.retimed(own, extent, frame), Start: inEdge}
	if own.Reverse {
		exact.Start -= exact.Length
	}
	whole := mediatime.Span(exact.Start.Round(frame), exact.Length)
	if clip := exact.Trimmed(whole); clip.In < 0 && own.Reverse {
		whole = whole.Shifted(-frame)
	} else if clip.In < 0 {
		whole = whole.Shifted(frame)
	}
	clip := exact.Trimmed(whole)
	return clip.TrimmedBy(clip.TrimTo(min(clip.Length, extent.allowedLength(clip.Clip, frame))))
}
