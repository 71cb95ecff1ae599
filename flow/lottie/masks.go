package lottie

import (
	"fmt"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// coverage is how a node shows through another.
type coverage struct {
	id             id.Node
	luma, inverted bool
}

func (c coverage) assign(values property.Values) {
	if c.id != "" {
		values["mask_id"] = property.Text(c.id)
	}
	if c.luma {
		values["mask_mode"] = property.Text(property.Luma)
	}
	if c.inverted {
		values["mask_inverted"] = property.Flag(true)
	}
}

// label gives a draft the id by which others can use it as a mask.
func (c *converter) label(d *draft) id.Node {
	c.masks++
	d.id = id.Node(fmt.Sprintf("mask %d", c.masks))
	return d.id
}

// area is where a draft is white, or else where it is not.
type area struct {
	*draft
	// luma is set once the draft has black in it.
	luma, inverted bool
}

func (a area) complement() area {
	a.inverted = !a.inverted
	return a
}

// masked returns a group that shows only where a layer's masks let it.
func (s scope) masked(content *draft, masks []lottie.Mask) *draft {
	var whole area
	for _, mask := range masks {
		if mask.Mode == lottie.NoMask || !s.count(1) {
			continue
		}
		switch next := s.maskArea(mask); {
		case whole.draft == nil && mask.Mode == lottie.SubtractMask:
			whole = next.complement()
		case whole.draft == nil:
			whole = next
		case mask.Mode == lottie.SubtractMask:
			whole = s.intersection(whole, next.complement())
		case mask.Mode == lottie.IntersectMask || mask.Mode == lottie.DarkenMask:
			whole = s.intersection(whole, next)
		case mask.Mode == lottie.DifferenceMask:
			differing := s.group("", next.draft)
			differing.blend = "difference"
			whole = area{draft: s.joined(whole.draft, differing), luma: true, inverted: whole.inverted != next.inverted}
		default:
			whole = s.intersection(whole.complement(), next.complement()).complement()
		}
	}
	if whole.draft == nil {
		return content
	}
	return s.through(content, whole)
}

// through puts a mask inside what it masks, so that it moves with that.
func (s scope) through(content *draft, mask area) *draft {
	if !content.isGroup() || content.isDecorated() || !signal.Is(content.opacity, 1) {
		content = s.group("", content)
	}
	content.mask = coverage{id: s.label(mask.draft), luma: mask.luma, inverted: mask.inverted}
	content.children = append(content.children, mask.draft)
	return content
}

func (s scope) intersection(a, b area) area {
	switch {
	case !a.inverted:
		return area{draft: s.through(a.draft, b), luma: a.luma}
	case !b.inverted:
		return area{draft: s.through(b.draft, a), luma: b.luma}
	}
	return area{draft: s.joined(a.draft, b.draft), luma: a.luma || b.luma, inverted: true}
}

// joined draws one over the other, in the first if that is a plain group already.
func (s scope) joined(under, over *draft) *draft {
	if !under.isGroup() || under.isDecorated() || !signal.Is(under.opacity, 1) {
		under = s.group("Masks", under)
	}
	under.children = append(under.children, over)
	return under
}

func (s scope) maskArea(mask lottie.Mask) area {
	outline := geometry.PathOf(s.bezier(mask.Path, bool(mask.Closed)))
	if mask.Inverted { // as in lottie-web, only within a frame of the file's size at the layer's origin
		frame := vector.Rectangle(vector.Rect{Max: s.tree.Size}, [4]float64{})
		outline = signal.Map(outline, func(path *vector.Path) *vector.Path { return vector.Concat(frame, path) })
	}
	edged := func(d *draft, reach signal.Number) *draft {
		d.values["stroke"], d.values["stroke_join"] = property.Text("#ffffff"), property.Text(vector.RoundJoin)
		d.channels = append(d.channels, fit.NumberChannel("stroke_width", signal.Times(reach, 2), s.pixel))
		return d
	}
	made := area{draft: s.newPath(string(mask.Name), outline)}
	made.values["fill"] = property.Text("#ffffff")
	if mask.Inverted {
		made.values["fill_rule"] = property.Text(vector.EvenOdd)
	}
	if expansion := s.number(mask.Expansion, 0); !signal.Is(expansion, 0) {
		edged(made.draft, expansion)
		if expansion.Varies() || expansion.At(0) < 0 {
			made.draft = s.through(made.draft, area{draft: edged(s.newPath("", outline), signal.Times(expansion, -1)), inverted: true})
		}
	}
	if feather := s.number(mask.Feather, 0); !signal.Is(feather, 0) {
		made.draft = s.group("", made.draft)
		made.effects = []fit.Channel{fit.NumberChannel("blur", signal.Times(feather, sigmaPerBlurriness), s.pixel)}
	}
	if opacity := s.fraction(mask.Opacity, 1); !signal.Is(opacity, 1) {
		made.draft = s.group("", made.draft)
		made.opacity = opacity
	}
	return made
}
