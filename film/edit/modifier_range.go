package edit

import (
	"cmp"

	"caskfilm/internal/fault"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// ModifierRange is when a modifier acts. By default that is throughout.
type ModifierRange struct {
	Start *Seconds `json:"start,omitempty" doc:"Timeline seconds, on a clip or a track."`
	End   *Seconds `json:"end,omitempty"`
	In    *Seconds `json:"in,omitempty" doc:"Source seconds, on an asset."`
	Out   *Seconds `json:"out,omitempty"`
}

// Reschedule gives a modifier other times. Those of a preset's move are when it starts and stops moving, as they were when it was applied.
func (o Owner) Reschedule(m effect.Modifier, t ModifierRange, reset bool) (effect.Modifier, error) {
	move, moves := m.MoveSpan()
	was := m.ActiveSpan()
	switch {
	case moves && reset && o.Lifetime.End != timeline.MaxLength:
		was = effect.MapSpan(o.Lifetime, o.ToKey)
	case moves:
		was = move
	case reset:
		was = effect.Always
	}
	span, err := o.Span(t, was, o.stepFor(m.Kind))
	if moves {
		return m.Stretched(move, span), err
	}
	return m.Rescheduled(span), err
}

// Span returns a range on the modifiers' clock, rounded to a step. An end that is not given stays as it was.
func (o Owner) Span(t ModifierRange, was mediatime.Range, step mediatime.Ticks) (mediatime.Range, error) {
	from, to, stray := t.Start, t.End, cmp.Or(t.In, t.Out)
	if o.IsAsset {
		from, to, stray = t.In, t.Out, cmp.Or(t.Start, t.End)
	}
	if stray != nil {
		return was, fault.Invalid("the time range is start and end on a clip or a track, and in and out on an asset")
	}
	if from == nil && to == nil {
		return was, nil
	}
	span := effect.MapSpan(was, o.FromKey)
	span = mediatime.Range{Start: from.Or(span.Start), End: to.Or(span.End)}
	span = effect.MapSpan(span, func(t mediatime.Ticks) mediatime.Ticks { return t.Round(step) })
	if !span.Overlaps(o.Lifetime) {
		return was, fault.New(fault.OutOfRange, "%s holds nothing of %s, which is %s", CloseRange(span, o.Lifetime), o.Name, o.Lifetime)
	}
	return effect.MapSpan(span, o.ToKey), nil
}

// CloseRange returns a span with the ends of another in place of its open ones.
func CloseRange(span, by mediatime.Range) mediatime.Range {
	if effect.IsOpen(span.Start) {
		span.Start = by.Start
	}
	if effect.IsOpen(span.End) {
		span.End = by.End
	}
	return span
}

// stepFor leaves a redaction's times as they are given, so that it hides every frame that is on screen between them.
func (o Owner) stepFor(kind effect.Kind) mediatime.Ticks {
	if kind == effect.Redact {
		return 1
	}
	return o.Step
}
