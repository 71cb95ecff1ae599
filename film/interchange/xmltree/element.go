// Package xmltree parses and builds the element trees of the XML interchange formats.
package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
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

// skippedElements are of no use here, and are half of a long Final Cut 7 file.
var skippedElements = []string{"link", "logginginfo", "colorinfo", "labels", "comments", "itemhistory"}

// Parse neither expands nor fetches the entities that a document declares.
// A long file says the same few things over and over, so small elements that are alike are shared.
func Parse(r *model.Reader, text []byte) *Element {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	// open has the elements whose end has not come, and what is inside each is at the end of children and of words.
	type opened struct {
		Element
		firstChild, firstWord int
		unread                bool
	}
	open, known := []opened{{}}, map[internKey]*Element{}
	var children []*Element
	var words []byte
	for nodes := 0; r.Err == nil; {
		from := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(children) > 0 {
			return children[0]
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			r.Fail("%.200v", err)
		}
		switch last := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			unread := last.unread || slices.Contains(skippedElements, token.Name.Local)
			e := Element{Name: token.Name.Local, attributes: token.Attr, size: -from}
			open = append(open, opened{e, len(children), len(words), unread})
			if !unread {
				nodes += 1 + len(token.Attr)/16
			}
			r.CheckSize(nodes, len(open))
		case xml.EndElement:
			e := last.Element
			e.size, e.Children = e.size+decoder.InputOffset(), slices.Clone(children[last.firstChild:])
			if e.Text = string(words[last.firstWord:]); len(e.Children) > 0 && strings.TrimSpace(e.Text) == "" {
				e.Text = ""
			}
			if open, children, words = open[:len(open)-1], children[:last.firstChild], words[:last.firstWord]; !last.unread {
				children = append(children, e.intern(known))
			}
		case xml.CharData:
			if len(children) == last.firstChild {
				words = append(words, token...)
			}
		}
	}
	return nil
}

// internKey is all that a small one says.
type internKey struct {
	name, text string
	attribute  [1]xml.Attr
	children   [2]*Element
}

// intern returns a known element that is the same as this one, or else a copy. Only the latest are remembered.
func (e Element) intern(known map[internKey]*Element) *Element {
	const most = 10_000
	key := internKey{name: e.Name, text: e.Text}
	if copy(key.attribute[:], e.attributes)+copy(key.children[:], e.Children) < len(e.attributes)+len(e.Children) {
		return new(e)
	}
	if known[key] == nil {
		if len(known) == most {
			clear(known)
		}
		known[key] = new(e)
	}
	return known[key]
}

// Revisit counts the work of reading an element again for each reference to it.
func Revisit(r *model.Reader, e *Element) *Element {
	const bytesAnItem = 10_000
	if e != nil && !r.CountItems(int(e.size/bytesAnItem)) {
		return &Element{}
	}
	return e
}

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
	if e = e.Child(names...); e == nil {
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

// NilIfEmpty returns nil for an element that says nothing.
func (e *Element) NilIfEmpty() *Element {
	if len(e.attributes)+len(e.Children) == 0 {
		return nil
	}
	return e
}

// New makes an element. Its attributes are names and values in turn; one without a value is left out.
func New(name string, attributes ...string) *Element {
	return (&Element{Name: name}).With(attributes...)
}

func (e *Element) With(attributes ...string) *Element {
	for i := 0; i < len(attributes); i += 2 {
		if attributes[i+1] != "" {
			e.attributes = append(e.attributes, xml.Attr{Name: xml.Name{Local: attributes[i]}, Value: attributes[i+1]})
		}
	}
	return e
}

// Leaf makes an element that holds a value.
func Leaf(name string, value any) *Element { return &Element{Name: name, Text: fmt.Sprint(value)} }

// Add appends those children that are not nil.
func (e *Element) Add(children ...*Element) *Element {
	for _, child := range children {
		if child != nil {
			e.Children = append(e.Children, child)
		}
	}
	return e
}

func (e *Element) Marshal() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s<!DOCTYPE %s>\n", xml.Header, e.Name)
	encoder := xml.NewEncoder(&out)
	encoder.Indent("", "\t")
	err := errors.Join(e.encode(encoder), encoder.Close())
	return append(out.Bytes(), '\n'), err
}

func (e *Element) encode(encoder *xml.Encoder) error {
	start := xml.StartElement{Name: xml.Name{Local: e.Name}, Attr: e.attributes}
	err := errors.Join(encoder.EncodeToken(start), encoder.EncodeToken(xml.CharData(e.Text)))
	for _, child := range e.Children {
		if err == nil {
			err = child.encode(encoder)
		}
	}
	return errors.Join(err, encoder.EncodeToken(start.End()))
}
