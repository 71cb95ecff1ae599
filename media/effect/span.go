package effect

import (
	"cmp"

	"caskfilm/media/mediatime"
)

// Always is a span with both ends open. An open end stays so, however far its owner comes to reach.
var Always = mediatime.Range{Start: -mediatime.Forever, End: mediatime.Forever}

// IsOpen reports whether an end of a span is open. One that has been shifted by a real time still is.
func IsOpen(end mediatime.Ticks) bool { return end.Abs() >= mediatime.Forever/2 }

// MapSpan returns a span with those of its ends moved that are not open.
func MapSpan(span mediatime.Range, move func(mediatime.Ticks) mediatime.Ticks) mediatime.Range {
	for _, end := range []*mediatime.Ticks{&span.Start, &span.End} {
		if !IsOpen(*end) {
			*end = move(*end)
		}
	}
	return span
}

// ActiveSpan returns when the modifier acts.
func (m Modifier) ActiveSpan() mediatime.Range { return *cmp.Or(m.Span, &Always) }

// WithSpan returns the modifier acting only in a span.
func (m Modifier) WithSpan(span mediatime.Range) Modifier {
	m.Span = &span
	if span == Always {
		m.Span = nil
	}
	return m
}
