// Package xmltree parses and builds the element trees of the XML interchange formats.
package xmltree

import (
	"encoding/xml"
	"strings"
)

// Element is a node of an XML document. Reading one that is nil gives nothing, so paths need no checks.
type Element struct {
	Name       string
	attributes []xml.Attr
	Text       string
	Children   []*Element
	// size is how many bytes of the file it takes up.
	size int64
}

// Attr is the value of an attribute, or "" if there is none.
func (e *Element) Attr(name string) string {
	if e != nil {
		for _, attribute := range e.attributes {
			if attribute.Name.Local == name {
				return attribute.Value
			}
		}
	}
	return ""
}

// All lists the children that have a name.
func (e *Element) All(name string) (found []*Element) {
	if e != nil {
		for _, child := range e.Children {
			if child.Name == name {
				found = append(found, child)
			}
		}
	}
	return found
}

// Child follows the first child of each name in turn.
func (e *Element) Child(names ...string) *Element {
	if e == nil || len(names) == 0 {
		return e
	}
	for _, child := range e.Children {
		if child.Name == names[0] {
			return child.Child(names[1:]...)
		}
	}
	return nil
}

// Value is the text of a child.
func (e *Element) Value(names ...string) string {
	e = e.Child(names...)
	if e == nil {
		return ""
	}
	return strings.TrimSpace(e.Text)
}

// Walk visits the element and those inside it, except inside one for which visit returns false.
func (e *Element) Walk(visit func(*Element) bool) {
	if e != nil && visit(e) {
		for _, child := range e.Children {
			child.Walk(visit)
		}
	}
}

// HasKeyframes reports whether there is a keyframe anywhere in the element.
func (e *Element) HasKeyframes() (found bool) {
	e.Walk(func(inner *Element) bool {
		found = found || inner.Name == "keyframe"
		return !found
	})
	return found
}
