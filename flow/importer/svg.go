package importer

import (
	"bytes"
	"context"
	"image/png"
	"math"
	"path/filepath"
	"strconv"

	"caskfilm/flow/imported"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/textfile"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// readSVG works the file's transforms into its geometry, so that each node's lengths are the composition's pixels.
func readSVG(request imported.Request) (*imported.Tree, error) {
	file, err := textfile.Bytes(request.Path, dom.MaxBytes)
	if err != nil {
		return nil, err
	}
	drawing, err := svg.Read(file, svg.Options{Fonts: request.Fonts, Folder: filepath.Dir(request.Path)})
	if err != nil {
		return nil, err
	}
	tree := &imported.Tree{Size: request.Fit(drawing.Size), Media: map[id.Asset]imported.Media{}}
	for _, what := range drawing.Omitted(svg.Undrawn, svg.Linked, svg.Motion, svg.Font, svg.Shade) {
		tree.LeaveOut("%s", what)
	}
	tree.Flaws = drawing.Omitted(svg.Flaw)
	if drawing.Root == nil {
		return tree, nil
	}
	c := svgConverter{drawing: drawing, tree: tree, fonts: request.Fonts}
	root := c.convert(drawing.Root, raster.RectToRect(vector.Rect{Max: drawing.Size}, vector.Rect{Max: tree.Size}))
	for _, part := range root.unwrapped() {
		tree.Nodes = append(tree.Nodes, part.placed(vector.Point{}))
	}
	return tree, c.err
}

// svgConverter makes nodes of a drawing's.
type svgConverter struct {
	drawing *svg.Drawing
	tree    *imported.Tree
	fonts   *typeset.Fonts
	// names counts the ids that have been made up.
	names int
	err   error
}

// convert takes a map from the node's parent's coordinates to pixels.
func (c *svgConverter) convert(n *scene.Node, toPixels vector.Affine) *part {
	m := n.Transform.Then(toPixels)
	var p *part
	switch {
	case n.Shape != nil:
		p = c.shape(n.Shape, m)
	case n.Image != nil:
		picture := c.drawing.Pictures[n.Image.ID]
		p = c.image(id.Asset(n.Image.ID), imported.Media{Name: "image." + picture.Format, Data: picture.File}, n.Image.Rect, m)
	case n.Tiled && (n.Count() > maxTileNodes || n.Segments() > maxTileSegments):
		p = c.asPicture(n, m)
	case n.Text != nil:
		p = c.text(n.Text, m)
	}
	if p == nil {
		p = c.group(n, m)
	}
	if n.Name != "" {
		p.Name = n.Name
	}
	if n.Opacity < 1 {
		p.set("opacity", n.Opacity)
	}
	if !n.Blend.IsNormal() {
		p.Values["blend_mode"] = property.Text(n.Blend)
	}
	return p
}

func (c *svgConverter) group(n *scene.Node, m vector.Affine) *part {
	rest := vector.Identity
	if (n.Blur > 0 || n.Shadow != nil) && !scene.IsSimilarity(m) {
		m, rest = splitScale(m)
	}
	children := make([]*part, len(n.Children))
	for i, child := range n.Children {
		children[i] = c.convert(child, m)
	}
	p := container(children)
	switch {
	case n.Clip != nil:
		c.clip(p, n.Clip.Transformed(m))
	case n.Mask != nil:
		c.mask(p, c.convert(n.Mask.Node, m), *n.Mask)
	case n.Isolated:
	case len(children) > 1 || !children[0].isPlain() || rest != vector.Identity:
	case n.Blur > 0, n.Shadow != nil && n.Children[0].IsOpaque(): // a box casts no shadow under itself
		p = children[0]
	}
	if n.Isolated {
		p.Values["isolate"] = property.Flag(true)
	}
	if n.Blur > 0 {
		c.setWithin(p, "blur", n.Blur*m.Scale())
	}
	if n.Shadow != nil {
		c.shadow(p, n.Shadow, m)
	}
	return c.transformed(p, rest)
}

func (c *svgConverter) shadow(p *part, shadow *display.Shadow, m vector.Affine) {
	offset := m.Apply(shadow.Offset).Sub(m.Apply(vector.Point{}))
	p.Values["shadow_colour"] = property.Text(property.FormatColour(shadow.Colour))
	c.setWithin(p, "shadow_x", offset.X)
	c.setWithin(p, "shadow_y", offset.Y)
	c.setWithin(p, "shadow_blur", 2*shadow.Blur*m.Scale())
}

// clip uses the container's own box where that has the shape, and otherwise a mask.
func (c *svgConverter) clip(p *part, outline scene.Outline) {
	if outline.Form == scene.FreeForm || !isNear(outline.Path.Bounds()) {
		solid := display.Paint{Colour: display.Colour{R: 1, G: 1, B: 1, A: 1}}
		c.mask(p, c.path(scene.Shape{Outline: outline, Fill: solid}), scene.Mask{})
		return
	}
	p.takeForm(outline)
	p.Values["clip"] = property.Flag(true)
}

// mask puts the mask inside the container, so that the two move together.
func (c *svgConverter) mask(p, mask *part, how scene.Mask) {
	mask.ID = id.Node(c.newName())
	if mask.Name == "" {
		mask.Name = "mask"
	}
	p.children = append(p.children, mask)
	p.Values["mask_id"] = property.Text(mask.ID)
	if how.Luma {
		p.Values["mask_mode"] = property.Text(property.Luma)
	}
	if how.Inverted {
		p.Values["mask_inverted"] = property.Flag(true)
	} else if shown := p.box.Intersect(mask.bounds); !shown.Empty() {
		p.setBox(shown)
	}
}

func (c *svgConverter) newName() string {
	c.names++
	return strconv.Itoa(c.names)
}

func (c *svgConverter) image(name id.Asset, media imported.Media, rect vector.Rect, m vector.Affine) *part {
	c.tree.Media[name] = media
	scales := m.AxisScales()
	stretch := vector.Affine{XX: scales.X, YY: scales.Y}
	p := newPart(property.ImageKind)
	p.setBox(stretch.Bounds(rect))
	p.Values["asset_id"], p.Values["fit"] = property.Text(name), property.Text("stretch")
	return c.transformed(p, stretch.Inverse().Then(m))
}

// A pattern becomes at most so many nodes, and segments of paths. Past that, nobody would edit them.
const maxTileNodes, maxTileSegments = 500, 20_000

// asPicture paints a node, at twice its size so that it bears some zoom.
func (c *svgConverter) asPicture(n *scene.Node, m vector.Affine) *part {
	const maxSide = 4096
	bounds := m.Bounds(n.Bounds)
	size := bounds.Size().Times(min(2, maxSide/bounds.Size().MaxSide()))
	pixels := vector.Rect{Max: vector.Pt(math.Ceil(size.X), math.Ceil(size.Y))}
	plain := *n
	plain.Transform, plain.Opacity, plain.Blend = vector.Identity, 1, display.Normal
	var file bytes.Buffer
	painted, err := c.drawing.Paint(context.Background(), &plain, m.Then(raster.RectToRect(bounds, pixels)), pixels.Round().Max)
	if err == nil {
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, painted)
	}
	if err != nil {
		c.err = err
	}
	c.tree.LeaveOut("the shapes of a fine pattern, which is an image instead")
	return c.image(id.Asset(c.newName()), imported.Media{Name: "pattern.png", Data: file.Bytes()}, bounds, vector.Identity)
}

// setWithin keeps a number in its property's range, and says so if that changes it.
func (c *svgConverter) setWithin(p *part, name property.Name, number float64) {
	low, high := p.Kind.Property(name).Range.Bounds()
	if number < low || number > high {
		c.tree.LeaveOut("a %s beyond Flow's range, %v to %v", name, low, high)
	}
	p.set(name, min(max(number, low), high))
}
