package vector

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// scanner reads the tokens of path data.
type scanner struct {
	data   string
	offset int
}

func (s *scanner) done() bool { return s.offset == len(s.data) }

// peek returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	if s.done() {
		return 0
	}
	return s.data[s.offset]
}

// accept skips the next byte if it is in a set.
func (s *scanner) accept(set string) bool {
	if strings.IndexByte(set, s.peek()) < 0 {
		return false
	}
	s.offset++
	return true
}

func (s *scanner) skipSpace() {
	for s.accept(" \t\n\f\r") {
	}
}

// skipSeparator skips white space with at most one comma in it.
func (s *scanner) skipSeparator() (comma bool) {
	s.skipSpace()
	comma = s.accept(",")
	s.skipSpace()
	return comma
}

func (s *scanner) digits() bool {
	start := s.offset
	for s.peek() >= '0' && s.peek() <= '9' {
		s.offset++
	}
	return s.offset > start
}

// number reads the longest number that it can, so "1.5.5-2" is three. As in browsers, it must fit in 32 bits.
func (s *scanner) number() (float64, error) {
	start := s.offset
	s.accept("+-")
	whole := s.digits()
	if s.accept(".") {
		if !s.digits() {
			return 0, s.expected("a digit after the decimal point")
		}
	} else if !whole {
		s.offset = start
		return 0, s.expected("a number")
	}
	if s.accept("eE") {
		s.accept("+-")
		if !s.digits() {
			return 0, s.expected("the digits of an exponent")
		}
	}
	value, err := strconv.ParseFloat(s.data[start:s.offset], 64)
	if err != nil || math.Abs(value) > math.MaxFloat32 {
		s.offset = start
		return 0, s.expected("a number between -3.4e38 and 3.4e38")
	}
	return value, nil
}

// flag reads one character, so that flags need no separator.
func (s *scanner) flag() (float64, error) {
	if s.accept("0") {
		return 0, nil
	}
	if s.accept("1") {
		return 1, nil
	}
	return 0, s.expected("a flag (0 or 1)")
}

// expected is the error for the scanner's place. All that came before is ASCII, so bytes count as characters.
func (s *scanner) expected(what string) error {
	found := "the end"
	if !s.done() {
		found = fmt.Sprintf("%.12q", s.data[s.offset:])
	}
	return fmt.Errorf("path data at character %d: expected %s, found %s", s.offset+1, what, found)
}
