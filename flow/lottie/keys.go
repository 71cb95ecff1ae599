package lottie

import (
	"caskfilm/flow"
	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// keys returns a channel's keys while its node is shown. There is just one if it does not change then.
func (c *converter) keys(ch fit.Channel, shown signal.Span) (keys []model.Key) {
	ch = ch.Mixed(c.spend)
	add := func(time mediatime.Ticks, value fit.Sample, easing anim.Easing) {
		key := model.Key{Timing: anim.Timing{Time: time}.Eased(easing), Value: c.write(ch, value), SRGB: value.Colours != nil}
		if n := len(keys); n > 0 && keys[n-1].Time >= time {
			keys = keys[:n-1]
		}
		if n := len(keys); n > 1 && keys[n-1].Value == key.Value && keys[n-2].Value == key.Value {
			keys = keys[:n-1]
		}
		keys = append(keys, key)
	}
	var pieces []fit.Piece
	if ch.Varies() {
		pieces = fit.Pieces(ch.Signal, ch.Tolerance, c.whole(), shown, c.spend)
	}
	if len(pieces) == 0 {
		add(0, ch.At(shown.From), anim.Linear)
	}
	for i, p := range pieces {
		switch last := i == len(pieces)-1; {
		case last:
			add(c.ticks(p.From), p.Start, p.Easing)
			add(c.ticks(p.To), p.End, anim.Linear)
		case p.End.Near(pieces[i+1].Start, ch.Tolerance):
			add(c.ticks(p.From), p.Start, p.Easing)
		case p.End.Near(p.Start, ch.Tolerance):
			add(c.ticks(p.From), p.Start, anim.Hold)
		default:
			add(c.ticks(p.From), p.Start, p.Easing)
			add(c.ticks(p.To)-1, p.End, anim.Hold)
		}
	}
	if len(keys) > flow.MaxKeys {
		c.refuse("one node's %s would need %d keyframes; the limit is %d", ch.Name, len(keys), flow.MaxKeys)
	}
	return fit.WithoutIdleEnds(keys)
}

func (c *converter) write(ch fit.Channel, value fit.Sample) property.Value {
	const keyBytes = 64
	written := ch.Write(value)
	if c.output += keyBytes + len(written.String()); c.output > maxOutput {
		c.refuse("its nodes would be too large; the limit is %d MB", maxOutput>>20)
	}
	return written
}
