package interchange

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// Final Cut fits a picture to the frame before it scales it. It measures a position upwards and in hundredths of the frame's height,
// a crop in hundredths of the picture's height, and an angle anticlockwise.

// adjustments gives an item's picture its pose and its fades. Its clock says start at its first frame.
func adjustments(item Item, start ticks, format mediatime.Format) []*element {
	poses, frame := item.poses(format), format.Size()
	size := item.size(frame)
	fit, wide := fitScale(size, frame), float64(size.X)/float64(size.Y)
	// set gives an element a value or keyframes, unless it would be the usual one.
	set := func(e *element, name, usual string, numbers func(pose) []float64) {
		values := propertyOf(poses, numbers)
		if len(values) == 1 {
			e.with(name, when(!values.is(usual), values[0]))
			return
		}
		keys := tag("keyframeAnimation")
		for i, value := range values {
			curve := when(name != "position", "linear") // Final Cut ignores a position whose keyframes have one
			keys.add(tag("keyframe", "time", seconds(start+poses[i].at-item.Start), "value", value, "curve", curve))
		}
		e.add(tag("param", "name", name).add(keys))
	}
	trim, transform, blend := tag("trim-rect"), tag("adjust-transform"), tag("adjust-blend")
	set(trim, "left", "0", func(p pose) []float64 { return []float64{100 * wide * p.kept.Min.X} })
	set(trim, "top", "0", func(p pose) []float64 { return []float64{100 * p.kept.Min.Y} })
	set(trim, "right", "0", func(p pose) []float64 { return []float64{100 * wide * (1 - p.kept.Max.X)} })
	set(trim, "bottom", "0", func(p pose) []float64 { return []float64{100 * (1 - p.kept.Max.Y)} })
	percent := 100 / float64(frame.Y)
	set(transform, "position", "0 0", func(p pose) []float64 { return []float64{p.shift.X * percent, -p.shift.Y * percent} })
	set(transform, "scale", "1 1", func(p pose) []float64 { return []float64{p.scale.X / fit, p.scale.Y / fit} })
	set(transform, "rotation", "0", func(p pose) []float64 { return []float64{-p.degrees} })
	set(blend, "amount", "1", func(p pose) []float64 { return []float64{p.opacity} })
	var crop *element
	if trim.unlessEmpty() != nil {
		crop = tag("adjust-crop", "mode", "trim").add(trim)
	}
	return []*element{crop, transform.unlessEmpty(), faded(blend, item, item.PictureFade, format.Rate).unlessEmpty()}
}

// faded adds fades to an opacity or a volume. They come before any keyframes.
func faded(e *element, item Item, fades timeline.Fades, rate mediatime.Rate) *element {
	in, out := item.fadeLengths(fades, rate)
	if in+out == 0 {
		return e
	}
	amount := tag("param", "name", "amount")
	if in > 0 {
		amount.add(tag("fadeIn", "type", "linear", "duration", seconds(in)))
	}
	if out > 0 {
		amount.add(tag("fadeOut", "type", "linear", "duration", seconds(out)))
	}
	e.children = []*element{amount.add(e.child("param", "keyframeAnimation"))}
	return e
}

// adjust gives an item the pose and the fades of the element that plays it, in a place.
func (r fcpxmlReader) adjust(item *laned, e *element, place span) {
	adjustment := revisit(r.reading, e.child("adjust-volume"))
	if item.lane.kind == timeline.Video {
		adjustment = revisit(r.reading, e.child("adjust-blend"))
		if more := r.lost.modifiers(r.pose(e, item.Item), item.Name); len(item.Modifiers)+len(more) <= effect.MaxModifiers {
			item.Modifiers = slices.Concat(item.Modifiers, more)
		}
	}
	fade := func(name string) timeline.Fade {
		return timeline.Fade{Length: max(r.time(adjustment.child("param", name), "duration", 0), 0)}
	}
	if item.Start == place.Start {
		item.PictureFade.In = cmp.Or(fade("fadeIn"), item.PictureFade.In)
	}
	if item.End() == place.End {
		item.PictureFade.Out = cmp.Or(fade("fadeOut"), item.PictureFade.Out)
	}
}

