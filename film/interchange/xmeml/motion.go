package xmeml

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// Premiere lays a video down as it is stored, pixel for pixel, whatever the frame's size and the file's rotation flag.
// It measures a position in fractions of that stored picture, and an angle clockwise.

// UndoFlagRotation takes back a rotation that only did for Premiere what the file's flag does here. Its XML does not state the flag.
func UndoFlagRotation(item *model.Item, frame image.Point, lost *model.Omissions) (undone bool) {
	if item.PremierePose == nil || item.FoundVideo() == nil {
		return false
	}
	p, picture := *item.PremierePose, item.FoundVideo().Picture
	rotation, _ := picture.Orientation.Rotation()
	p.Rotation = math.Remainder(p.Rotation-float64(rotation), 360)
	if rotation == 0 || math.Abs(p.Rotation) >= 45 {
		return false
	}
	p.Scale = snapScale(p.Scale * model.FitScale(item.PictureSize(frame), frame) / model.FitScale(image.Pt(picture.DisplaySize()), frame))
	p.Crop = rotateCrop(p.Crop, rotation)
	item.Modifiers = lost.ModifiersFor(p, item.Name)
	return true
}

// UndoFlagRotationLater is UndoFlagRotation for a clip whose file was offline at the import, when it was said to be of a size.
// It returns the clip's modifiers, with whatever has been set or added since as it is.
func UndoFlagRotationLater(clip timeline.Placed, stated image.Point, found library.Media, format mediatime.Format) effect.Stack {
	item, frame := model.Item{Media: &model.Media{Width: stated.X, Height: stated.Y, Found: &found}}, format.Size()
	item.Length, item.Modifiers = clip.Length, clip.StatedPose
	pose := item.Poses(format)[0]
	item.PremierePose = &model.StaticPose{
		Position: pose.Position.Div(raster.PointOf(frame)),
		Scale:    pose.Scale.Y / model.FitScale(stated, frame),
		Rotation: pose.Rotation,
		Crop:     pose.Crop,
		Opacity:  pose.Opacity,
	}
	if !UndoFlagRotation(&item, frame, new(model.Omissions)) {
		return clip.Modifiers
	}
	stack := slices.Clone(clip.Modifiers)
	for _, was := range clip.StatedPose {
		sameKind := func(m effect.Modifier) bool { return m.Kind == was.Kind && m.Preset == "" }
		at := slices.IndexFunc(stack, sameKind)
		if at < 0 {
			continue
		}
		var upright effect.Values
		if i := slices.IndexFunc(item.Modifiers, sameKind); i >= 0 {
			upright = item.Modifiers[i].Params
		}
		stack[at].Params = mergeParams(was.Params, upright, stack[at].Params)
		if len(stack[at].Params)+len(stack[at].Keys) == 0 {
			stack = slices.Delete(stack, at, at+1)
		}
	}
	return stack
}

// mergeParams returns the corrected values, but for those that have been edited.
func mergeParams(original, corrected, edited effect.Values) effect.Values {
	merged := effect.Values{}
	maps.Copy(merged, corrected)
	for name := range original {
		if _, kept := edited[name]; !kept {
			delete(merged, name)
		}
	}
	for name, value := range edited {
		if was, stated := original[name]; !stated || was != value {
			merged[name] = value
		}
	}
	return merged
}

const (
	// premiere marks a parameter that is in those terms. Resolve writes the same ones in its own.
	premiere = "PremierePro"
	// rotationAttribute keeps a file's rotation flag, so that caskfilm can tell it from a clip's own rotation.
	rotationAttribute = "caskfilmRotation"
)

// storedSize gives a picture's size before it is turned upright from that after, or the other way about.
func storedSize(upright image.Point, rotation int) image.Point {
	if rotation%180 != 0 {
		return image.Pt(upright.Y, upright.X)
	}
	return upright
}

// rotateCrop returns where some fractions of a picture lie once that has been turned clockwise.
func rotateCrop(part raster.Rect, degrees int) raster.Rect {
	return raster.ScaleRotate(raster.Unit.Centre(), raster.Point{X: 1, Y: 1}, float64(degrees)).Bounds(part)
}

