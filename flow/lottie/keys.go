package lottie

import (
	"caskfilm/flow"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// keys returns a channel's keys while its node is shown. There is just one if it does not change then.
func (c *converter) keys(ch channel, shown span) (keys []model.Key) {
	add := func(time mediatime.Ticks, value sample, easing anim.Easing) {
		key := model.Key{Timing: anim.Timing{Time: time}.Eased(easing), Value: c.write(ch, value)}
		if n := len(keys); n > 0 && keys[n-1].Time >= time {
			keys = keys[:n-1]
		}
		if n := len(keys); n > 1 && keys[n-1].Value == key.Value && keys[n-2].Value == key.Value {
			keys = keys[:n-1]
		}
		keys = append(keys, key)
	}
	var pieces []piece
	if ch.varies() {
		pieces = c.fit(ch.signal, ch.tolerance, shown)
	}
	if len(pieces) == 0 {
		add(0, ch.at(shown.from), anim.Linear)
	}
	for i, p := range pieces {
		switch last := i == len(pieces)-1; {
		case last:
			add(c.ticks(p.from), p.start, p.easing)
			add(c.ticks(p.to), p.end, anim.Linear)
		case p.end.near(pieces[i+1].start, ch.tolerance):
			add(c.ticks(p.from), p.start, p.easing)
		case p.end.near(p.start, ch.tolerance):
			add(c.ticks(p.from), p.start, anim.Hold)
		default:
			add(c.ticks(p.from), p.start, p.easing)
			add(c.ticks(p.to)-1, p.end, anim.Hold)
		}
	}
	if len(keys) > flow.MaxKeys {
		c.refuse("one node's %s would need %d keyframes; the limit is %d", ch.name, len(keys), flow.MaxKeys)
	}
	return withoutIdleEnds(keys)
}

func (c *converter) write(ch channel, value sample) property.Value {
	const keyBytes = 64
	written := ch.write(value)
	if c.output += keyBytes + len(written.String()); c.output > maxOutput {
		c.refuse("its nodes would be too large; the limit is %d MB", maxOutput>>20)
	}
	return written
}

// withoutIdleEnds drops the keys before anything changes, and after.
func withoutIdleEnds(keys []model.Key) []model.Key {
	for len(keys) > 1 && keys[0].Value == keys[1].Value {
		keys = keys[1:]
	}
	for n := len(keys); n > 1 && keys[n-1].Value == keys[n-2].Value; n-- {
		keys = keys[:n-1]
	}
	keys[len(keys)-1].Easing = ""
	return keys
}
