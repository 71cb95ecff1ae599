package lottie

import (
	"slices"

	"caskfilm/flow/imported"
	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// emit returns a draft's node. Its parent's box begins at some corner of the coordinates that the file has there.
func (c *converter) emit(d *draft, parentCorner vector.Point, parentShown signal.Span) *imported.Node {
	node := &imported.Node{Node: model.Node{ID: d.id, Kind: d.kind, Name: d.name, Values: d.values}}
	if c.err != nil {
		return node
	}
	if d.shown.From > parentShown.From+signal.LeastStep {
		node.Start = c.ticks(d.shown.From)
	}
	if d.shown.To < parentShown.To-signal.LeastStep {
		node.End = c.ticks(d.shown.To)
	}
	box, corner := c.boxOf(d), vector.Point{}
	channels := slices.Concat(d.channels, d.effects, []fit.Channel{fit.NumberChannel("opacity", d.opacity, leastOpacity)})
	switch d.kind {
	case property.PathKind:
		channels = append(channels, c.pathChannel(d.path))
	case property.TextKind:
		corner = box.Min
	default:
		corner = box.Min
		node.Values["width"], node.Values["height"] = property.Computed(box.Size().X), property.Computed(box.Size().Y)
	}
	for _, ch := range append(channels, c.transformChannels(d.place, box, corner, parentCorner)...) {
		set(&node.Node, ch.Name, c.keys(ch, d.busy))
	}
	joinScales(&node.Node)
	if d.blend != "" {
		node.Values["blend_mode"] = property.Text(d.blend)
	}
	d.mask.assign(node.Values)
	for _, child := range d.children {
		node.Nodes = append(node.Nodes, c.emit(child, corner, d.shown.Within(parentShown)))
	}
	return node
}

// set leaves out a default. What other defaults and the layout go by has a resting value as well as its keys.
func set(node *model.Node, name property.Name, keys []model.Key) {
	p, first := node.Kind.Property(name), keys[0].Value
	if len(keys) > 1 {
		node.Tracks = node.Tracks.With(name, keys)
	}
	if len(keys) == 1 && first != p.Default || !first.IsNumber() || len(keys) > 1 && (name == "x" || name == "y") {
		node.Values[name] = first
	}
}

// joinScales uses scale where both axes are alike.
func joinScales(node *model.Node) {
	value, keys := node.Values["scale_x"], node.Tracks["scale_x"]
	if value == node.Values["scale_y"] && slices.Equal(keys, node.Tracks["scale_y"]) {
		node.Values = node.Values.With(property.Values{"scale": value, "scale_x": {}, "scale_y": {}})
		node.Tracks = node.Tracks.With("scale", keys).With("scale_x", nil).With("scale_y", nil)
	}
}

// boxOf returns a draft's box in the file's coordinates. A group's holds its children as they are in the middle of their time,
// so that it can be picked and given presets; its size is fixed, so that nothing moves when they are edited.
func (c *converter) boxOf(d *draft) vector.Rect {
	if d.kind == property.PathKind {
		path, _ := vector.Parse(c.writePath(fit.PathSample(d.path.At(d.busy.Middle()))).String()) // as Flow will have it, rounded
		return path.Bounds()
	}
	if !d.frame.Empty() || d.kind == property.TextKind {
		return d.frame
	}
	var corners []vector.Point
	for _, child := range d.children {
		if child.id == "" {
			box := child.place.Matrix(child.busy.Middle()).Bounds(c.boxOf(child))
			corners = append(corners, box.Min, box.Max)
		}
	}
	const reach = 20_000
	d.frame = raster.Unit
	if len(corners) > 0 {
		box := raster.BoundingBox(corners...)
		box.Min = vector.Pt(signal.Clamp(box.Min.X, -reach, reach), signal.Clamp(box.Min.Y, -reach, reach))
		box.Max = vector.Pt(signal.Clamp(box.Max.X, box.Min.X+1, reach+1), signal.Clamp(box.Max.Y, box.Min.Y+1, reach+1))
		d.frame = raster.RectOf(box.RoundOut())
	}
	return d.frame
}

// transformChannels places a node whose own coordinates begin at some corner of the file's.
func (c *converter) transformChannels(place geometry.Transform, box vector.Rect, corner, parentCorner vector.Point) []fit.Channel {
	offset := place.Offset().Plus(signal.Fixed(corner.Sub(parentCorner)))
	channels := []fit.Channel{fit.NumberChannel("x", offset.X, c.pixel), fit.NumberChannel("y", offset.Y, c.pixel)}
	if place.IsTranslation() {
		return channels
	}
	anchor, size := place.Anchor.Minus(signal.Fixed(box.Min)), box.Size()
	return append(channels,
		fit.NumberChannel("anchor_x", signal.Times(anchor.X, 1/size.X), c.pixel/size.X/10),
		fit.NumberChannel("anchor_y", signal.Times(anchor.Y, 1/size.Y), c.pixel/size.Y/10),
		fit.NumberChannel("scale_x", place.Scale.X, leastFactor),
		fit.NumberChannel("scale_y", place.Scale.Y, leastFactor),
		fit.NumberChannel("rotation", place.Rotation, leastAngle),
		fit.NumberChannel("skew", place.Skew, leastAngle),
	)
}
