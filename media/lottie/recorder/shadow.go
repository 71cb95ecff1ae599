package recorder

import (
	"math"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// lowerShadows returns items that draw those of some content's shadows that can be drawn.
func (r *Recorder) lowerShadows(shadows []display.Shadow, content *display.Item, node string) (items []*display.Item) {
	for _, shadow := range shadows {
		switch {
		case shadow.Colour.A <= 0 || shadow.Box != nil && shadow.Caster().Empty():
		case shadow.Box != nil:
			items = append(items, boxShadow(shadow))
		case shadow.Blur > 0:
			r.omit(SoftShadow, node)
		default:
			hard := rectangle(content.Bounds().Outset(1), display.Paint{Colour: shadow.Colour})
			hard.Transform, hard.Mask = raster.Translation(shadow.Offset), &display.Mask{Item: content}
			items = append(items, hard)
		}
	}
	return items
}

// boxShadow is clipped to the outside of its box, by one subpath that goes round the shadow and then the other way round the box.
func boxShadow(shadow display.Shadow) *display.Item {
	caster := shadow.Caster()
	caster.Rect = raster.RectAt(caster.Min.Add(shadow.Offset), caster.Size())
	item := group(blurredBox(caster, shadow.Blur, shadow.Colour)...)
	outer := union(shadow.Bounds(vector.Rect{}), shadow.Box.Rect).Outset(1)
	var keyhole vector.Builder
	keyhole.MoveTo(outer.Min)
	for _, corner := range []vector.Point{vector.Pt(outer.Max.X, outer.Min.Y), outer.Max, vector.Pt(outer.Min.X, outer.Max.Y), outer.Min} {
		keyhole.LineTo(corner)
	}
	for s := range vector.Rectangle(shadow.Box.Rect, shadow.Box.Radii).Reversed().Segments() {
		if s.Verb == vector.CubicTo {
			keyhole.CubicTo(s.Control1, s.Control2, s.To)
		} else {
			keyhole.LineTo(s.To)
		}
	}
	keyhole.Close()
	item.Clip = &display.Outline{Path: keyhole.Path()}
	return item
}

// isBlurredDisc reports whether an item is a blurred circle of one colour, which one radial gradient can draw.
func isBlurredDisc(item *display.Item) bool {
	s := item.Shape
	if item.Blur <= 0 || s == nil || item.Children != nil || item.Shadows != nil || item.Clip != nil {
		return false
	}
	return s.Path == nil && s.Stroke == nil && s.Paint.Gradient == nil && isDisc(s.Box)
}

func isDisc(box display.Box) bool {
	return !box.Empty() && box.Size().MaxSide()-2*meanRadius(box) < 1e-6
}

func meanRadius(box display.Box) float64 {
	return (box.Radii[0] + box.Radii[1] + box.Radii[2] + box.Radii[3]) / 4
}

// blurredBox draws a box under a Gaussian blur in up to nine slices: radial gradients at its corners, and linear ones along its sides.
func blurredBox(box display.Box, sigma float64, colour display.Colour) (items []*display.Item) {
	if sigma <= 0 {
		return []*display.Item{leaf(display.Shape{Outline: display.Outline{Box: box}, Paint: display.Paint{Colour: colour}})}
	}
	// A blur rounds even a sharp corner, by about this many deviations.
	const rounding = 1.9
	corner := min(math.Hypot(meanRadius(box), rounding*sigma), box.Size().MinSide()/2)
	core, reach := box.Outset(-corner), corner+display.BlurReach*sigma
	outer, stops := core.Outset(reach), falloff(box, sigma, corner, colour)
	gradient := func(kind display.GradientKind, from, towards vector.Point) display.Paint {
		axis := towards.Times(reach)
		toBox := vector.Affine{XX: axis.X, YX: axis.Y, XY: -axis.Y, YY: axis.X, X: from.X, Y: from.Y}
		return display.Paint{Gradient: &display.Gradient{Kind: kind, Transform: toBox, Stops: stops}}
	}
	if isDisc(box) {
		return []*display.Item{rectangle(outer, gradient(display.Radial, core.Min, vector.Pt(1, 0)))}
	}
	xs, ys := [4]float64{outer.Min.X, core.Min.X, core.Max.X, outer.Max.X}, [4]float64{outer.Min.Y, core.Min.Y, core.Max.Y, outer.Max.Y}
	for i := range 9 {
		column, row := i%3, i/3
		slice := vector.Rect{Min: vector.Pt(xs[column], ys[row]), Max: vector.Pt(xs[column+1], ys[row+1])}
		from := vector.Pt(xs[max(column, 1)], ys[max(row, 1)])
		switch {
		case slice.Size().MinSide() < 1e-6:
		case column == 1 && row == 1:
			items = append(items, rectangle(slice, display.Paint{Colour: stops[0].Colour}))
		case column == 1 || row == 1:
			items = append(items, rectangle(slice, gradient(display.Linear, from, vector.Pt(float64(column-1), float64(row-1)))))
		default:
			items = append(items, rectangle(slice, gradient(display.Radial, from, vector.Pt(1, 0))))
		}
	}
	return items
}

// falloff returns the stops of a blurred box, from some way inside the middle of a long side to where it has faded away.
func falloff(box display.Box, sigma, inside float64, colour display.Colour) []display.Stop {
	const steps = 12
	reach := inside + display.BlurReach*sigma
	solid := max(inside-display.BlurReach*sigma, 0) / reach
	stops := make([]display.Stop, steps+1)
	for i := range stops {
		// lottie-web rounds offsets to hundredths.
		offset := round(solid+(1-solid)*float64(i)/steps, 2)
		stops[i] = display.Stop{Offset: offset, Colour: colour}
		stops[i].Colour.A *= float32(coverage(box, sigma, inside-offset*reach))
	}
	stops[steps].Colour.A = 0
	return stops
}

// coverage is the opacity of a blurred box at some depth inside the middle of a long side. It sums strips that run along that side.
func coverage(box display.Box, sigma, depth float64) (sum float64) {
	const strips = 24
	thickness, length := box.Size().MinSide(), box.Size().MaxSide()
	radius := min(meanRadius(box), thickness/2)
	erf := func(distance float64) float64 { return math.Erf(distance / (sigma * math.Sqrt2)) }
	from, to := max(depth-4*sigma, 0), min(depth+4*sigma, thickness)
	width := (to - from) / strips
	for i := range strips {
		middle := from + (float64(i)+0.5)*width
		inCorner := min(max(radius-min(middle, thickness-middle), 0), radius)
		halfLength := length/2 - radius + math.Sqrt(radius*radius-inCorner*inCorner)
		sum += (erf(middle+width/2-depth) - erf(middle-width/2-depth)) / 2 * erf(halfLength)
	}
	return max(sum, 0)
}
