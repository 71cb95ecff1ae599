package lottie

import "caskfilm/internal/fault"

// maxScanned allows the largest file the depth of an ordinary one.
const maxScanned = 16 * MaxBytes

// census counts what JSON's lists hold before it is decoded, since a layer of three bytes takes a thousand in memory.
type census struct {
	// key is the last string since the last mark.
	key []byte
	// open has, for each list or object that has begun, the count that its entries go to, or nil.
	open          []*int
	items, values int
	// scanned counts each byte before offset once for every level that it is in, since the decoder of each goes over it again.
	offset  int
	scanned int64
}

// pass takes a bracket, a brace or a comma, and its offset.
func (c *census) pass(mark byte, offset int) error {
	c.scanned += int64(offset-c.offset) * int64(len(c.open))
	c.offset = offset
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
	case c.scanned > maxScanned:
		return fault.New(fault.OutOfRange, "it is too large for how deeply it is nested; size times depth may be %d MB", maxScanned>>20)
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
