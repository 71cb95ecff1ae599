package edit

import (
	"image"

	"caskfilm/media/draw"
	"caskfilm/media/scopes"
)

// ScopesArg asks a look for its colour.
type ScopesArg struct {
	Measure  bool `json:"measure,omitempty" doc:"Adds exposure, cast, saturation and clipping."`
	Waveform bool `json:"waveform,omitempty" doc:"Adds an RGB waveform scope."`
}

// Read measures a picture, if that was asked for.
func (s ScopesArg) Read(picture *image.RGBA) *scopes.Reading {
	if !s.Measure {
		return nil
	}
	return new(scopes.Read(picture))
}

// Draw puts a waveform under a picture, if that was asked for.
func (s ScopesArg) Draw(fonts *draw.Fonts, picture *image.RGBA) *image.RGBA {
	if !s.Waveform {
		return picture
	}
	return scopes.WithWaveform(fonts, picture)
}

// Fit makes a picture's size smaller if it would be too tall with its waveform.
func (s ScopesArg) Fit(size image.Point) image.Point {
	if height := scopes.SizeWithWaveform(size).Y; s.Waveform && height > draw.MaxSide {
		return draw.Fit(size, image.Pt(size.X, size.Y*draw.MaxSide/height))
	}
	return size
}

// Sheet lays out pictures of a shape, with room for their waveforms. It also returns the size of each picture.
func (s ScopesArg) Sheet(count int, shape image.Point, width int) (draw.Sheet, image.Point) {
	if !s.Waveform {
		sheet := draw.NewSheet(count, shape, width)
		return sheet, sheet.CellSize
	}
	sheet := draw.NewSheet(count, scopes.SizeWithWaveform(shape), width)
	return sheet, draw.Fit(shape, sheet.CellSize)
}
