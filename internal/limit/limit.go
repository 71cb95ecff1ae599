// Package limit reads the ranges that fields declare in their min and max tags, and checks numbers, texts and lists against them.
// Tools, documents, flags and the commit all go by it.
package limit

import (
	"reflect"
	"strconv"

	"caskfilm/internal/fault"
)

// These hold where a field declares nothing.
const (
	// MaxNumber bounds a number on both sides of zero.
	MaxNumber = 1e8

	// MaxToolText is for a tool's argument, which is mostly a name. MaxStoredText is for an entity's field. Both count characters.
	MaxToolText   = 200
	MaxStoredText = 8000
)

// Range bounds a number, a time in seconds, or the length of a text or a list. An end that is nil is not declared.
type Range struct{ Min, Max *float64 }

// Between returns a range with both ends.
func Between(low, high float64) Range { return Range{Min: &low, Max: &high} }

// Of returns the range that a field declares. It panics on a tag that is not a number.
func Of(field reflect.StructField) Range {
	end := func(tag string) *float64 {
		text, declared := field.Tag.Lookup(tag)
		if !declared {
			return nil
		}
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			panic("limit: the " + tag + " of " + field.Name + " is not a number: " + text)
		}
		return &value
	}
	return Range{Min: end("min"), Max: end("max")}
}

// Declared reports whether the range has an end.
func (r Range) Declared() bool { return r.Min != nil || r.Max != nil }

// Bounds returns the lowest and the highest number that is allowed.
func (r Range) Bounds() (low, high float64) {
	low, high = -MaxNumber, MaxNumber
	if r.Min != nil {
		low = *r.Min
	}
	if r.Max != nil {
		high = *r.Max
	}
	return low, high
}

// Contains reports whether a number is allowed. NaN is not.
func (r Range) Contains(value float64) bool {
	low, high := r.Bounds()
	return low <= value && value <= high
}

// CheckNumber refuses a number that is out of range.
func (r Range) CheckNumber(name string, value float64) error {
	if r.Contains(value) {
		return nil
	}
	low, high := r.Bounds()
	return fault.New(fault.OutOfRange, "%s is %v; it must be from %v to %v", name, value, low, high)
}

// MaxLength returns the longest text or list that is allowed, or a default if none is declared.
func (r Range) MaxLength(fallback int) int {
	if r.Max == nil {
		return fallback
	}
	return int(*r.Max)
}

// CheckList refuses a list of too many items.
func CheckList(name string, length, maxLength int) error {
	if length > maxLength {
		return fault.New(fault.OutOfRange, "%s has %d items; the limit is %d", name, length, maxLength)
	}
	return nil
}
