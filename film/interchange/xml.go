package interchange

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// element is a node of an XML document. Reading one that is nil gives nothing, so paths need no checks.
type element struct {
	name       string
	attributes []xml.Attr
	text       string
	children   []*element
	// size is how many bytes of the file it takes up.
	size int64
}

// readXML goes by the root, since both kinds of Final Cut file are often named .xml.
func readXML(r *reading, text []byte) *Sequence {
	switch root := parseXML(r, text); {
	case r.err != nil:
	case root == nil:
		r.fail("it has no XML element")
	case root.name == "fcpxml":
		return readFCPXML(r, root)
	case root.name == "xmeml":
		return readXMEML(r, root)
	default:
		r.fail("it holds no timeline: its root element is <%.40s>, not <xmeml> or <fcpxml>", root.name)
	}
	return nil
}

// unreadElements are of no use here, and are half of a long Final Cut 7 file.
var unreadElements = []string{"link", "logginginfo", "colorinfo", "labels", "comments", "itemhistory"}

// parseXML neither expands nor fetches the entities that a document declares.
// A long file says the same few things over and over, so small elements that are alike are shared.
func parseXML(r *reading, text []byte) *element {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	// open has the elements whose end has not come, and what is inside each is at the end of children and of words.
	type opened struct {
		element
		firstChild, firstWord int
		unread                bool
	}
	open, known := []opened{{}}, map[smallElement]*element{}
	var children []*element
	var words []byte
	for nodes := 0; r.err == nil; {
		from := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(children) > 0 {
			return children[0]
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			r.fail("%.200v", err)
		}
		switch last := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			unread := last.unread || slices.Contains(unreadElements, token.Name.Local)
			e := element{name: token.Name.Local, attributes: token.Attr, size: -from}
			open = append(open, opened{e, len(children), len(words), unread})
			if !unread {
				nodes += 1 + len(token.Attr)/16
			}
			r.checkSize(nodes, len(open))
		case xml.EndElement:
			e := last.element
			e.size, e.children = e.size+decoder.InputOffset(), slices.Clone(children[last.firstChild:])
			if e.text = string(words[last.firstWord:]); len(e.children) > 0 && strings.TrimSpace(e.text) == "" {
				e.text = ""
			}
			if open, children, words = open[:len(open)-1], children[:last.firstChild], words[:last.firstWord]; !last.unread {
				children = append(children, e.shared(known))
			}
		case xml.CharData:
			if len(children) == last.firstChild {
				words = append(words, token...)
			}
		}
	}
	return nil
}

// smallElement is all that a small one says.
type smallElement struct {
	name, text string
	attribute  [1]xml.Attr
	children   [2]*element
}

// shared returns a known element that is the same as this one, or else a copy. Only the latest are remembered.
func (e element) shared(known map[smallElement]*element) *element {
	const most = 10_000
	key := smallElement{name: e.name, text: e.text}
	if copy(key.attribute[:], e.attributes)+copy(key.children[:], e.children) < len(e.attributes)+len(e.children) {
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

// revisit counts the work of reading an element again for each reference to it.
func revisit(r *reading, e *element) *element {
	const bytesAnItem = 10_000
	if e != nil && !r.spend(int(e.size/bytesAnItem)) {
		return &element{}
	}
	return e
}

func (e *element) attribute(name string) string {
	if e != nil {
		for _, attribute := range e.attributes {
			if attribute.Name.Local == name {
				return attribute.Value
			}
		}
	}
	return ""
}

// all lists the children that have a name.
func (e *element) all(name string) (found []*element) {
	if e != nil {
		for _, child := range e.children {
			if child.name == name {
				found = append(found, child)
			}
		}
	}
	return found
}

// child follows the first child of each name in turn.
func (e *element) child(names ...string) *element {
	if e == nil || len(names) == 0 {
		return e
	}
	for _, child := range e.children {
		if child.name == names[0] {
			return child.child(names[1:]...)
		}
	}
	return nil
}

// value is the text of a child.
func (e *element) value(names ...string) string {
	if e = e.child(names...); e == nil {
		return ""
	}
	return strings.TrimSpace(e.text)
}

// walk visits the element and those inside it, except inside one for which visit returns false.
func (e *element) walk(visit func(*element) bool) {
	if e != nil && visit(e) {
		for _, child := range e.children {
			child.walk(visit)
		}
	}
}

// keyed reports whether there is a keyframe anywhere in the element.
func (e *element) keyed() (found bool) {
	e.walk(func(inner *element) bool {
		found = found || inner.name == "keyframe"
		return !found
	})
	return found
}

// unlessEmpty returns nil for an element that says nothing.
func (e *element) unlessEmpty() *element {
	if len(e.attributes)+len(e.children) == 0 {
		return nil
	}
	return e
}

// tag makes an element. Its attributes are names and values in turn; one without a value is left out.
func tag(name string, attributes ...string) *element {
	return (&element{name: name}).with(attributes...)
}

func (e *element) with(attributes ...string) *element {
	for i := 0; i < len(attributes); i += 2 {
		if attributes[i+1] != "" {
			e.attributes = append(e.attributes, xml.Attr{Name: xml.Name{Local: attributes[i]}, Value: attributes[i+1]})
		}
	}
	return e
}

// leaf makes an element that holds a value.
func leaf(name string, value any) *element { return &element{name: name, text: fmt.Sprint(value)} }

// add appends those children that are not nil.
func (e *element) add(children ...*element) *element {
	for _, child := range children {
		if child != nil {
			e.children = append(e.children, child)
		}
	}
	return e
}

func (e *element) document() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s<!DOCTYPE %s>\n", xml.Header, e.name)
	encoder := xml.NewEncoder(&out)
	encoder.Indent("", "\t")
	err := errors.Join(e.encode(encoder), encoder.Close())
	return append(out.Bytes(), '\n'), err
}

func (e *element) encode(encoder *xml.Encoder) error {
	start := xml.StartElement{Name: xml.Name{Local: e.name}, Attr: e.attributes}
	err := errors.Join(encoder.EncodeToken(start), encoder.EncodeToken(xml.CharData(e.text)))
	for _, child := range e.children {
		if err == nil {
			err = child.encode(encoder)
		}
	}
	return errors.Join(err, encoder.EncodeToken(start.End()))
}
