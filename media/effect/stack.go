package effect

import (
	"math"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Stack is modifiers in the order that they act.
type Stack []Modifier

// Map returns a stack with each modifier changed.
func (s Stack) Map(change func(Modifier) Modifier) (changed Stack) {
	for _, m := range s {
		changed = append(changed, change(m))
	}
	return changed
}

// Keep returns the modifiers that pass a test.
func (s Stack) Keep(test func(Modifier) bool) (kept Stack) {
	for _, m := range s {
		if test(m) {
			kept = append(kept, m)
		}
	}
	return kept
}

// Split returns the modifiers of a kind, and the others.
func (s Stack) Split(kind Kind) (these, others Stack) {
	return s.Keep(func(m Modifier) bool { return m.Kind == kind }), s.Keep(func(m Modifier) bool { return m.Kind != kind })
}

// For returns the modifiers of the picture, or those of the sound.
func (s Stack) For(mediaType MediaType) Stack {
	return s.Keep(func(m Modifier) bool { return m.MediaType() == mediaType })
}

// Canonical returns what the stack does and nothing else, so that stacks which do the same are equal.
func (s Stack) Canonical() Stack {
	return s.Keep(func(m Modifier) bool { return !m.Off }).Map(func(m Modifier) Modifier {
		m.ID, m.Preset = "", ""
		if len(m.Params) == 0 {
			m.Params = nil
		}
		if len(m.Keys) == 0 {
			m.Keys = nil
		}
		return m
	})
}

// WithNewIDs gives each modifier a new id, as a copy needs.
func (s Stack) WithNewIDs(ids id.Counters) Stack {
	return s.Map(func(m Modifier) Modifier {
		m.ID = id.Next[id.Modifier](ids)
		return m
	})
}

// Index returns where a modifier is, or -1.
func (s Stack) Index(name id.Modifier) int {
	return slices.IndexFunc(s, func(m Modifier) bool { return m.ID == name })
}

// Retimed moves every time in the stack.
func (s Stack) Retimed(move func(mediatime.Ticks) mediatime.Ticks) Stack {
	return s.Map(func(m Modifier) Modifier { return m.Retimed(move) })
}

// LastKeyIn returns the time of the stack's last key in a span, if it has one there.
func (s Stack) LastKeyIn(span mediatime.Range) (mediatime.Ticks, bool) {
	last := span.Start - 1
	for _, m := range s {
		for _, keys := range m.Keys {
			if next, _ := anim.Find(keys, span.End); next > 0 {
				last = max(last, keys[next-1].Time)
			}
		}
	}
	return last, span.Contains(last)
}

// LUTs lists the LUTs that the stack reads.
func (s Stack) LUTs() (names []id.Asset) {
	for _, m := range s {
		if m.LUT() != "" {
			names = append(names, m.LUT())
		}
	}
	return names
}

// ActiveAt returns the modifiers that act at a clock's first frame, without their spans, and for how many frames those are the ones.
func (s Stack) ActiveAt(clock mediatime.Clock) (active Stack, frames int) {
	frames = math.MaxInt
	for _, m := range s.Canonical() {
		if m.Span != nil {
			frames = min(frames, clock.FramesUntil(m.Span.Start), clock.FramesUntil(m.Span.End))
		}
		if m.ActsAt(clock.At) {
			m.Span = nil
			active = append(active, m)
		}
	}
	return active, frames
}