// motionFilters returns the filters that give an item's picture its pose. Its in is the frame that the keys count from.
func (w writer) motionFilters(item model.Item, in ticks, format mediatime.Format) []*xmltree.Element {
	poses, media := item.Poses(format), cmp.Or(item.Media, &model.Media{})
	size := raster.PointOf(storedSize(item.PictureSize(format.Size()), media.Rotation))
	uneven := func(p model.KeyPose) bool { return math.Abs(p.Scale.X-p.Scale.Y) > p.Scale.Y/100 }
	w.lost.AddIf(media.Mirrored || slices.ContainsFunc(poses, uneven), "flips and stretches", string(item.ID))
	type setting struct {
		id, fallback string
		numbers      func(model.Pose) []float64
	}
	filter := func(name, id string, settings ...setting) *xmltree.Element {
		effect, allDefault := effectElement(name, id, "motion", "motion", timeline.Video), true
		for _, s := range settings {
			values := model.PropertyOf(poses, s.numbers)
			parameter := xmltree.New("parameter", "authoringApp", premiere).AddLeaf("parameterid", s.id).AddLeaf("name", s.id)
			parameter.Add(valueElement(values[0]))
			for i := 0; i < len(values) && len(values) > 1; i++ {
				frame := format.Rate.Count(in + poses[i].At - item.SpanWithHandles().Start)
				parameter.Add(xmltree.New("keyframe").AddLeaf("when", frame).Add(valueElement(values[i])))
			}
			effect.Add(parameter)
			allDefault = allDefault && values.Is(s.fallback)
		}
		if allDefault {
			return nil
		}
		return xmltree.New("filter").Add(effect)
	}
	kept := func(p model.Pose) raster.Rect { return rotateCrop(p.Crop, -media.Rotation) }
	return []*xmltree.Element{
		filter("Basic Motion", "basic",
			setting{"scale", "100", func(p model.Pose) []float64 { return []float64{100 * min(math.Abs(p.Scale.X), p.Scale.Y)} }},
			setting{"rotation", "0", func(p model.Pose) []float64 { return []float64{p.Rotation + signedAngle(media.Rotation)} }},
			setting{"center", "0 0", func(p model.Pose) []float64 { return []float64{p.Position.X / size.X, p.Position.Y / size.Y} }}),
		filter("Crop", "crop",
			setting{"left", "0", func(p model.Pose) []float64 { return []float64{100 * kept(p).Min.X} }},
			setting{"right", "0", func(p model.Pose) []float64 { return []float64{100 - 100*kept(p).Max.X} }},
			setting{"top", "0", func(p model.Pose) []float64 { return []float64{100 * kept(p).Min.Y} }},
			setting{"bottom", "0", func(p model.Pose) []float64 { return []float64{100 - 100*kept(p).Max.Y} }}),
		filter("Opacity", "opacity", setting{"opacity", "100", func(p model.Pose) []float64 { return []float64{100 * p.Opacity} }}),
	}
}

// signedAngle gives three quarters of a turn as a quarter back.
func signedAngle(degrees int) float64 { return float64((degrees+90)%360 - 90) }

// readPose reads an effect into the pose of an item in a frame, and reports whether it could.
func (r reader) readPose(p *model.StaticPose, effect *xmltree.Element, item model.Item, frame image.Point) bool {
	number := func(name string, fallback float64, path ...string) float64 {
		if text := findParameter(effect, name).Value(append([]string{"value"}, path...)...); text != "" {
			return r.Number("<"+name+">", text)
		}
		return fallback
	}
	point := func(name string) raster.Point {
		return raster.Point{X: number(name, 0, "horiz"), Y: number(name, 0, "vert")}
	}
	size, rotation := item.PictureSize(image.Point{}), cmp.Or(item.Media, &model.Media{}).Rotation
	switch id := effect.Value("effectid"); {
	case effect.HasKeyframes():
		return false
	case id == "opacity":
		p.Opacity = number("opacity", 100) / 100
	case id == "crop":
		p.Crop.Min = raster.Point{X: number("left", 0), Y: number("top", 0)}.Times(0.01)
		p.Crop.Max = raster.Point{X: 100 - number("right", 0), Y: 100 - number("bottom", 0)}.Times(0.01)
		p.Crop = rotateCrop(p.Crop, rotation)
	case id != "basic" || point("centerOffset") != raster.Point{}:
		return false
	case findParameter(effect, "scale").Attr("authoringApp") != premiere || min(size.X, size.Y, frame.X, frame.Y) <= 0:
		return number("scale", 100) == 100 && number("rotation", 0) == 0 && point("center") == raster.Point{}
	default:
		p.Scale, p.Rotation = snapScale(number("scale", 100)/100/model.FitScale(size, frame)), number("rotation", 0)-signedAngle(rotation)
		p.Position = point("center").Mul(raster.PointOf(storedSize(size, rotation))).Div(raster.PointOf(frame))
	}
	return true
}

// snapScale restores the scale that fits a picture, which Premiere rounds.
func snapScale(scale float64) float64 {
	if math.Abs(scale-1) < 0.001 {
		return 1
	}
	return scale
}
