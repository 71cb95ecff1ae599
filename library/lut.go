package library

import (
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
)

// Limits on a .cube file. The largest in use have 65 points a side.
const (
	maxLUTPoints = 129
	maxLUTBytes  = 96 << 20
)

// Cube is a colour table: for each point of a grid in RGB, with red changing fastest, the colour that it becomes.
type Cube struct {
	Points int
	// Flat tables have one row for each point, and treat the three channels apart.
	Flat bool
	Rows [][3]float32
}

func describeLUT(path string) (Media, error) {
	file, err := os.Open(path)
	if err != nil {
		return Media{}, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxLUTBytes {
		return Media{}, fault.New(fault.OutOfRange, "it has %d MB; the limit for a LUT is %d", info.Size()>>20, maxLUTBytes>>20)
	}
	cube, err := ReadCube(file)
	return Media{Kind: LUT, Points: cube.Points}, err
}

// ReadCube reads Adobe's .cube format.
func ReadCube(r io.Reader) (cube Cube, err error) {
	text, err := textfile.Read(r)
	if err != nil {
		return cube, fault.New(fault.BadMedia, "it is not text in UTF-8 or UTF-16; save it again as UTF-8")
	}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 {
			if problem := cube.take(fields); problem != "" {
				return cube, fault.New(fault.BadMedia, "line %d, %.60q, %s", i+1, strings.TrimSpace(line), problem)
			}
		}
	}
	if cube.Points == 0 {
		return cube, fault.New(fault.BadMedia, "it has no LUT_3D_SIZE line, so it is not a .cube table")
	}
	if want := cube.size(); len(cube.Rows) != want {
		return cube, fault.New(fault.BadMedia, "it has %d rows of colours, but its size calls for %d", len(cube.Rows), want)
	}
	return cube, nil
}

func (c *Cube) size() int {
	if c.Flat {
		return c.Points
	}
	return c.Points * c.Points * c.Points
}

// take reads one line, and says what is wrong with it if anything is.
func (c *Cube) take(fields []string) (problem string) {
	switch keyword := strings.ToUpper(fields[0]); keyword {
	case "TITLE", "DOMAIN_MIN", "DOMAIN_MAX", "LUT_1D_INPUT_RANGE", "LUT_3D_INPUT_RANGE", "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE":
		return ""
	case "LUT_1D_SIZE", "LUT_3D_SIZE":
		if c.Points != 0 {
			return "is a second size; a shaper with a 3D table is not supported"
		}
		most := maxLUTPoints
		if c.Flat = keyword == "LUT_1D_SIZE"; c.Flat {
			most = 1 << 16
		}
		if c.Points, _ = strconv.Atoi(strings.Join(fields[1:], " ")); c.Points < 2 || c.Points > most {
			return "must give a size from 2 to " + strconv.Itoa(most)
		}
		return ""
	}
	var row [3]float32
	for i, field := range fields {
		value, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || len(fields) != len(row) {
			return "is neither a keyword nor three numbers like 0.5"
		}
		row[i] = float32(value)
	}
	c.Rows = append(c.Rows, row)
	return ""
}
