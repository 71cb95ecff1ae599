package mediatime

import (
	"cmp"
	"iter"
	"slices"
)

// SplitByOverlap yields, in order, each range in which the same items are present, and those items in the order given.
func SplitByOverlap[T any](items []T, span func(T) Range) iter.Seq2[Range, []T] {
	return func(yield func(Range, []T) bool) {
		var edges []Ticks
		var waiting, present []int
		for i, item := range items {
			edges = append(edges, span(item).Start, span(item).End)
			waiting = append(waiting, i)
		}
		slices.Sort(edges)
		edges = slices.Compact(edges)
		slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(span(items[a]).Start, span(items[b]).Start) })
		for i := 0; i+1 < len(edges); i++ {
			for ; len(waiting) > 0 && span(items[waiting[0]]).Start <= edges[i]; waiting = waiting[1:] {
				present = append(present, waiting[0])
			}
			present = slices.DeleteFunc(present, func(n int) bool { return span(items[n]).End <= edges[i] })
			slices.Sort(present)
			var now []T
			for _, n := range present {
				now = append(now, items[n])
			}
			if now != nil && !yield(Range{edges[i], edges[i+1]}, now) {
				return
			}
		}
	}
}
