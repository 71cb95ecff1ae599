package chart

import (
	"cmp"
	"fmt"

	"caskfilm/media/vector"
)

// legendEntry is a series' name, and the point at the left of its swatch.
type legendEntry struct {
	caption Caption
	at      vector.Point
}

// swatchRadius and swatchWidth, which has the gap after it, are in ems of the name.
const swatchRadius, swatchWidth = 0.32, 1.05

// planLegend puts the names of several series in rows above the chart.
func (c *canvas) planLegend(p *plan) {
	if !c.Legend || len(p.data.Series) < 2 {
		return
	}
	em := labelSize * c.FontSize
	at := p.frame.Min.Add(vector.Pt(0, LineHeight*em/2))
	for i, series := range p.data.Series {
		name := cmp.Or(series.Name, fmt.Sprint("Series ", i+1))
		caption := Caption{Text: name, Size: em, Weight: regular, Width: p.frame.Size().X/2 - swatchWidth*em, Lines: 1}
		width := swatchWidth*em + c.Measure(caption).X
		if at.X+width > p.frame.Max.X {
			at = vector.Pt(p.frame.Min.X, at.Y+1.45*em)
		}
		p.legend = append(p.legend, legendEntry{caption: caption, at: at})
		at.X += width + 1.3*em
	}
	p.frame.Min.Y = at.Y + 1.5*em
}

func (g *graph) drawLegend() {
	for i, series := range g.series {
		var entries [2]legendEntry
		for side, p := range g.plans {
			if series[side] != absent && p.legend != nil {
				entries[side] = p.legend[series[side]]
			}
		}
		g.crossFade(entries[0] == entries[1], func(side int, opacity float64) {
			if entry, em := entries[side], entries[side].caption.Size; em > 0 {
				opacity *= g.framing()
				g.dot(entry.at.Add(vector.Pt(swatchRadius*em, 0)), swatchRadius*em, g.seriesColours[i].Faded(opacity))
				g.write(entry.caption, entry.at.Add(vector.Pt(swatchWidth*em, 0)), vector.Pt(0, 0.5), g.Ink.Faded(0.86*opacity))
			}
		})
	}
}
