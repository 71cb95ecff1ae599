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
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/library"
	"caskfilm/media/raster"
	"caskfilm/media/svg"
	"caskfilm/media/svg/dom"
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
	start, _ := dom.Unpack(head, length) // a head is cut short, so its end is never sound
	isNamed := library.Ext(path) == ".svg" || library.Ext(path) == ".svgz"
	return svgSignature.Match(start) || isNamed && bytes.Contains(bytes.ReplaceAll(start, []byte{0}, nil), []byte("<svg"))
}

// svgSide is the longer side of a drawing, in pixels: enough for a logo that fills a 4K frame.
const svgSide = 3840

// rasteriseSVG needs rsvg-convert only for what the reader cannot draw. It prefers that, too, where a font or the size must be
// guessed, since projects have been made with its guesses.
func (p *Prober) rasteriseSVG(ctx context.Context, from, to string) error {
	file, err := textfile.Bytes(from, dom.MaxBytes)
	if err != nil {
		return err
	}
	drawing, err := svg.Read(file, svg.Options{Fonts: p.Fonts})
	_, noHelper := svgHelper.Locate(ctx)
	if err != nil {
		if noHelper == nil && !fault.Is(err, fault.OutOfRange) && helpWithSVG(ctx, file, to) == nil {
			return nil
		}
		return err
	}
	undrawn := drawing.Omitted(svg.Undrawn)
	if noHelper == nil && (undrawn != nil || drawing.Omitted(svg.Font, svg.Shade) != nil || drawing.Unsized) {
		return helpWithSVG(ctx, file, to)
	}
	if undrawn != nil {
		return fault.New(fault.BadMedia, "it has %s. %v", strings.Join(undrawn[:min(len(undrawn), 5)], "; "), noHelper)
	}
	return paintSVG(ctx, drawing, to)
}

// notesOnSVG says what its picture lacks, whichever program drew that.
func (p *Prober) notesOnSVG(path string) []fault.Note {
	file, err := textfile.Bytes(path, dom.MaxBytes)
	if err != nil {
		return nil
	}
	drawing, err := svg.Read(file, svg.Options{Fonts: p.Fonts})
	if err != nil { // only rsvg-convert could read it
		return nil
	}
	lacks := drawing.Omitted(svg.Linked, svg.Motion)
	if lacks == nil {
		return nil
	}
	return []fault.Note{fault.Notef("it is drawn without %s", fault.List(lacks, 5, func(what string) string { return what }))}
}

// helpWithSVG pipes the drawing in, so that it has no folder and cannot pull in other files.
func helpWithSVG(ctx context.Context, file []byte, to string) error {
	side := strconv.Itoa(svgSide)
	return runHelper(ctx, svgHelper, bytes.NewReader(file), "--keep-aspect-ratio", "--width", side, "--height", side, "--output", to)
}

// paintSVG rounds as rsvg-convert does, so that a drawing has one size whichever of the two draws it.
func paintSVG(ctx context.Context, drawing *svg.Drawing, to string) error {
	size := vector.Pt(float64(float32(drawing.Size.X)), float64(float32(drawing.Size.Y)))
	size = size.Times(svgSide / size.MaxSide())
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
