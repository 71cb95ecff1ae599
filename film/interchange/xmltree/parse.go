package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
)

// skippedElements are of no use here, and are half of a long Final Cut 7 file.
var skippedElements = []string{"link", "logginginfo", "colorinfo", "labels", "comments", "itemhistory"}

// Parse returns the root element. It neither expands nor fetches the entities that a document declares.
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
		if errors.Is(err, io.EOF) {
			if len(children) == 0 {
				return nil
			}
			return children[0]
		}
		if err != nil {
			r.Fail("%.200v", err)
		}
		switch last := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			unread := last.unread || slices.Contains(skippedElements, token.Name.Local)
			e := Element{Name: token.Name.Local, attributes: token.Attr, size: -from}
			open = append(open, opened{Element: e, firstChild: len(children), firstWord: len(words), unread: unread})
			if !unread {
				nodes += 1 + len(token.Attr)/16
			}
			r.CheckSize(nodes, len(open))
		case xml.EndElement:
			e := last.Element
			e.size += decoder.InputOffset()
			e.Children = slices.Clone(children[last.firstChild:])
			e.Text = string(words[last.firstWord:])
			if len(e.Children) > 0 && strings.TrimSpace(e.Text) == "" {
				e.Text = ""
			}
			open = open[:len(open)-1]
			children = children[:last.firstChild]
			words = words[:last.firstWord]
			if !last.unread {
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

// internKey is all that a small element says.
type internKey struct {
	name, text string
	attribute  [1]xml.Attr
	children   [2]*Element
}

// intern returns a known element that is the same as this one, or else a copy. Only the latest are remembered.
func (e Element) intern(known map[internKey]*Element) *Element {
	const maxKnown = 10_000
	key := internKey{name: e.Name, text: e.Text}
	if copy(key.attribute[:], e.attributes)+copy(key.children[:], e.Children) < len(e.attributes)+len(e.Children) {
		return new(e)
	}
	if known[key] == nil {
		if len(known) == maxKnown {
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
