package mediatime

import (
	"cmp"
	"slices"
)

// Range is the time from Start up to, but not including, End.
type Range struct {
	Start Ticks `json:"start"`
	End   Ticks `json:"end"`
}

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

// Hull returns the least range that holds both.
func (r Range) Hull(other Range) Range {
	return Range{min(r.Start, other.Start), max(r.End, other.End)}
}

// Shifted moves both ends.
func (r Range) Shifted(by Ticks) Range { return Range{r.Start + by, r.End + by} }

// ContainsRange reports whether all of another range lies in r.
func (r Range) ContainsRange(other Range) bool { return r.Start <= other.Start && other.End <= r.End }

// Between returns the range from the earlier of two times to the later.
func Between(a, b Ticks) Range { return Range{min(a, b), max(a, b)} }

// Union returns the time that is in any of some ranges, as ranges that are in order and apart.
func Union(ranges []Range) (joined []Range) {
	for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b Range) int { return cmp.Compare(a.Start, b.Start) }) {
		if last := len(joined) - 1; last >= 0 && r.Start <= joined[last].End {
			joined[last].End = max(joined[last].End, r.End)
		} else if !r.Empty() {
			joined = append(joined, r)
		}
	}
	return joined
}

// Without returns the parts of r that are in none of some ranges, in order.
func (r Range) Without(ranges []Range) (rest []Range) {
	for _, taken := range append(Union(ranges), Range{Forever, Forever}) {
		if part := (Range{r.Start, min(taken.Start, r.End)}); !part.Empty() {
			rest = append(rest, part)
		}
		r.Start = max(r.Start, taken.End)
	}
	return rest
}

// Overlaps reports whether the ranges share an instant. Ranges that only touch do not.
func (r Range) Overlaps(other Range) bool { return !r.Intersect(other).Empty() }

func (r Range) String() string { return r.Start.Decimal() + " to " + r.End.String() }

// AppendMerged adds a span to the end of some, as part of the last if it is near enough.
func AppendMerged(spans []Range, next Range, near Ticks) []Range {
	if last := len(spans) - 1; last >= 0 && next.Start-spans[last].End <= near {
		spans[last].End = next.End
		return spans
	}
	return append(spans, next)
}
