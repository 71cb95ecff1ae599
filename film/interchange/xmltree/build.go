package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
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
