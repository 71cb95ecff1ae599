package svg

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// unseen are the elements that draw nothing where they stand.
var unseen = []string{
	"", foreign, "defs", "title", "desc", "style", "script", "symbol", "view", "cursor", "color-profile", "font", "font-face",
	"linearGradient", "radialGradient", "pattern", "clipPath", "mask", "filter", "marker", "stop",
	"animate", "animateTransform", "animateMotion", "animateColor", "set",
}

// build returns an element's node, or nil.
func (r reader) build(e *element, parent *style) *Node {
	if slices.Contains(unseen, e.name) || !isWanted(e) {
		return nil
	}
	return r.draw(e, parent, r.content)
}

// draw gives some content of an element its style, effects, name and transform.
func (r reader) draw(e *element, parent *style, content func(*element, *style) *Node) *Node {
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
	n.Name, n.Transform = nameOf(e), s.transformAbout(n.box)
	if e.name == "use" {
		n.Transform = raster.Translation(s.point(e.attributes, "x", "y")).Then(n.Transform)
	}
	return n
}

func (r reader) content(e *element, s *style) *Node {
	switch e.name {
	case "g", "a":
		return r.children(e, s)
	case "svg":
		return r.viewport(e, s, portOf(s, e.attributes, e.attributes))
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
		r.omit(Undrawn, "<%.40s>", e.name)
	}
	return nil
}

func (r reader) children(e *element, s *style) *Node {
	if !r.spend(len(e.children) / 16) {
		return nil
	}
	children := make([]*Node, len(e.children))
	for i, child := range e.children {
		children[i] = r.build(child, s)
	}
	return group(children...)
}

// isWanted takes the reader to know English, and no extensions.
func isWanted(e *element) bool {
	languages, hasLanguages := e.attributes["systemLanguage"]
	_, needsExtensions := e.attributes["requiredExtensions"]
	isEnglish := func(language string) bool { return language == "en" || strings.HasPrefix(language, "en-") }
	return !needsExtensions && (!hasLanguages || slices.ContainsFunc(splitList(languages, ","), isEnglish))
}

// firstWanted passes over HTML where there is something to show in its place.
func (r reader) firstWanted(e *element, s *style) *Node {
	var chosen *element
	for _, child := range e.children {
		if (chosen == nil || chosen.name == "foreignObject") && r.spend(1) && isWanted(child) && !slices.Contains(unseen, child.name) {
			chosen = child
		}
	}
	if chosen == nil {
		return nil
	}
	return group(r.build(chosen, s))
}

// find returns the element at an address in the same file.
func (r reader) find(address string) *element {
	id, isLocal := strings.CutPrefix(address, "#")
	if !isLocal && address != "" {
		r.omit(Linked, "%.60q, which is in another file", address)
		return nil
	}
	if unescaped, err := url.PathUnescape(id); err == nil && r.byID[id] == nil {
		id = unescaped
	}
	return r.byID[id]
}

// findNamed returns the element that a url() names, if it is of a kind.
func (r reader) findNamed(value, name string) *element {
	address, _, ok := cutURL(value)
	if !ok {
		return nil
	}
	if e := r.find(address); e != nil && e.name == name {
		return e
	}
	return nil
}

func (r reader) use(e *element, s *style) *Node {
	target := r.find(e.attributes["href"])
	if target == nil {
		return nil
	}
	inside := *s
	inside.context = s
	if target.name != "symbol" && target.name != "svg" {
		return group(r.build(target, &inside))
	}
	return group(r.draw(target, &inside, func(target *element, s *style) *Node {
		return r.viewport(target, s, portOf(s, target.attributes, e.attributes))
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
func (r reader) viewport(e *element, s *style, port vector.Rect) *Node {
	if port.Empty() {
		return nil
	}
	view, hasView := parseViewBox(e.attributes["viewBox"])
	if !hasView {
		view = vector.Rect{Max: port.Size()}
	}
	m := fitView(view, port, e.attributes["preserveAspectRatio"])
	inside := *s
	inside.viewport, inside.toFrame = view.Size(), m.Then(s.toFrame)
	content := transformed(m, r.children(e, &inside))
	if s.overflows {
		return content
	}
	return clipped(content, rectangleOutline(port))
}

// serialName is what editors and optimisers call a thing that nobody named.
var serialName = regexp.MustCompile(`^((g|path|rect|circle|ellipse|line|polygon|polyline|text|use|image)[-\d]+|XMLID_\d+_|[a-zA-Z])$`)

func nameOf(e *element) string {
	id := e.attributes["id"]
	if id != "" && serialName.MatchString(id) {
		id = ""
	}
	var title string
	if len(e.children) > 0 && e.children[0].name == "title" && len(e.children[0].children) == 1 {
		title = strings.TrimSpace(e.children[0].children[0].text)
	}
	return cmp.Or(e.attributes["label"], e.attributes["data-name"], id, title)
}
