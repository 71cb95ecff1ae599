package effect

import (
	"cmp"

	"caskfilm/media/mediatime"
)

// Always is a span with both ends open. An open end stays so, however far its owner comes to reach.
var Always = mediatime.Range{Start: -mediatime.Forever, End: mediatime.Forever}

// Open reports whether an end of a span is open.
func Open(end mediatime.Ticks) bool { return end.Abs() >= mediatime.Forever }

// Moved returns a span with those of its ends moved that are not open.
func Moved(span mediatime.Range, move func(mediatime.Ticks) mediatime.Ticks) mediatime.Range {
	for _, end := range []*mediatime.Ticks{&span.Start, &span.End} {
		if !Open(*end) {
			*end = move(*end)
		}
	}
	return span
}

// During returns when the modifier acts.
func (m Modifier) During() mediatime.Range { return *cmp.Or(m.Span, &Always) }

// Limited returns the modifier acting only in a span.
func (m Modifier) Limited(span mediatime.Range) Modifier {
	if m.Span = &span; span == Always {
		m.Span = nil
	}
	return m
}
