package lottie

import "caskfilm/internal/fault"

// census counts what JSON's lists hold before it is decoded, since a layer of three bytes takes a thousand in memory.
type census struct {
	// key is the last string since the last mark.
	key []byte
	// open has, for each list or object that has begun, the count that its entries go to, or nil.
	open          []*int
	items, values int
}

// pass takes a bracket, a brace or a comma.
func (c *census) pass(mark byte) error {
	switch mark {
	case '{':
		c.open = append(c.open, nil)
	case '[':
		c.open = append(c.open, c.countOfList())
	case '}', ']':
		c.open = c.open[:max(len(c.open)-1, 0)]
	}
	c.key = nil
	if last := len(c.open) - 1; (mark == '[' || mark == ',') && last >= 0 && c.open[last] != nil {
		*c.open[last]++
	}
	switch {
	case len(c.open) > MaxNesting:
		return fault.New(fault.OutOfRange, "its JSON is nested too deep; the limit is %d levels", MaxNesting)
	case c.items > MaxItems:
		return fault.New(fault.OutOfRange, "it has too many layers, shapes and effects; the limit is %d", MaxItems)
	case c.values > MaxValues:
		return fault.New(fault.OutOfRange, "it has too many keyframes and values; the limit is %d", MaxValues)
	}
	return nil
}

// countOfList goes by the key of a list. Those of points and handles are small enough to go uncounted.
func (c *census) countOfList() *int {
	switch string(c.key) {
	case "", "v", "i", "o", "x", "y", "to", "ti":
		return nil
	case "k", "s", "e":
		return &c.values
	}
	return &c.items
}
