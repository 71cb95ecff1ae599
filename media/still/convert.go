package still

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"iter"
	"sync"

	"caskfilm/media/colourspace"
)

// Pixels describes rows of samples: red, green, blue and alpha, or four inks and any alpha.
type Pixels struct {
	Size image.Point
	// Deep samples have 16 bits, with the high byte first. Others have 8.
	Deep bool
	CMYK bool
	// Alpha says that the last sample is that, and is worth keeping.
	Alpha, Premultiplied bool
}

// ConvertToSRGB writes pixels as a PAM file in sRGB, with straight alpha. Without a profile, their colours are left as they are.
func ConvertToSRGB(to io.Writer, from io.Reader, pixels Pixels, profile *Profile) error {
	width, maxValue, kept, kind := 1, float32(0xff), 3, "RGB"
	if pixels.Deep {
		width, maxValue = 2, 0xffff
	}
	if pixels.Alpha {
		kept, kind = 4, "RGB_ALPHA"
	}
	given := 4
	if pixels.CMYK && pixels.Alpha {
		given = cmykaSamples
	}
	out, convert := bufio.NewWriterSize(to, 1<<20), profile.tabulated()
	fmt.Fprintf(out, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL %.0f\nTUPLTYPE %s\nENDHDR\n",
		pixels.Size.X, pixels.Size.Y, kept, maxValue, kind)
	row := make([]byte, given*width*pixels.Size.X)
	for range pixels.Size.Y {
		if _, err := io.ReadFull(from, row); err != nil {
			return err
		}
		done := row[:0] // which never overtakes what is being read
		for rest := row; len(rest) > 0; rest = rest[given*width:] {
			var in [cmykaSamples]float32
			for i := range given {
				in[i] = float32(rest[i]) / maxValue
				if pixels.Deep {
					in[i] = float32(binary.BigEndian.Uint16(rest[2*i:])) / maxValue
				}
			}
			alpha := in[given-1]
			for i := 0; pixels.Premultiplied && alpha > 0 && i < given-1; i++ {
				in[i] = min(in[i]/alpha, 1)
			}
			colour := convert(colourspace.Colour{R: in[0], G: in[1], B: in[2]}, in[3])
			for _, level := range []float32{colour.R, colour.G, colour.B, alpha}[:kept] {
				if sample := uint16(level*maxValue + 0.5); pixels.Deep {
					done = binary.BigEndian.AppendUint16(done, sample)
				} else {
					done = append(done, byte(sample))
				}
			}
		}
		if _, err := out.Write(done); err != nil {
			return err
		}
	}
	return out.Flush()
}

// Tables hold light that is not yet clipped, which is smooth enough for these many points a side to be right within a level.
const greyPoints, colourPoints, cmykPoints = 1021, 52, 26

// tabulated returns the profile as a function that is many times quicker.
func (p *Profile) tabulated() func(c colourspace.Colour, black float32) colourspace.Colour {
	if p == nil {
		return func(c colourspace.Colour, _ float32) colourspace.Colour { return c }
	}
	encode := toSRGB()
	if p.channels < 4 {
		table := p.table(map[int]int{1: greyPoints, 3: colourPoints}[p.channels], 0)
		return func(c colourspace.Colour, _ float32) colourspace.Colour { return encode(table.Lookup(c)) }
	}
	tables := make([]*colourspace.LUT, cmykPoints)
	for i := range tables {
		tables[i] = p.table(cmykPoints, float64(i)/(cmykPoints-1))
	}
	return func(c colourspace.Colour, black float32) colourspace.Colour {
		place := black * (cmykPoints - 1)
		i := min(int(place), cmykPoints-2)
		return encode(tables[i].Lookup(c).Lerp(tables[i+1].Lookup(c), place-float32(i)))
	}
}

var toSRGB = sync.OnceValue(func() func(colourspace.Colour) colourspace.Colour { return colourspace.Tabulated(colourspace.ToSRGB) })

func (p *Profile) table(points int, black float64) *colourspace.LUT {
	table := &colourspace.LUT{Points: points, Flat: p.channels == 1, Most: colourspace.RGB{1, 1, 1}}
	for point := range grid(points, black) {
		if table.Flat && len(table.Rows) == points {
			break
		}
		light := p.toLinear(point)
		table.Rows = append(table.Rows, colourspace.RGB{finite(light[0]), finite(light[1]), finite(light[2])})
	}
	return table
}

// finite keeps what a damaged profile gives from spoiling the sums.
func finite(light float64) float32 {
	const limit = 100
	if light > -limit && light < limit {
		return float32(light)
	}
	return 0
}

// grid lists the points of a cube, with the first sample changing fastest.
func grid(points int, fourth float64) iter.Seq[samples] {
	return func(yield func(samples) bool) {
		level := func(n int) float64 { return float64(n%points) / float64(points-1) }
		for n := range points * points * points {
			if !yield(samples{level(n), level(n / points), level(n / points / points), fourth}) {
				return
			}
		}
	}
}
