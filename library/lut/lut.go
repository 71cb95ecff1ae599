// Package lut reads colour lookup tables from .cube files.
package lut

import (
	"math"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/colourspace"
)

// Limits on a .cube file. The largest in use have 65 points a side.
const (
	maxGridPoints  = 129
	maxCurvePoints = 1 << 16
	maxBytes       = 96 << 20
)

// cube is a file as it is being read. It has curves, a grid, or both; the curves' rows then come first.
type cube struct {
	curves, grid colourspace.LUT
	rows         []colourspace.RGB
	// domain is that of whichever a colour meets first, unless that has a range of its own.
	domain            colourspace.LUT
	videoIn, videoOut bool
}

// Read reads a file in Adobe's .cube format, with Resolve's additions. The encoding may be empty.
func Read(path, encoding string) (*colourspace.LUT, error) {
	data, err := textfile.Bytes(path, maxBytes)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(data, encoding)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

func parse(text string) (*colourspace.LUT, error) {
	number := 0
	c := cube{curves: colourspace.LUT{Flat: true}, domain: colourspace.LUT{Most: colourspace.RGB{1, 1, 1}}}
	for line := range strings.Lines(textfile.WithLineFeeds(text)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 {
			if problem := c.parseLine(fields); problem != "" {
				return nil, fault.New(fault.BadMedia, "line %d, %.60q, %s", number, strings.TrimSpace(line), problem)
			}
		}
	}
	switch size := c.curves.Points + c.grid.Points*c.grid.Points*c.grid.Points; {
	case size == 0:
		return nil, fault.New(fault.BadMedia, "it has no LUT_3D_SIZE line, so it is not a .cube table")
	case len(c.rows) != size:
		return nil, fault.New(fault.BadMedia, "it has %d rows of colours, but its size calls for %d", len(c.rows), size)
	}
	return c.table()
}

// table puts the parts together, and folds the range flags in so that the table takes and gives full-range colours.
func (c *cube) table() (*colourspace.LUT, error) {
	c.curves.Rows, c.grid.Rows = c.rows[:c.curves.Points], c.rows[c.curves.Points:]
	first, last := &c.curves, &c.grid
	switch {
	case c.curves.Points == 0:
		first = last
	case c.grid.Points == 0:
		last = first
	default:
		last.Shaper = first
	}
	if first.Least == first.Most {
		first.Least, first.Most = c.domain.Least, c.domain.Most
	}
	if last != first && last.Least == last.Most {
		last.Most = colourspace.RGB{1, 1, 1}
	}
	if least, most := first.Least, first.Most; min(most[0]-least[0], most[1]-least[1], most[2]-least[2]) < minDomain {
		return nil, fault.New(fault.BadMedia, "its domain runs from %v to %v, which holds no colours", least, most)
	}
	if c.videoIn {
		first.Least, first.Most = fromVideoRange(first.Least), fromVideoRange(first.Most)
	}
	if c.videoOut {
		for i, row := range last.Rows {
			last.Rows[i] = fromVideoRange(row)
		}
	}
	return last, nil
}

const minDomain = 1e-4

// fromVideoRange takes 64 and 940 of 1023 to black and white.
func fromVideoRange(c colourspace.RGB) colourspace.RGB {
	for i, level := range c {
		c[i] = (1023*level - 64) / (940 - 64)
	}
	return c
}

// readNumbers fills a list from exactly as many fields.
func readNumbers(fields []string, into []float32) (problem string) {
	problem = "is neither a keyword nor three numbers like 0.5"
	if len(fields) != len(into) {
		return problem
	}
	for i, field := range fields {
		value, err := strconv.ParseFloat(field, 32)
		if err != nil || !(math.Abs(value) < 1e6) {
			return problem
		}
		into[i] = float32(value)
	}
	return ""
}

func readRange(fields []string, into *colourspace.LUT) (problem string) {
	var ends [2]float32
	if readNumbers(fields, ends[:]) != "" || ends[1]-ends[0] < minDomain {
		return "must give two numbers, the lower first"
	}
	into.Least, into.Most = colourspace.RGB{ends[0], ends[0], ends[0]}, colourspace.RGB{ends[1], ends[1], ends[1]}
	return ""
}

func readSize(fields []string, most int, into *colourspace.LUT) (problem string) {
	if into.Points != 0 {
		return "is a second size"
	}
	into.Points, _ = strconv.Atoi(strings.Join(fields, " "))
	if into.Points < 2 || into.Points > most {
		return "must give a size from 2 to " + strconv.Itoa(most)
	}
	return ""
}

// parseLine reads one line, and says what is wrong with it if anything is.
func (c *cube) parseLine(fields []string) (problem string) {
	switch values := fields[1:]; strings.ToUpper(fields[0]) {
	case "TITLE":
	case "LUT_IN_VIDEO_RANGE":
		c.videoIn = true
	case "LUT_OUT_VIDEO_RANGE":
		c.videoOut = true
	case "DOMAIN_MIN":
		return readNumbers(values, c.domain.Least[:])
	case "DOMAIN_MAX":
		return readNumbers(values, c.domain.Most[:])
	case "LUT_1D_INPUT_RANGE":
		return readRange(values, &c.curves)
	case "LUT_3D_INPUT_RANGE":
		return readRange(values, &c.grid)
	case "LUT_1D_SIZE":
		return readSize(values, maxCurvePoints, &c.curves)
	case "LUT_3D_SIZE":
		return readSize(values, maxGridPoints, &c.grid)
	default:
		c.rows = append(c.rows, colourspace.RGB{})
		return readNumbers(fields, c.rows[len(c.rows)-1][:])
	}
	return ""
}
