package probe

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/library"
	"caskfilm/media/raster"
	"caskfilm/media/svg"
	"caskfilm/media/vector"
)

var svgHelper = library.Helper{
	Program:      "rsvg-convert",
	For:          "SVG drawings with rare features",
	HowToInstall: "`sudo apt-get install librsvg2-bin` or `brew install librsvg`",
}

var svgSignature = regexp.MustCompile(`(?s)^\x{feff}?\s*(<\?xml.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE svg.*?>\s*)*<(\w+:)?svg[\s>]`)

// isSVG goes by a file's name, or else by how it starts.
func isSVG(path string, head []byte) bool {
	const length = 16 << 10
	start, _ := svg.Unpack(head, length) // a head is cut short, so its end is never sound
	isNamed := library.Ext(path) == ".svg" || library.Ext(path) == ".svgz"
	return svgSignature.Match(start) || isNamed && bytes.Contains(bytes.ReplaceAll(start, []byte{0}, nil), []byte("<svg"))
}

// svgSide is the longer side of a drawing, in pixels: enough for a logo that fills a 4K frame.
const svgSide = 3840

// rasteriseSVG hands the file to rsvg-convert only if that may draw more of it. Neither reads any other file.
func (p *Prober) rasteriseSVG(ctx context.Context, from, to string) error {
	file, err := textfile.Bytes(from, svg.MaxBytes)
	if err != nil {
		return err
	}
	drawing, err := svg.Read(file, svg.Options{Fonts: p.Fonts})
	if err != nil {
		return err
	}
	var undrawn []string
	for _, omission := range drawing.Omissions {
		if omission.Kind == svg.Undrawn {
			undrawn = append(undrawn, omission.What)
		}
	}
	lacksFont := slices.ContainsFunc(drawing.Omissions, func(o svg.Omission) bool { return o.Kind == svg.Font })
	if len(undrawn) > 0 || lacksFont {
		_, missing := svgHelper.Locate(ctx)
		if missing == nil {
			side := strconv.Itoa(svgSide)
			// Read from a pipe, a drawing has no folder, and so cannot pull in other files.
			return runHelper(ctx, svgHelper, bytes.NewReader(file), "--keep-aspect-ratio", "--width", side, "--height", side, "--output", to)
		}
		if len(undrawn) > 0 {
			return fault.New(fault.BadMedia, "it has %s. %v", strings.Join(undrawn[:min(len(undrawn), 5)], "; "), missing)
		}
	}
	return paintSVG(ctx, drawing, to)
}

// paintSVG rounds the shorter side up, as rsvg-convert does, so that a drawing has one size whichever of the two draws it.
func paintSVG(ctx context.Context, drawing *svg.Drawing, to string) error {
	size := vector.Pt(svgSide, svgSide)
	if aspect := drawing.Size.X / drawing.Size.Y; aspect > 1 {
		size.Y = svgSide / aspect
	} else {
		size.X = svgSide * aspect
	}
	m := raster.RectToRect(vector.Rect{Max: drawing.Size}, vector.Rect{Max: size})
	painted, err := drawing.Paint(ctx, drawing.Root, m, image.Pt(int(math.Ceil(size.X)), int(math.Ceil(size.Y))))
	if err != nil {
		return err
	}
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(out, painted)
	return errors.Join(err, out.Close())
}
