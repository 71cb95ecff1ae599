package fcpxml

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// Final Cut fits a picture to the frame before it scales it. It measures a position upwards and in hundredths of the frame's height,
// a crop in hundredths of the picture's height, and an angle anticlockwise.

// adjustments gives an item's picture its pose and its fades. Its clock says start at its first frame.
func adjustments(item model.Item, start ticks, format mediatime.Format) []*xmltree.Element {
	poses, frame := item.Poses(format), format.Size()
	size := item.PictureSize(frame)
	fit, wide := model.FitScale(size, frame), float64(size.X)/float64(size.Y)
	// set gives an element a value or keyframes, unless it would be the default.
	set := func(e *xmltree.Element, name, fallback string, numbers func(model.Pose) []float64) {
		values := model.PropertyOf(poses, numbers)
		if len(values) == 1 {
			e.With(name, model.When(!values.Is(fallback), values[0]))
			return
		}
		keys := xmltree.New("keyframeAnimation")
		for i, value := range values {
			curve := model.When(name != "position", "linear") // Final Cut ignores a position whose keyframes have one
			keys.Add(xmltree.New("keyframe", "time", formatTime(start+poses[i].At-item.Start), "value", value, "curve", curve))
		}
		e.Add(xmltree.New("param", "name", name).Add(keys))
	}
	trim := xmltree.New("trim-rect")
	transform := xmltree.New("adjust-transform")
	blend := xmltree.New("adjust-blend")
	set(trim, "left", "0", func(p model.Pose) []float64 { return []float64{100 * wide * p.Crop.Min.X} })
	set(trim, "top", "0", func(p model.Pose) []float64 { return []float64{100 * p.Crop.Min.Y} })
	set(trim, "right", "0", func(p model.Pose) []float64 { return []float64{100 * wide * (1 - p.Crop.Max.X)} })
	set(trim, "bottom", "0", func(p model.Pose) []float64 { return []float64{100 * (1 - p.Crop.Max.Y)} })
	percent := 100 / float64(frame.Y)
	set(transform, "position", "0 0", func(p model.Pose) []float64 { return []float64{p.Position.X * percent, -p.Position.Y * percent} })
	set(transform, "scale", "1 1", func(p model.Pose) []float64 { return []float64{p.Scale.X / fit, p.Scale.Y / fit} })
	set(transform, "rotation", "0", func(p model.Pose) []float64 { return []float64{-p.Rotation} })
	set(blend, "amount", "1", func(p model.Pose) []float64 { return []float64{p.Opacity} })
	var crop *xmltree.Element
	if trim.NilIfEmpty() != nil {
		crop = xmltree.New("adjust-crop", "mode", "trim").Add(trim)
	}
	return []*xmltree.Element{crop, transform.NilIfEmpty(), withFades(blend, item, item.PictureFade, format.Rate).NilIfEmpty()}
}

// withFades adds fades to an opacity or a volume. They come before any keyframes.
func withFades(e *xmltree.Element, item model.Item, fades timeline.Fades, rate mediatime.Rate) *xmltree.Element {
	in, out := item.FadeLengths(fades, rate)
	if in+out == 0 {
		return e
	}
	amount := xmltree.New("param", "name", "amount")
	if in > 0 {
		amount.Add(xmltree.New("fadeIn", "type", "linear", "duration", formatTime(in)))
	}
	if out > 0 {
		amount.Add(xmltree.New("fadeOut", "type", "linear", "duration", formatTime(out)))
	}
	e.Children = []*xmltree.Element{amount.Add(e.Child("param", "keyframeAnimation"))}
	return e
}

// applyAdjustments gives an item the pose and the fades of the element that plays it, in a place.
func (r reader) applyAdjustments(item *laneItem, e *xmltree.Element, place span) {
	adjustment := xmltree.Revisit(r.Reader, e.Child("adjust-volume"))
	if item.lane.kind == timeline.Video {
		adjustment = xmltree.Revisit(r.Reader, e.Child("adjust-blend"))
		if more := r.Lost.ModifiersFor(r.pose(e, item.Item), item.Name); len(item.Modifiers)+len(more) <= effect.MaxModifiers {
			item.Modifiers = slices.Concat(item.Modifiers, more)
		}
	}
	fade := func(name string) timeline.Fade {
		return timeline.Fade{Length: max(r.time(adjustment.Child("param", name), "duration", 0), 0)}
	}
	if item.Start == place.Start {
		item.PictureFade.In = cmp.Or(fade("fadeIn"), item.PictureFade.In)
	}
	if item.End() == place.End {
		item.PictureFade.Out = cmp.Or(fade("fadeOut"), item.PictureFade.Out)
	}
}

