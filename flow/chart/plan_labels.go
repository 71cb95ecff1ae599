package chart

import (
	"slices"
	"strings"

	"caskfilm/media/vector"
)

func (p *plan) labelOf(point int) Caption {
	caption := p.label
	if point != absent && point%p.stride == 0 {
		caption.Text = p.data.label(point)
	}
	return caption
}

func (c *canvas) largestLabel(p *plan) (size vector.Point) {
	for point := 0; point < len(p.data.Labels); point += p.stride {
		own := c.Measure(p.labelOf(point))
		size = vector.Pt(max(size.X, own.X), max(size.Y, own.Y))
	}
	return size
}

// fitLabelsAcross wraps the labels under a chart, or else shrinks them, or else thins them out. It returns the height that they take.
func (c *canvas) fitLabelsAcross(p *plan) float64 {
	em, points := c.FontSize, p.data.Points()
	if c.Kind != Bar {
		p.plot.Min.X, p.plot.Max.X = p.plot.Min.X+dotRadius*em, p.plot.Max.X-dotRadius*em
	}
	if len(p.data.Labels) == 0 {
		return 0
	}
	widest := c.Size.X / 4
	fitsAll := func() bool {
		for _, size := range []float64{labelSize * em, smallSize * em} {
			p.label = Caption{Size: size, Weight: regular, Width: c.pitch(p) - labelGap*em, Lines: 2, Align: 0.5}
			if c.Kind != Bar {
				p.label.Width = min(p.label.Width, widest)
			}
			if !slices.ContainsFunc(p.data.Labels, func(label string) bool { return !c.wraps(label, p.label) }) {
				return true
			}
		}
		return false
	}
	if c.Kind == Bar && fitsAll() {
		return c.largestLabel(p).Y + labelGap*em
	}
	p.label = Caption{Size: labelSize * em, Weight: regular}
	natural := min(c.largestLabel(p).X, widest)
	end := p.plot.Max.X
	p.plot.Min.X, p.plot.Max.X = max(p.plot.Min.X, natural/2), min(end, c.Size.X-natural/2)
	if c.Kind == Bar || !fitsAll() {
		p.stride = evenStride(int(clamp((natural+em)/max(c.pitch(p), 0.01)+1, 1, float64(points))), points)
		if unlabelled := float64((points - 1) % p.stride); unlabelled*c.pitch(p) > natural/2 {
			p.plot.Max.X = end
		}
		p.label = Caption{Size: labelSize * em, Weight: regular, Width: natural + 1, Lines: 2, Align: 0.5}
	}
	return c.largestLabel(p).Y + labelGap*em
}

// evenStride prefers one that divides the points, such as twelve for years of months, if it is not much longer than the least.
func evenStride(least, points int) int {
	for stride := least * 4 / 3; stride >= least; stride-- {
		if points%stride == 0 || (points-1)%stride == 0 {
			return stride
		}
	}
	return least
}

// pitch is the distance across from one point to the next.
func (c *canvas) pitch(p *plan) float64 {
	if c.Kind == Bar {
		return p.plot.Size().X / float64(p.data.Points())
	}
	return p.plot.Size().X / float64(max(p.data.Points()-1, 1))
}

// wraps reports whether a label fits a caption's width and lines with no word broken.
func (c *canvas) wraps(label string, style Caption) bool {
	lines, used := 1, 0.0
	for word := range strings.FieldsSeq(label) {
		width := c.Measure(Caption{Text: word, Size: style.Size, Weight: style.Weight}).X
		if used+width > style.Width {
			lines, used = lines+1, 0
		}
		if width > style.Width || lines > style.Lines {
			return false
		}
		used += width + 0.3*style.Size
	}
	return true
}
