package anim

import "caskfilm/media/mediatime"

// During returns the keys that bear on a span: those in it, and the nearest on each side.
func (k Keys) During(span mediatime.Range) Keys {
	first, _ := Segment(k, span.Start)
	last, _ := Find(k, span.End)
	return k[first:min(last+1, len(k))]
}

// Changes lists the spans in which the value moves or jumps, in order. Between them it stays as it is.
// A jump is an empty span, at the first time that has the new value.
func (k Keys) Changes() (changes []mediatime.Range) {
	for i := 1; i < len(k); i++ {
		from, to := k[i-1], k[i]
		switch {
		case from.Value == to.Value:
		case from.Easing == Hold:
			changes = append(changes, mediatime.Span(to.Time, 0))
		case from.Easing == Jump:
			changes = append(changes, mediatime.Span(from.Time+1, 0))
		default:
			changes = append(changes, mediatime.Range{Start: from.Time, End: to.Time})
		}
	}
	return changes
}
