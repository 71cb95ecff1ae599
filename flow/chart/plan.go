package chart

import (
	"caskfilm/media/vector"
)

// plan is where the parts of one table's chart go.
type plan struct {
	data *Data
	scale
	// frame holds the marks and their values, with the labels of both axes outside it. The scale is laid over plot.
	frame, plot vector.Rect
	legend      []legendEntry
	// label is the style of the points' labels, of which every stride-th shows.
	label  Caption
	stride int
	// valueSize is 0 if no values are written.
	valueSize float64
}

// Sizes of type and gaps, in ems of the chart's font.
const (
	tickSize, labelSize, smallSize = 0.86, 0.92, 0.76
	labelGap, valueGap             = 0.55, 0.3
)

func (c *canvas) newPlan(room vector.Rect, d *Data) *plan {
	p := &plan{data: d, frame: room, stride: 1}
	c.planLegend(p)
	if c.Horizontal {
		c.planHorizontal(p)
	} else {
		c.planVertical(p)
	}
	return p
}

func (c *canvas) tickCaption(value float64) Caption {
	return Caption{Text: c.FormatTick(value), Size: tickSize * c.FontSize, Weight: regular, Figures: true}
}

func (c *canvas) valueCaption(value, size float64) Caption {
	return Caption{Text: c.Format(value), Size: size, Weight: strong, Figures: true}
}

func (c *canvas) widestTick(s scale) (width float64) {
	for _, tick := range s.ticks {
		width = max(width, c.Measure(c.tickCaption(tick)).X)
	}
	return width
}

// widestValue is in ems. Of the values between the ends of the range, only the longest of the first few is measured.
func (c *canvas) widestValue(d *Data) (width float64) {
	extent := c.extent(d)
	longest := extent.Low
	for _, series := range d.Series {
		for _, value := range series.Values[:min(d.Points(), 40)] {
			if len(c.Format(value.orZero())) > len(c.Format(longest)) {
				longest = value.orZero()
			}
		}
	}
	for _, value := range []float64{extent.Low, extent.High, longest} {
		width = max(width, c.Measure(c.valueCaption(value, c.FontSize)).X/c.FontSize)
	}
	return width
}

func (c *canvas) planVertical(p *plan) {
	em := c.FontSize
	p.scale = c.scaleOf(p.data, int(clamp(p.frame.Size().Y/(3.4*em), 2, 5)))
	if c.Axis {
		p.frame.Min.X += c.widestTick(p.scale) + labelGap*em
	}
	if c.Kind == Bar {
		p.valueSize = c.sizeOfValues(0.94 * c.barPitch(p.data, p.frame.Size().X) / c.widestValue(p.data))
	} else if c.ValueLabels != NoValues {
		p.valueSize = labelSize * em
	}
	if c.Kind != Bar && c.ValueLabels == AutoValues {
		p.frame.Max.X -= c.widestValue(p.data)*p.valueSize + endGap*em
	}
	p.plot = p.frame
	p.frame.Max.Y -= max(c.fitLabelsAcross(p), 0.5*em)
	p.plot.Min.Y, p.plot.Max.Y = p.frame.Min.Y+0.6*em, p.frame.Max.Y
	if p.valueSize > 0 && (c.Kind == Bar || c.ValueLabels == AllValues) {
		below, above := c.overshoot(p, p.plot.Size().Y, LineHeight*p.valueSize+valueGap*em)
		p.plot.Min.Y, p.plot.Max.Y = max(p.plot.Min.Y, p.frame.Min.Y+above), p.plot.Max.Y-below
	}
}

// overshoot is how far the values of the longest bars, which need some room, would pass the ends of an axis of some length.
func (c *canvas) overshoot(p *plan, length, needed float64) (below, above float64) {
	extent := c.extent(p.data)
	perUnit := max(length-2*needed, 0) / (p.high - p.low)
	if extent.Low < 0 || c.Kind != Bar {
		below = max(needed-(extent.Low-p.low)*perUnit, 0)
	}
	return below, max(needed-(p.high-extent.High)*perUnit, 0)
}

// sizeOfValues is that of the type by bars, given the largest that would fit.
func (c *canvas) sizeOfValues(largest float64) float64 {
	if c.ValueLabels == NoValues || c.ValueLabels == AutoValues && largest < 0.68*c.FontSize {
		return 0
	}
	return clamp(largest, 0.68*c.FontSize, c.FontSize)
}

func (c *canvas) planHorizontal(p *plan) {
	em := c.FontSize
	if c.Axis {
		p.frame.Max.Y -= (tickSize*LineHeight + labelGap) * em
	}
	pitch := p.frame.Size().Y / float64(p.data.Points())
	p.label = Caption{Size: clamp(pitch/LineHeight, smallSize*em, labelSize*em), Weight: regular, Width: 0.36 * c.Size.X, Align: 1}
	if half := pitch / (2.1 * LineHeight); half >= smallSize*em && c.largestLabel(p).Y > 1.5*LineHeight*p.label.Size {
		p.label.Size = min(p.label.Size, half) // so that two lines fit
	}
	p.label.Lines = int(clamp(pitch/(LineHeight*p.label.Size), 1, 3))
	if width := c.largestLabel(p).X; width > 0 {
		p.frame.Min.X += width + labelGap*em
	}
	p.plot = p.frame
	if overhang := (LineHeight*p.label.Size - pitch) / 2; overhang > 0 {
		p.plot.Min.Y, p.plot.Max.Y = p.plot.Min.Y+overhang, p.plot.Max.Y-overhang
		p.stride = 1 + int(LineHeight*p.label.Size*float64(p.data.Points())/max(p.plot.Size().Y, 1))
	}
	tickWidth := c.widestTick(c.scaleOf(p.data, 6))
	p.scale = c.scaleOf(p.data, int(clamp(0.8*p.frame.Size().X/(tickWidth+1.5*em), 2, 6)))
	p.valueSize = c.sizeOfValues(c.barPitch(p.data, p.plot.Size().Y) / LineHeight)
	var below, above float64
	if p.valueSize > 0 {
		below, above = c.overshoot(p, p.plot.Size().X, (c.widestValue(p.data)*p.valueSize)+valueGap*em)
	}
	tickWidth = c.widestTick(p.scale)
	p.plot.Min.X, p.plot.Max.X = max(p.plot.Min.X+below, tickWidth/2), p.plot.Max.X-max(above, tickWidth/2)
}