// pose reads what stays the same through a clip, and lists the rest.
func (r reader) pose(e *xmltree.Element, item model.Item) model.StaticPose {
	p, frame := model.DefaultPose, r.frame
	isStatic := func(adjustment *xmltree.Element) bool {
		r.Lost.AddIf(xmltree.Revisit(r.Reader, adjustment).HasKeyframes(), model.LostEffects, "keyframes")
		return adjustment != nil && adjustment.Attr("enabled") != "0" && !adjustment.HasKeyframes()
	}
	if blend := e.Child("adjust-blend"); isStatic(blend) {
		p.Opacity = r.Number("an opacity", cmp.Or(blend.Attr("amount"), "1"))
		r.Lost.AddIf(blend.Attr("mode") != "", model.LostEffects, "blend modes")
	}
	transform, crop := e.Child("adjust-transform"), e.Child("adjust-crop")
	conform := cmp.Or(e.Child("adjust-conform").Attr("type"), "fit")
	size := item.PictureSize(image.Point{})
	if own, contains := r.containerSize(e); contains { // its pose is the picture's only if that fills it
		moved := slices.ContainsFunc(item.Modifiers, func(m effect.Modifier) bool { return m.Kind != effect.Opacity })
		if filled := sameAspect(size, own) && !moved; filled {
			size = own
		} else {
			size = image.Point{}
		}
	}
	if min(size.X, size.Y, frame.X, frame.Y) <= 0 { // as for a title, or a file that states no size
		r.Lost.AddIf(transform != nil || crop != nil || conform != "fit", model.LostEffects, "adjust-transform")
		return p
	}
	switch ratios := raster.PointOf(frame).Div(raster.PointOf(size)); conform {
	case "fill":
		p.Scale = ratios.MaxSide() / ratios.MinSide()
	case "none":
		p.Scale = 1 / ratios.MinSide()
	}
	if isStatic(transform) {
		scale, position := r.point(transform, "scale", "1 1"), r.point(transform, "position", "0 0")
		if math.Abs(scale.X-scale.Y) > 1e-3 || r.point(transform, "anchor", "0 0") != (raster.Point{}) {
			r.Lost.Add(model.LostEffects, "adjust-transform")
		} else {
			p.Scale, p.Rotation = p.Scale*scale.X, -r.Number("a rotation", transform.Attr("rotation"))
			p.Position = raster.Point{X: position.X * float64(frame.Y) / float64(frame.X), Y: -position.Y}.Times(0.01)
		}
	}
	if trim := crop.Child("trim-rect"); isStatic(crop) {
		r.Lost.AddIf(crop.Attr("mode") != "trim", model.LostEffects, "adjust-crop")
		edge := func(name string) float64 { return r.Number("a crop", trim.Attr(name)) / 100 }
		if tall := float64(size.Y) / float64(size.X); crop.Attr("mode") == "trim" {
			p.Crop.Min = raster.Point{X: edge("left") * tall, Y: edge("top")}
			p.Crop.Max = raster.Point{X: 1 - edge("right")*tall, Y: 1 - edge("bottom")}
		}
	}
	return p
}

func (r reader) point(e *xmltree.Element, attribute, fallback string) raster.Point {
	x, y, _ := strings.Cut(strings.TrimSpace(cmp.Or(e.Attr(attribute), fallback)), " ")
	return raster.Point{X: r.Number("a "+attribute, x), Y: r.Number("a "+attribute, y)}
}

// containerSize is that of the frame in which an element's contents are placed, if it is one that has contents.
func (r reader) containerSize(e *xmltree.Element) (size image.Point, contains bool) {
	if e.Name == "mc-clip" {
		e = r.resource(e).Child("multicam")
	} else if e.Name != "clip" && e.Name != "sync-clip" {
		return size, false
	}
	return cmp.Or(r.format(e).Size(), r.frame), true
}

func sameAspect(a, b image.Point) bool { return a.X*b.Y == a.Y*b.X }
