package library

import (
	"math"
	"os"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/raster"
)

// Limits on a .cube file. The largest in use have 65 points a side.
const (
	maxLUTPoints = 129
	maxLUTBytes  = 96 << 20
)

// cube is a table as it is being read.
type cube struct{ raster.Table }

func describeLUT(path string) (Media, error) {
	table, err := ReadLUT(path)
	if err != nil {
		return Media{}, err
	}
	return Media{Kind: LUT, Points: table.Points}, nil
}

// ReadLUT reads a file in Adobe's .cube format, with Resolve's additions.
func ReadLUT(path string) (*raster.Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxLUTBytes {
		return nil, fault.New(fault.OutOfRange, "it has %d MB; the limit for a LUT is %d", info.Size()>>20, maxLUTBytes>>20)
	}
	text, err := textfile.Read(file)
	if err != nil {
		return nil, fault.New(fault.BadMedia, "it is not text in UTF-8 or UTF-16; save it again as UTF-8")
	}
	c := cube{Table: raster.Table{Most: raster.RGB{1, 1, 1}}}
	for i, line := range strings.Split(textfile.WithLineFeeds(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 {
			if problem := c.take(fields); problem != "" {
				return nil, fault.New(fault.BadMedia, "line %d, %.60q, %s", i+1, strings.TrimSpace(line), problem)
			}
		}
	}
	switch {
	case c.Points == 0:
		return nil, fault.New(fault.BadMedia, "it has no LUT_3D_SIZE line, so it is not a .cube table")
	case len(c.Rows) != c.size():
		return nil, fault.New(fault.BadMedia, "it has %d rows of colours, but its size calls for %d", len(c.Rows), c.size())
	case c.Least[0] >= c.Most[0] || c.Least[1] >= c.Most[1] || c.Least[2] >= c.Most[2]:
		return nil, fault.New(fault.BadMedia, "its domain runs from %v to %v, which holds no colours", c.Least, c.Most)
	}
	return &c.Table, nil
}

func (c *cube) size() int {
	if c.Flat {
		return c.Points
	}
	return c.Points * c.Points * c.Points
}

func (c *cube) setDomain(least, most float32) {
	c.Least, c.Most = raster.RGB{least, least, least}, raster.RGB{most, most, most}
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

// take reads one line, and says what is wrong with it if anything is.
func (c *cube) take(fields []string) (problem string) {
	switch keyword := strings.ToUpper(fields[0]); keyword {
	case "TITLE", "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE": // the format does not define the two flags
	case "DOMAIN_MIN":
		return readNumbers(fields[1:], c.Least[:])
	case "DOMAIN_MAX":
		return readNumbers(fields[1:], c.Most[:])
	case "LUT_1D_INPUT_RANGE", "LUT_3D_INPUT_RANGE":
		var ends [2]float32
		problem = readNumbers(fields[1:], ends[:])
		c.setDomain(ends[0], ends[1])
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
	default:
		c.Rows = append(c.Rows, raster.RGB{})
		return readNumbers(fields, c.Rows[len(c.Rows)-1][:])
	}
	return problem
}
