package svg

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"caskfilm/media/raster"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// unseen are the elements that draw nothing where they stand.
var unseen = []string{
	"", dom.Foreign, "defs", "title", "desc", "style", "script", "symbol", "view", "cursor", "color-profile", "font", "font-face",
	"linearGradient", "radialGradient", "pattern", "clipPath", "mask", "filter", "marker", "stop",
	"animate", "animateTransform", "animateMotion", "animateColor", "set",
}

// build returns an element's node, or nil.
func (r reader) build(e *dom.Element, parent *style) *scene.Node {
	if slices.Contains(unseen, e.Name) || !isWanted(e) {
		return nil
	}
	return r.draw(e, parent, r.content)
}

// draw gives some content of an element its style, effects, name and transform.
func (r reader) draw(e *dom.Element, parent *style, content func(*dom.Element, *style) *scene.Node) *scene.Node {
	if !r.enter(e) {
		return nil
	}
	defer r.leave(e)
	s := r.styleIn(e, parent)
	if s.hidden {
		return nil
	}
	n := content(e, s)
	if n == nil {
		return nil
	}
	n = r.withEffects(n, s)
	n.Name, n.Transform = nameOf(e), s.transformAbout(n.Box)
	if e.Name == "use" {
		n.Transform = raster.Translation(s.point(e.Attributes, "x", "y")).Then(n.Transform)
	}
	return n
}

func (r reader) content(e *dom.Element, s *style) *scene.Node {
	switch e.Name {
	case "g", "a":
		return r.children(e, s)
	case "svg":
		return r.viewport(e, s, portOf(s, e.Attributes, e.Attributes))
	case "switch":
		return r.firstWanted(e, s)
	case "use":
		return r.use(e, s)
	case "text":
		return r.text(e, s)
	case "image":
		return r.image(e, s)
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		return r.shape(e, s)
	case "flowRoot":
		r.omit(Undrawn, "Inkscape's flowed text; convert it to text or to paths")
	default:
		r.omit(Undrawn, "<%.40s>", e.Name)
	}
	return nil
}

func (r reader) children(e *dom.Element, s *style) *scene.Node {
	if !r.spend(len(e.Children) / 16) {
		return nil
	}
	children := make([]*scene.Node, len(e.Children))
	for i, child := range e.Children {
		children[i] = r.build(child, s)
	}
	return scene.Group(children...)
}

// isWanted takes the reader to know English, and no extensions.
func isWanted(e *dom.Element) bool {
	languages, hasLanguages := e.Attributes["systemLanguage"]
	_, needsExtensions := e.Attributes["requiredExtensions"]
	isEnglish := func(language string) bool { return language == "en" || strings.HasPrefix(language, "en-") }
	return !needsExtensions && (!hasLanguages || slices.ContainsFunc(syntax.SplitList(languages, ","), isEnglish))
}

// firstWanted passes over HTML where there is something to show in its place.
func (r reader) firstWanted(e *dom.Element, s *style) *scene.Node {
	var chosen *dom.Element
	for _, child := range e.Children {
		if (chosen == nil || chosen.Name == "foreignObject") && r.spend(1) && isWanted(child) && !slices.Contains(unseen, child.Name) {
			chosen = child
		}
	}
	if chosen == nil {
		return nil
	}
	return scene.Group(r.build(chosen, s))
}

// find returns the element at an address in the same file.
func (r reader) find(address string) *dom.Element {
	id, isLocal := strings.CutPrefix(address, "#")
	if !isLocal && address != "" {
		r.omit(Linked, "%.60q, which is in another file", address)
		return nil
	}
	if unescaped, err := url.PathUnescape(id); err == nil && r.ByID[id] == nil {
		id = unescaped
	}
	return r.ByID[id]
}

// findNamed returns the element that a url() names, if it is of a kind.
func (r reader) findNamed(value, name string) *dom.Element {
	address, _, ok := syntax.CutURL(value)
	if !ok {
		return nil
	}
	if e := r.find(address); e != nil && e.Name == name {
		return e
	}
	return nil
}

func (r reader) use(e *dom.Element, s *style) *scene.Node {
	target := r.find(e.Attributes["href"])
	if target == nil {
		return nil
	}
	inside := *s
	inside.context = s
	if target.Name != "symbol" && target.Name != "svg" {
		return scene.Group(r.build(target, &inside))
	}
	return scene.Group(r.draw(target, &inside, func(target *dom.Element, s *style) *scene.Node {
		return r.viewport(target, s, portOf(s, target.Attributes, e.Attributes))
	}))
}

// portOf returns the rectangle of an <svg> or a <symbol>, whose size the element that uses it may override.
func portOf(s *style, attributes, user map[string]string) vector.Rect {
	side := func(name string, whole float64) float64 {
		return s.lengthOr(cmp.Or(user[name], attributes[name]), whole, whole)
	}
	return raster.RectAt(s.point(attributes, "x", "y"), vector.Pt(side("width", s.viewport.X), side("height", s.viewport.Y)))
}

// viewport draws an element's children in a rectangle, through its viewBox.
func (r reader) viewport(e *dom.Element, s *style, port vector.Rect) *scene.Node {
	if port.Empty() {
		return nil
	}
	view, hasView := syntax.ParseViewBox(e.Attributes["viewBox"])
	if !hasView {
		view = vector.Rect{Max: port.Size()}
	}
	m := syntax.FitView(view, port, e.Attributes["preserveAspectRatio"])
	inside := *s
	inside.viewport, inside.toFrame = view.Size(), m.Then(s.toFrame)
	content := scene.Transformed(m, r.children(e, &inside))
	if s.overflows {
		return content
	}
	return scene.Clipped(content, scene.RectangleOutline(port))
}

// serialName is what editors and optimisers call a thing that nobody named.
var serialName = regexp.MustCompile(`^((g|path|rect|circle|ellipse|line|polygon|polyline|text|use|image)[-\d]+|XMLID_\d+_|[a-zA-Z])$`)

func nameOf(e *dom.Element) string {
	id := e.Attributes["id"]
	if id != "" && serialName.MatchString(id) {
		id = ""
	}
	var title string
	if len(e.Children) > 0 && e.Children[0].Name == "title" && len(e.Children[0].Children) == 1 {
		title = strings.TrimSpace(e.Children[0].Children[0].Text)
	}
	return cmp.Or(e.Attributes["label"], e.Attributes["data-name"], id, title)
}
