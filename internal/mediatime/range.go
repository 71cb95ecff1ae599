package mediatime

// Range is the time from Start up to, but not including, End.
type Range struct{ Start, End Ticks }

// Span returns the range of the given length that begins at start.
func Span(start, length Ticks) Range { return Range{start, start + length} }

// Length is negative for a range that ends before it starts.
func (r Range) Length() Ticks { return r.End - r.Start }

// Empty reports whether r holds no instant.
func (r Range) Empty() bool { return r.End <= r.Start }

// Contains reports whether t lies in r.
func (r Range) Contains(t Ticks) bool { return r.Start <= t && t < r.End }

// Intersect returns the time that is in both ranges, which may be empty.
func (r Range) Intersect(other Range) Range {
	return Range{max(r.Start, other.Start), min(r.End, other.End)}
}

// Overlaps reports whether the ranges share an instant. Ranges that only touch do not.
func (r Range) Overlaps(other Range) bool { return !r.Intersect(other).Empty() }

func (r Range) String() string { return r.Start.Decimal() + " to " + r.End.String() }
