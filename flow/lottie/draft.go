package lottie

import (
	"cmp"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/vector"
)

// draft is a node whose properties are still signals.
type draft struct {
	kind    property.Kind
	name    string
	place   geometry.Transform
	opacity signal.Number
	// shown is its own span, and busy is when it can draw anything.
	shown, busy signal.Span
	// children go from the back to the front.
	children []*draft

	// path is a path's outline. frame is the box of a solid, an image or a precomposition, and where a text lies.
	path  signal.Signal[*vector.Path]
	frame vector.Rect
	// values and channels are the properties of its kind, and effects those that work on all that it draws.
	values   property.Values
	channels []fit.Channel
	effects  []fit.Channel
	blend    string
	mask     coverage
	// id is set for one that masks another.
	id id.Node
}

func (c *converter) newDraft(kind property.Kind, name string) *draft {
	whole := c.whole()
	return &draft{
		kind:    kind,
		name:    name,
		place:   geometry.Identity,
		opacity: signal.Constant(1.0),
		shown:   whole,
		busy:    whole,
		values:  property.Values{},
	}
}

func (c *converter) group(name string, children ...*draft) *draft {
	d := c.newDraft(property.ContainerKind, name)
	d.children = children
	return d
}

// newPath has neither a fill nor a stroke.
func (c *converter) newPath(name string, path signal.Signal[*vector.Path]) *draft {
	d := c.newDraft(property.PathKind, name)
	d.path = path
	d.values["fill"] = property.Text(property.None)
	return d
}

// placed puts drafts in a group for each of some transforms, the innermost first.
func (c *converter) placed(name string, places []geometry.Transform, children ...*draft) (outermost *draft) {
	for _, place := range places {
		outermost = c.group(name, children...)
		outermost.place = place
		children = []*draft{outermost}
	}
	return outermost
}

func (d *draft) isDecorated() bool { return len(d.effects) > 0 || d.blend != "" || d.mask.id != "" }

func (d *draft) isGroup() bool { return d.kind == property.ContainerKind && d.frame.Empty() }

// simplify merges each group that has one child into that, where this changes nothing that is seen.
func (c *converter) simplify(d *draft) *draft {
	var busy signal.Span
	for i, child := range d.children {
		d.children[i] = c.simplify(child)
		busy = busy.Hull(d.children[i].busy)
	}
	d.busy = d.shown
	if !d.isGroup() {
		return d
	}
	d.busy = d.shown.Within(busy)
	if len(d.children) != 1 {
		return d
	}
	only := d.children[0]
	place, composes := d.place.Around(only.place)
	switch {
	case !composes, only.id != "" && (d.id != "" || d.isDecorated() || !signal.Is(d.opacity, 1)), d.busy.Empty():
		return d
	case !place.IsTranslation() && !only.hasSteadyBox():
		return d
	case d.isDecorated() && (only.isDecorated() || !only.place.IsTranslation() || !signal.Is(only.opacity, 1)):
		return d
	case d.isDecorated():
		only.effects, only.blend, only.mask = d.effects, d.blend, d.mask
	}
	only.name, only.id = cmp.Or(d.name, only.name), cmp.Or(d.id, only.id)
	only.place, only.opacity = place, signal.Product(d.opacity, only.opacity)
	only.shown, only.busy = d.shown.Within(only.shown), d.busy
	return only
}

// hasSteadyBox reports whether an anchor, which is a part of the box, can stay on a point.
func (d *draft) hasSteadyBox() bool {
	if d.kind == property.PathKind {
		return !d.path.Varies() && d.path.At(0).Bounds().Size().MinSide() >= 1
	}
	return d.kind != property.TextKind
}
