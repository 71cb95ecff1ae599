// Package syntax reads the values of SVG's attributes and properties: numbers, lists, functions and transforms.
package syntax

import (
	"math"
	"strconv"
	"strings"

	"caskfilm/media/css"
)

// MaxNumber is larger than any number in a sound drawing, and small enough that products of a few stay finite.
const MaxNumber = 1e12

// CutNumber reads a number from the start of a text.
func CutNumber(text string) (number float64, rest string, ok bool) {
	end := 0
	skip := func(set string) bool {
		is := end < len(text) && strings.IndexByte(set, text[end]) >= 0
		if is {
			end++
		}
		return is
	}
	skipDigits := func() (some bool) {
		for skip("0123456789") {
			some = true
		}
		return some
	}
	skip("+-")
	skipDigits()
	skip(".")
	skipDigits()
	if mantissa := end; skip("eE") {
		if skip("+-"); !skipDigits() { // the e begins a unit
			end = mantissa
		}
	}
	number, err := strconv.ParseFloat(text[:end], 64)
	return number, text[end:], err == nil && math.Abs(number) <= MaxNumber
}

// Separators are what may stand between the items of a list.
const Separators = " \t\r\n,"

// ParseNumbers reads a list as far as it is sound.
func ParseNumbers(text string) (numbers []float64) {
	for {
		number, rest, ok := CutNumber(strings.TrimLeft(text, Separators))
		if !ok {
			return numbers
		}
		numbers, text = append(numbers, number), rest
	}
}

// NumberOr returns the number that a text starts with, or else a fallback.
func NumberOr(text string, fallback float64) float64 {
	if number, _, ok := CutNumber(text); ok {
		return number
	}
	return fallback
}

// ParseFraction reads a number or a percentage, and keeps it from 0 to 1.
func ParseFraction(text string) (float64, bool) {
	number, unit, ok := CutNumber(text)
	if unit == "%" {
		number /= 100
	}
	return min(max(number, 0), 1), ok && (unit == "" || unit == "%")
}

// ParseDegrees reads an angle in any of CSS's units.
func ParseDegrees(text string) (float64, bool) { return css.ParseAngle(strings.ToLower(text)) }
