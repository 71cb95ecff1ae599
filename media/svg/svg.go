// Package svg reads a drawing into a tree with no styles, references or units left in it, and paints that.
//
//	bytes ─▶ elements ─ cascade ─▶ declarations ─ build ─▶ nodes ─ tidy ─▶ Drawing ─ Paint ─▶ pixels
//
// Patterns, markers and filters become plain nodes, masks and blurs. What cannot is listed in [Drawing.Omissions].
// A drawing reaches nothing but the images in the folder that it is given.
package svg

import (
	"cmp"
	"fmt"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// Limits on a drawing.
const (
	// MaxBytes is for the file once it is unpacked, and again for what its entities add and for its images.
	MaxBytes = 64 << 20
	// MaxDepth counts elements inside one another, through references too.
	MaxDepth = 200
	// MaxElements counts each again for every use, marker, tile and filter that repeats it. A long one counts as several.
	MaxElements = 1_000_000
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
	Root      *Node
	Pictures  map[display.ImageID]*Picture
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

// Read reads a file, which may be gzipped.
func Read(file []byte, options Options) (*Drawing, error) {
	whole := &reading{Options: options, families: map[string]string{}, drawing: &Drawing{Pictures: map[display.ImageID]*Picture{}}}
	root, size, err := whole.read(file)
	if err != nil {
		return nil, err
	}
	whole.drawing.Size, whole.drawing.Root = size, tidy(root)
	return whole.drawing, nil
}

// reading is what a file shares with the drawings that are embedded in it.
type reading struct {
	Options
	drawing *Drawing
	// spent counts towards MaxElements, and imageBytes towards MaxBytes.
	spent, depth, imageBytes int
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
	*document
}

func (g *reading) read(file []byte) (*Node, vector.Point, error) {
	document := &document{byID: map[string]*element{}}
	err := document.load(file)
	if g.depth > 0 { // it is an image in another
		g.imageBytes += document.growth
	}
	if err != nil {
		return nil, vector.Point{}, err
	}
	r := reader{reading: g, document: document}
	g.spend(len(document.all))
	r.cascade()
	root, size := r.outermost()
	if g.err == nil && !(size.MinSide() > 0) {
		return nil, size, fault.New(fault.BadMedia, "it has no size; give its <svg> a viewBox, or a width and a height")
	}
	return root, size, g.err
}

// outermost takes its size from what it has of a width, a height and a viewBox, and otherwise from its content.
func (r reader) outermost() (*Node, vector.Point) {
	e := r.root
	view, hasView := parseViewBox(e.attributes["viewBox"])
	s := r.styleOf(e)
	size := vector.Pt(s.absolute(e.attributes["width"]), s.absolute(e.attributes["height"]))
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
		if drawn := tidy(content); drawn != nil {
			ink := drawn.Transform.Bounds(drawn.Bounds)
			size = vector.Pt(cmp.Or(size.X, ink.Max.X), cmp.Or(size.Y, ink.Max.Y))
		}
	}
	frame := vector.Rect{Max: size}
	content = r.withEffects(group(rectangle(frame, s.background), content), s)
	content.Isolated = true
	if !s.hidden {
		content.Transform = raster.Translation(frame.Centre().Times(-1)).Then(s.transform).Then(raster.Translation(frame.Centre()))
		return content, size
	}
	return nil, size
}

// spend counts work against the limit, and reports whether it may go on.
func (g *reading) spend(elements int) bool {
	if g.spent += elements; g.spent > MaxElements && g.err == nil {
		g.err = fault.New(fault.OutOfRange, "with all that it repeats, it has more than %d elements, which is the limit", MaxElements)
	}
	return g.err == nil
}

// enter begins an element, unless that is inside itself or past a limit. If it does, leave must follow.
func (g *reading) enter(e *element) bool {
	if e.entered {
		g.omit(Flaw, "%s refers to itself", e)
		return false
	}
	if g.depth >= MaxDepth && g.err == nil {
		g.err = errTooDeep
	}
	if !g.spend(e.cost()) {
		return false
	}
	e.entered = true
	g.depth++
	return true
}

func (g *reading) leave(e *element) {
	e.entered = false
	g.depth--
}

var errTooDeep = fault.New(fault.OutOfRange, "its elements are nested more than %d deep, which is the limit", MaxDepth)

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
