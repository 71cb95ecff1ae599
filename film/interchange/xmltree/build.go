package xmltree

import (
	"bytes"
	"encoding/xml"
	"fmt"
)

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

// With adds attributes, which are given as to [New].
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

// AddLeaf appends a child that holds a value.
func (e *Element) AddLeaf(name string, value any) *Element { return e.Add(Leaf(name, value)) }

// Marshal writes a document whose root is the element.
func (e *Element) Marshal() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s<!DOCTYPE %s>\n", xml.Header, e.Name)
	encoder := xml.NewEncoder(&out)
	encoder.Indent("", "\t")
	if err := e.encode(encoder); err != nil {
		return nil, err
	}
	if err := encoder.Close(); err != nil {
		return nil, err
	}
	return append(out.Bytes(), '\n'), nil
}

func (e *Element) encode(encoder *xml.Encoder) error {
	start := xml.StartElement{Name: xml.Name{Local: e.Name}, Attr: e.attributes}
	if err := encoder.EncodeToken(start); err != nil {
		return err
	}
	if err := encoder.EncodeToken(xml.CharData(e.Text)); err != nil {
		return err
	}
	for _, child := range e.Children {
		if err := child.encode(encoder); err != nil {
			return err
		}
	}
	return encoder.EncodeToken(start.End())
}
