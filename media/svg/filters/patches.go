package filters

import (
	"slices"

	"caskfilm/media/css"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg/scene"
	"caskfilm/media/vector"
)

// patch is where a result has some colour.
type patch struct {
	colour display.Colour
	bounds vector.Rect
	// soft is set if it fades out.
	soft bool
}

// patchesOf lists a result's colours. A gradient counts as its average, since it is smooth already, and an image as light and dark.
func patchesOf(in Result) (patches []patch) {
	var visit func(n *scene.Node, m vector.Affine, opacity float64, soft bool)
	visit = func(n *scene.Node, m vector.Affine, opacity float64, soft bool) {
		m, opacity = n.Transform.Then(m), opacity*n.Opacity
		soft = soft || n.Blur > 0 || n.Mask != nil && n.Mask.Node != nil && !n.Mask.Node.IsOpaque()
		add := func(colour display.Colour, bounds vector.Rect) {
			if colour = colour.Faded(opacity); colour.A > 0 {
				patches = append(patches, patch{colour: colour, bounds: m.Bounds(bounds), soft: soft})
			}
		}
		if n.Image != nil {
			add(scene.Black, n.Image.Rect)
			add(scene.White, n.Image.Rect)
		}
		if n.Shape != nil {
			bounds := n.Shape.Path.Bounds()
			add(averageOf(n.Shape.Fill), bounds)
			add(averageOf(n.Shape.Stroke), bounds.Outset(n.Shape.Pen.Width/2))
		}
		for _, child := range n.Children {
			visit(child, m, opacity, soft)
		}
	}
	visit(in.Node(), vector.Identity, 1, false)
	return joined(patches)
}

func averageOf(p display.Paint) display.Colour {
	if p.Gradient == nil {
		return p.Colour
	}
	var average display.Colour
	for i, stop := range p.Gradient.Stops {
		average = css.Mix(average, stop.Colour, 1/float64(i+1))
	}
	return average
}

// joined makes one patch of those of a colour, and keeps only so many colours.
func joined(patches []patch) (kept []patch) {
	const most = 32
	for _, p := range patches {
		i := slices.IndexFunc(kept, func(other patch) bool { return other.colour == p.colour && other.soft == p.soft })
		if i >= 0 {
			kept[i].bounds = raster.BoundingBox(kept[i].bounds.Min, kept[i].bounds.Max, p.bounds.Min, p.bounds.Max)
		} else if len(kept) < most {
			kept = append(kept, p)
		}
	}
	return kept
}
