package nodes

import (
	"math"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

const radian = 180 / math.Pi

func negligible(number float64) bool { return math.Abs(number) < 1e-6 }

// transformed gives a node the scales, skew and rotation that do what its own and then a map did. Those four can make any map.
func transformed(node model.Node, change vector.Affine) model.Node {
	rotation, skew := node.Value("rotation").Float(), node.Value("skew").Float()
	slant := vector.Affine{XX: 1, XY: math.Tan(skew / radian), YY: 1}
	wanted := slant.Then(turning(rotation)).Then(change)
	newRotation := math.Atan2(wanted.YX, wanted.XX) * radian
	upright := wanted.Then(turning(-newRotation))
	newSkew := math.Atan(upright.XY/upright.YY) * radian

	sense := math.Copysign(1, upright.YY) // under a mirror, keys turn the other way
	turn := math.Remainder(newRotation-sense*rotation, 360)
	node = mapNumber(node, "rotation", func(degrees float64) float64 { return sense*degrees + turn })
	node = mapNumber(node, "skew", func(degrees float64) float64 { return sense*(degrees-skew) + newSkew })
	node = mapNumber(node, "scale", func(scale float64) float64 { return scale * upright.XX })
	return mapNumber(node, "scale_y", func(scale float64) float64 { return scale * upright.YY / upright.XX })
}

func turning(degrees float64) vector.Affine {
	return raster.ScaleRotate(vector.Point{}, vector.Pt(1, 1), degrees)
}

// restoreKeys makes keys on x and y go as far, and the same way, as they did. It warns of the keys that no others can match.
func restoreKeys(e *edit.Edit, node model.Node, was, now placement) (model.Node, bool) {
	m, ok := was.changeTo(now)
	if !ok {
		return node, false
	}
	scales := m.AxisScales()
	keepsAngles := negligible(scales.X-scales.Y) && negligible(m.XX*m.XY+m.YX*m.YY)
	if !keepsAngles && (node.Tracks["rotation"] != nil || node.Tracks["skew"] != nil) {
		e.Warn("%s rests as it did, but a skewed or unevenly scaled parent changes how its keyframes turn it.", node.Label())
	}
	rest := vector.Pt(node.Value("x").Float(), node.Value("y").Float())
	if negligible(m.XY) && negligible(m.YX) {
		node = mapNumber(node, "x", func(x float64) float64 { return rest.X + (x-rest.X)*m.XX })
		return mapNumber(node, "y", func(y float64) float64 { return rest.Y + (y-rest.Y)*m.YY }), true
	}
	xs, ys := keysOrRest(node, "x", "y"), keysOrRest(node, "y", "x")
	if !slices.EqualFunc(xs, ys, func(x, y model.Key) bool { return x.Timing == y.Timing }) {
		e.Warn("%s rests as it did, but its keyframes on x and y differ in time or easing, so their way turns with its parent.", node.Label())
		return node, false
	}
	for i := range xs {
		away := vector.Pt(xs[i].Value.Float(), ys[i].Value.Float()).Sub(rest)
		at := rest.Add(m.Apply(away).Sub(m.Apply(vector.Point{})))
		xs[i].Value = property.Computed(at.X)
		ys[i].Value = property.Computed(at.Y)
	}
	node.Tracks = node.Tracks.With("x", xs).With("y", ys)
	return node, len(xs) > 0
}

// keysOrRest returns a copy of a property's keys. If it has none, that is its resting value at the keys of another.
func keysOrRest(node model.Node, name, other property.Name) []model.Key {
	if keys := node.Tracks[name]; keys != nil {
		return slices.Clone(keys)
	}
	keys := slices.Clone(node.Tracks[other])
	for i := range keys {
		keys[i].Value = node.Value(name)
	}
	return keys
}

// restoreCurves leaves the curves that a node follows where they were, since their points are its parent's.
func restoreCurves(node model.Node, was, now placement) (model.Node, bool) {
	if change, ok := was.changeTo(now); ok {
		return withCurvesMoved(node, change), true
	}
	return node, false
}

func withCurvesMoved(node model.Node, m vector.Affine) model.Node {
	if negligible(vector.Pt(m.X, m.Y).Length() + math.Abs(m.XX-1) + math.Abs(m.XY) + math.Abs(m.YX) + math.Abs(m.YY-1)) {
		return node
	}
	node.Operations = slices.Clone(node.Operations)
	for i, operation := range node.Operations {
		if operation.Path != "" {
			path, _ := vector.Parse(operation.Path) // it was checked when it was stored
			node.Operations[i].Path = path.Transformed(m).String()
		}
	}
	return node
}
