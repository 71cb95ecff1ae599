package svg

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"caskfilm/media/svg/dom"
)

// maxComparisons bounds the work of matching selectors. Rules past it are left out.
const maxComparisons = 2e8

// matcher is a document in the form that the selector library reads.
type matcher struct {
	nodes map[*dom.Element]*html.Node
	// byKey has the elements under each ".class" and "#id".
	byKey map[string][]*dom.Element
	// depth and breadth are the most ancestors and the most children that an element has.
	depth, breadth int
}

// applyRules adds each rule's declarations to the elements that it selects.
func (r reader) applyRules(rules []rule) {
	if len(rules) == 0 {
		return
	}
	m := matcher{nodes: map[*dom.Element]*html.Node{}, byKey: map[string][]*dom.Element{}}
	m.add(r.Root, &html.Node{Type: html.DocumentNode}, 1)
	comparisons := 0.0
	for _, rule := range rules {
		candidates := r.All
		if key := lastKey.FindString(rule.text); key != "" {
			candidates = m.byKey[key]
		}
		cost := float64(len(candidates)) * m.cost(rule.text)
		if comparisons+cost > maxComparisons {
			r.omit(Undrawn, "the style rule for %.60q, which would take too long to match", rule.text)
			continue
		}
		comparisons += cost
		bytes := 0
		for _, d := range rule.declarations {
			bytes += len(d.Name) + len(d.Value)
		}
		for _, e := range candidates {
			if rule.selector.Match(m.nodes[e]) && r.spend(1+len(rule.declarations)/16) {
				e.Declarations = append(e.Declarations, rule.declarations...)
				e.Bytes += bytes
			}
		}
	}
}

var lastKey = regexp.MustCompile(`[.#][\w-]+$`)

func (m *matcher) add(e *dom.Element, parent *html.Node, depth int) {
	node := &html.Node{Type: html.ElementNode, Data: strings.ToLower(e.Name)} // the library reads selectors as HTML's, in any case
	for name, value := range e.Attributes {
		node.Attr = append(node.Attr, html.Attribute{Key: strings.ToLower(name), Val: value})
	}
	parent.AppendChild(node)
	m.nodes[e] = node
	m.depth, m.breadth = max(m.depth, depth), max(m.breadth, len(e.Children))
	for class := range strings.FieldsSeq(e.Attributes["class"]) {
		m.byKey["."+class] = append(m.byKey["."+class], e)
	}
	if id := e.Attributes["id"]; id != "" {
		m.byKey["#"+id] = append(m.byKey["#"+id], e)
	}
	for _, child := range e.Children {
		if child.Name != "" {
			m.add(child, node, depth+1)
		}
	}
}

// cost is the most comparisons that a selector can need for one element.
func (m *matcher) cost(selector string) float64 {
	cost, ways := float64(1+len(selector)/16), 1.0
	descents := strings.Count(selector, " ") - 2*strings.Count(selector, " > ") - 2*strings.Count(selector, " + ")
	for i := range min(descents, m.depth/2) { // the ways to choose that many ancestors
		ways *= float64(m.depth-i) / float64(i+1)
	}
	for range strings.Count(selector, "~") + strings.Count(selector, ":nth") + strings.Count(selector, "-of-type") {
		ways *= float64(m.breadth)
	}
	for range strings.Count(selector, ":has") + strings.Count(selector, ":contains") + strings.Count(selector, ":matches") {
		ways *= float64(len(m.nodes))
	}
	return cost * max(ways, 1)
}