// pose reads what stays the same through a clip, and lists the rest.
func (r fcpxmlReader) pose(e *element, item Item) steadyPose {
	p, frame := unposed, r.frame
	steady := func(adjustment *element) bool {
		r.lost.addIf(revisit(r.reading, adjustment).keyed(), lostEffects, "keyframes")
		return adjustment != nil && adjustment.attribute("enabled") != "0" && !adjustment.keyed()
	}
	if blend := e.child("adjust-blend"); steady(blend) {
		p.opacity = r.number("an opacity", cmp.Or(blend.attribute("amount"), "1"))
		r.lost.addIf(blend.attribute("mode") != "", lostEffects, "blend modes")
	}
	transform, crop := e.child("adjust-transform"), e.child("adjust-crop")
	conform := cmp.Or(e.child("adjust-conform").attribute("type"), "fit")
	size := item.size(image.Point{})
	if own, contains := r.containerSize(e); contains { // its pose is the picture's only if that fills it
		moved := slices.ContainsFunc(item.Modifiers, func(m effect.Modifier) bool { return m.Kind != effect.Opacity })
		if filled := sameShape(size, own) && !moved; filled {
			size = own
		} else {
			size = image.Point{}
		}
	}
	if min(size.X, size.Y, frame.X, frame.Y) <= 0 { // as for a title, or a file that states no size
		r.lost.addIf(transform != nil || crop != nil || conform != "fit", lostEffects, "adjust-transform")
		return p
	}
	switch ratios := raster.PointOf(frame).Div(raster.PointOf(size)); conform {
	case "fill":
		p.scale = ratios.Longer() / ratios.Shorter()
	case "none":
		p.scale = 1 / ratios.Shorter()
	}
	if steady(transform) {
		scale, position := r.pair(transform, "scale", "1 1"), r.pair(transform, "position", "0 0")
		if math.Abs(scale.X-scale.Y) > 1e-3 || r.pair(transform, "anchor", "0 0") != (raster.Point{}) {
			r.lost.Add(lostEffects, "adjust-transform")
		} else {
			p.scale, p.degrees = p.scale*scale.X, -r.number("a rotation", transform.attribute("rotation"))
			p.shift = raster.Point{X: position.X * float64(frame.Y) / float64(frame.X), Y: -position.Y}.Times(0.01)
		}
	}
	if trim := crop.child("trim-rect"); steady(crop) {
		r.lost.addIf(crop.attribute("mode") != "trim", lostEffects, "adjust-crop")
		edge := func(name string) float64 { return r.number("a crop", trim.attribute(name)) / 100 }
		if tall := float64(size.Y) / float64(size.X); crop.attribute("mode") == "trim" {
			p.kept.Min = raster.Point{X: edge("left") * tall, Y: edge("top")}
			p.kept.Max = raster.Point{X: 1 - edge("right")*tall, Y: 1 - edge("bottom")}
		}
	}
	return p
}

func (r fcpxmlReader) pair(e *element, attribute, usual string) raster.Point {
	x, y, _ := strings.Cut(strings.TrimSpace(cmp.Or(e.attribute(attribute), usual)), " ")
	return raster.Point{X: r.number("a "+attribute, x), Y: r.number("a "+attribute, y)}
}

// containerSize is that of the frame in which an element's contents are placed, if it is one that has contents.
func (r fcpxmlReader) containerSize(e *element) (size image.Point, contains bool) {
	if e.name == "mc-clip" {
		e = r.resource(e).child("multicam")
	} else if e.name != "clip" && e.name != "sync-clip" {
		return size, false
	}
	return cmp.Or(r.format(e).Size(), r.frame), true
}

func sameShape(a, b image.Point) bool { return a.X*b.Y == a.Y*b.X }
