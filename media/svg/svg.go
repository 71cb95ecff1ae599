// Package svg reads a drawing into a tree with no styles, references or units left in it, and paints that.
//
//	bytes ─▶ elements ─ cascade ─▶ declarations ─ build ─▶ nodes ─ tidy ─▶ Drawing ─ Paint ─▶ pixels
//
// Package dom has the elements, syntax reads their values, scene has the nodes, and filters builds effects of those.
// Patterns, markers and filters become plain nodes, masks and blurs. What cannot is listed in [Drawing.Omissions].
// A drawing reaches nothing but the images in the folder that it is given.
package svg

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// Options are what a drawing may use.
type Options struct {
	Fonts *typeset.Fonts
	// Folder is where its linked images are. Without one they are left out.
	Folder string
}

// Drawing is a file's content, in a frame whose top left corner is the origin.
type Drawing struct {
	Size vector.Point
	// Unsized is set if the file gives no size, which is then that of its content.
	Unsized bool
	// Root is nil if nothing is drawn.
	Root      *scene.Node
	Pictures  map[display.ImageID]*scene.Picture
	Omissions []Omission
}

// Omission is something in the file that is not in the drawing.
type Omission struct {
	Kind OmissionKind
	What string
}

// OmissionKind says what an omission costs.
type OmissionKind int

const (
	// Undrawn changes the picture.
	Undrawn OmissionKind = iota
	// Linked changes the picture too, but is in another file, so no other program would draw it either.
	Linked
	// Font has had another put in its place.
	Font
	// Shade changes only how bright it is where a filter mixes colours.
	Shade
	// Motion leaves the picture as it is at rest.
	Motion
	// Flaw is an error in the file, which a browser passes over in the same way.
	Flaw
)

// Omitted lists the omissions of some kinds.
func (d *Drawing) Omitted(kinds ...OmissionKind) (list []string) {
	for _, omission := range d.Omissions {
		if slices.Contains(kinds, omission.Kind) {
			list = append(list, omission.What)
		}
	}
	return list
}

// Paint draws one of the drawing's nodes, which may be nil, under a map from its parent's coordinates to pixels.
func (d *Drawing) Paint(ctx context.Context, n *scene.Node, m vector.Affine, size image.Point) (*image.NRGBA, error) {
	return scene.Paint(ctx, scene.Transformed(m, n), d.Pictures, size)
}

// Read reads a file, which may be gzipped.
func Read(file []byte, options Options) (*Drawing, error) {
	whole := &reading{
		Options:  options,
		drawing:  &Drawing{Pictures: map[display.ImageID]*scene.Picture{}},
		entered:  map[*dom.Element]bool{},
		families: map[string]string{},
	}
	root, size, err := whole.read(file)
	if err != nil {
		return nil, err
	}
	whole.drawing.Size, whole.drawing.Root = size, scene.Tidy(root)
	return whole.drawing, nil
}

// reading is what a file shares with the drawings that are embedded in it.
type reading struct {
	Options
	drawing *Drawing
	// spent counts towards MaxElements, and imageBytes towards MaxBytes.
	spent, depth, imageBytes int
	// entered has the elements that are being built.
	entered map[*dom.Element]bool
	// pixels counts towards MaxPixels.
	pixels float64
	// families has the font that each font-family comes to.
	families map[string]string
	// err is set once a limit is passed. Nothing more is built then.
	err error
}

// reader builds the nodes of one document.
type reader struct {
	*reading
	*dom.Document
	// These are worked out once. A style is the one that an element has where it stands in the document.
	styles   map[*dom.Element]*style
	outlines map[*dom.Element]*scene.Outline
	images   map[*dom.Element]*source
}

func (g *reading) read(file []byte) (*scene.Node, vector.Point, error) {
	document := &dom.Document{}
	err := document.Load(file)
	if g.depth > 0 { // it is an image in another
		g.imageBytes += document.Growth
	}
	if err != nil {
		return nil, vector.Point{}, err
	}
	r := reader{
		reading:  g,
		Document: document,
		styles:   map[*dom.Element]*style{},
		outlines: map[*dom.Element]*scene.Outline{},
		images:   map[*dom.Element]*source{},
	}
	g.spend(len(document.All))
	r.cascade()
	root, size := r.outermost()
	if g.err == nil && !(size.MinSide() > 0) {
		return nil, size, fault.New(fault.BadMedia, "it has no size; give its <svg> a viewBox, or a width and a height")
	}
	return root, size, g.err
}

// outermost takes its size from what it has of a width, a height and a viewBox, and otherwise from its content.
func (r reader) outermost() (*scene.Node, vector.Point) {
	e := r.Root
	view, hasView := syntax.ParseViewBox(e.Attributes["viewBox"])
	s := r.styleOf(e)
	size := vector.Pt(s.absolute(e.Attributes["width"]), s.absolute(e.Attributes["height"]))
	switch {
	case !hasView || size.MinSide() > 0:
	case size.X > 0:
		size.Y = size.X * view.Size().Y / view.Size().X
	case size.Y > 0:
		size.X = size.Y * view.Size().X / view.Size().Y
	default:
		size = view.Size()
	}
	const usualWidth, usualHeight = 300, 150
	port := vector.Rect{Max: vector.Pt(cmp.Or(size.X, usualWidth), cmp.Or(size.Y, usualHeight))}
	inside := *s
	inside.overflows = true // whoever shows the drawing clips it
	content := r.viewport(e, &inside, port)
	if !hasView && size.MinSide() == 0 {
		r.drawing.Unsized = r.drawing.Unsized || r.depth == 0
		if drawn := scene.Tidy(content); drawn != nil {
			ink := drawn.Transform.Bounds(drawn.Bounds)
			size = vector.Pt(cmp.Or(size.X, ink.Max.X), cmp.Or(size.Y, ink.Max.Y))
		}
	}
	frame := vector.Rect{Max: size}
	content = r.withEffects(scene.Group(scene.FilledRectangle(frame, s.background), content), s)
	content.Isolated = true
	if !s.hidden {
		content.Transform = raster.Translation(frame.Centre().Times(-1)).Then(s.transform).Then(raster.Translation(frame.Centre()))
		return content, size
	}
	return nil, size
}

// spend counts work against the limit, and reports whether it may go on.
func (g *reading) spend(elements int) bool {
	if g.spent += elements; g.spent > dom.MaxElements && g.err == nil {
		g.err = fault.New(fault.OutOfRange, "with all that it repeats, it has more than %d elements, which is the limit", dom.MaxElements)
	}
	return g.err == nil
}

// enter begins an element, unless that is inside itself or past a limit. If it does, leave must follow.
func (g *reading) enter(e *dom.Element) bool {
	if g.entered[e] {
		g.omit(Flaw, "%s refers to itself", e)
		return false
	}
	if g.depth >= dom.MaxDepth && g.err == nil {
		g.err = dom.ErrTooDeep
	}
	if !g.spend(e.Cost()) {
		return false
	}
	g.entered[e] = true
	g.depth++
	return true
}

func (g *reading) leave(e *dom.Element) {
	delete(g.entered, e)
	g.depth--
}

// omit keeps the same words once, and only so many of each kind.
func (g *reading) omit(kind OmissionKind, format string, args ...any) {
	const maxOmissions = 100
	omission, listed := Omission{Kind: kind, What: fmt.Sprintf(format, args...)}, g.drawing.Omissions
	if len(listed) >= maxOmissions && slices.ContainsFunc(listed, func(o Omission) bool { return o.Kind == kind }) {
		return
	}
	if !slices.Contains(listed, omission) {
		g.drawing.Omissions = append(listed, omission)
	}
}
