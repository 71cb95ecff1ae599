package code

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
)

// Lines are some lines' numbers, from 1 and in order.
type Lines []int

var (
	rangeDash = regexp.MustCompile(`\s*(?:-|–|\.\.|:)\s*`)
	lineRange = regexp.MustCompile(`^(\d{1,4})(?:-(\d{1,4}))?$`)
)

// ParseLines reads "2-4, 7", or a JSON list of such. None, all and 0 are no lines in particular.
func ParseLines(text string) (lines Lines, err error) {
	var chosen [MaxLines + 1]bool
	text = rangeDash.ReplaceAllString(strings.ToLower(text), "-")
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("[]{}\", \t\n", r) }) {
		if item == "none" || item == "all" || item == "0" {
			continue
		}
		var first, last int
		if ends := lineRange.FindStringSubmatch(item); ends != nil {
			first, _ = strconv.Atoi(ends[1])
			if last, _ = strconv.Atoi(ends[2]); ends[2] == "" {
				last = first
			}
		}
		if first < 1 || last < first || last > MaxLines {
			return nil, fault.Invalid(`%.40q is not a line from 1 to %d or a range of them; write it like "2-4, 7", or "none"`, item, MaxLines)
		}
		for line := first; line <= last; line++ {
			chosen[line] = true
		}
	}
	for line, is := range chosen {
		if is {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func (l Lines) String() string {
	var ranges []string
	for from := 0; from < len(l); {
		to := from
		for to+1 < len(l) && l[to+1] == l[to]+1 {
			to++
		}
		if ranges = append(ranges, strconv.Itoa(l[from])); to > from {
			ranges[len(ranges)-1] += fmt.Sprint("-", l[to])
		}
		from = to + 1
	}
	if ranges == nil {
		return "none"
	}
	return strings.Join(ranges, ", ")
}

// Focus is on its way from some lines to others. With none, all are in focus.
type Focus struct {
	From, To Lines
	Progress float64
}

// Of returns how far a line, counted from 0, is in focus.
func (f Focus) Of(line int) float64 {
	return f.Blend(func(lines Lines) float64 {
		if _, found := slices.BinarySearch(lines, line+1); found || len(lines) == 0 {
			return 1
		}
		return 0
	})
}

// Blend returns what a function gives for the lines that it is leaving and coming to, by how far it has come.
func (f Focus) Blend(of func(Lines) float64) float64 {
	from := of(f.From)
	return from + (of(f.To)-from)*f.Progress
}
