package generation

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// Lengths are those that a model makes: a few, or any in a range.
type Lengths struct {
	Values  []mediatime.Seconds `json:"values,omitempty"`
	Min     mediatime.Seconds   `json:"min,omitempty"`
	Max     mediatime.Seconds   `json:"max,omitempty"`
	Default mediatime.Seconds   `json:"default,omitempty"`
}

// covering returns the shortest that is at least a length, and false if there is none.
func (l Lengths) covering(length mediatime.Seconds) (mediatime.Seconds, bool) {
	if l.Values == nil {
		return max(length, l.Min), length <= l.Max
	}
	for _, value := range slices.Sorted(slices.Values(l.Values)) {
		if value >= length {
			return value, true
		}
	}
	return 0, false
}

func (l Lengths) has(length mediatime.Seconds) bool {
	nearest, ok := l.covering(length)
	return ok && nearest == length && length > 0
}

func (l Lengths) String() string {
	if l.Values == nil {
		return "from " + mediatime.Range{Start: l.Min.Ticks(), End: l.Max.Ticks()}.String()
	}
	return "one of " + fault.List(l.Values, 30, func(value mediatime.Seconds) string { return value.Ticks().Decimal() }) + " s"
}

// choose takes the length that was asked for, or else the shortest that fills a slot, or else the default.
func (l Lengths) choose(asked *mediatime.Seconds, slot mediatime.Ticks) (mediatime.Seconds, error) {
	switch {
	case l.Default == 0 && asked != nil:
		return 0, fault.Invalid("takes no duration")
	case l.Default == 0 || asked == nil && slot == 0:
		return l.Default, nil
	case asked != nil && !l.has(*asked):
		return 0, fault.New(fault.OutOfRange, "takes a duration %s, not %s", l, asked.Ticks())
	case asked != nil:
		return *asked, nil
	}
	length, ok := l.covering(mediatime.Seconds(slot.Round(mediatime.Millisecond / 10)))
	if !ok {
		return 0, fault.New(fault.OutOfRange, "cannot fill %s; give a duration %s", slot, l)
	}
	return length, nil
}
