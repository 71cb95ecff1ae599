package dom

import "caskfilm/internal/fault"

// Limits on a drawing.
const (
	// MaxBytes is for the file once it is unpacked, and again for what its entities add and for its images.
	MaxBytes = 64 << 20
	// MaxDepth counts elements inside one another, through references too.
	MaxDepth = 200
	// MaxElements counts each again for every use, marker, tile and filter that repeats it. A long one counts as several.
	MaxElements = 1_000_000
)

// ErrTooDeep is for a drawing past MaxDepth.
var ErrTooDeep = fault.New(fault.OutOfRange, "its elements are nested more than %d deep, which is the limit", MaxDepth)
