// Package lists has what package slices lacks.
package lists

// Map returns what a function makes of each item. It is never nil, so in JSON it is always a list.
func Map[From, To any](from []From, change func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = change(item)
	}
	return to
}

// Identity leaves an item as it is.
func Identity[T any](item T) T { return item }
