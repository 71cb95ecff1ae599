// Package dom reads an SVG file's XML into elements, within limits on its size, depth and entities.
package dom

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
)

// Declaration gives a property a value.
type Declaration struct {
	Name, Value string
	Important   bool
}

// Rank also puts the size of the font first, since other lengths are measured in it.
func (d Declaration) Rank() (rank int) {
	if d.Important {
		rank++
	}
	if !strings.HasPrefix(d.Name, "font") {
		rank += 2
	}
	return rank
}

// Document is a file's elements.
type Document struct {
	Root *Element
	All  []*Element
	ByID map[string]*Element
	// LinksSheet is set if it asks for a style sheet in another file.
	LinksSheet, hasEntities bool
	// Growth is the bytes that unpacking and entities have added to the file's.
	Growth int
}

// Element is one of SVG's, or with no name, some characters.
type Element struct {
	Name       string
	Attributes map[string]string
	Parent     *Element
	Children   []*Element
	Text       string
	// Bytes is the length of its attributes, declarations and text.
	Bytes int

	// Declarations are in the order of the cascade, the strongest last.
	Declarations []Declaration
}

// Cost is what reading it once counts towards MaxElements.
func (e *Element) Cost() int { return 1 + e.Bytes/256 }

// String names it in a message.
func (e *Element) String() string {
	if id := e.Attributes["id"]; id != "" {
		return fmt.Sprintf("<%.40s id=%.40q>", e.Name, id)
	}
	return fmt.Sprintf("<%.40s>", e.Name)
}

// Load reads a file, which may be gzipped, into an empty document. Its growth is set even if that fails.
func (d *Document) Load(file []byte) error {
	d.ByID = map[string]*Element{}
	text, err := d.decode(file)
	if err != nil {
		return err
	}
	if err := d.parse(text); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return fault.New(fault.BadMedia, "it is not well-formed XML at line %d: %.200s", syntax.Line, syntax.Msg)
		}
		return err
	}
	if d.Root == nil || d.Root.Name != "svg" {
		return fault.New(fault.BadMedia, "it is not an SVG drawing, which begins with <svg>")
	}
	return nil
}

// Unpack returns up to a length of a file's start, through gzip if it is an .svgz.
func Unpack(file []byte, length int) ([]byte, error) {
	if !bytes.HasPrefix(file, []byte("\x1f\x8b")) {
		return file[:min(len(file), length)], nil
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(unpacked, int64(length)))
}

var (
	xmlDeclaration = regexp.MustCompile(`^\s*<\?xml\s[^>]*>`)
	encodingName   = regexp.MustCompile(`encoding\s*=\s*["']([^"']+)`)
)

// decode returns a file in UTF-8, without its XML declaration.
func (d *Document) decode(packed []byte) ([]byte, error) {
	file, err := Unpack(packed, MaxBytes+1)
	d.Growth += max(len(file)-len(packed), 0)
	if err != nil {
		return nil, fault.New(fault.BadMedia, "it cannot be unpacked: %v", err)
	}
	if len(file) > MaxBytes {
		return nil, fault.New(fault.OutOfRange, "it is larger than %d MB, which is the limit", MaxBytes>>20)
	}
	encoding := "utf-8"
	// A declaration that can be read as it is, is not in UTF-16, whatever it says.
	if named := encodingName.FindSubmatch(xmlDeclaration.Find(file)); named != nil && !bytes.EqualFold(named[1], []byte("utf-16")) {
		encoding = string(named[1])
	}
	text, err := textfile.AsUTF8(file, encoding)
	return text[len(xmlDeclaration.Find(text)):], err
}

const (
	svgNamespace      = "http://www.w3.org/2000/svg"
	inkscapeNamespace = "http://www.inkscape.org/namespaces/inkscape"
)

// parse stops at the end of the outermost element.
func (d *Document) parse(text []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Entity = xml.HTMLEntity
	var open *Element
	for depth := 0; d.Root == nil || depth > 0; {
		token, err := decoder.Token()
		if err == io.EOF {
			return nil
		} else if _, isSyntax := errors.AsType[*xml.SyntaxError](err); isSyntax {
			return err
		} else if err != nil {
			return fault.New(fault.BadMedia, "it cannot be read as XML: %.200v", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; depth > MaxDepth {
				return ErrTooDeep
			}
			if len(d.All) == MaxElements {
				return fault.New(fault.OutOfRange, "it has more than %d elements, which is the limit", MaxElements)
			}
			open = d.add(open, token)
		case xml.EndElement:
			open, depth = open.Parent, depth-1
		case xml.CharData:
			if open != nil && holdsText[open.Name] {
				open.Children = append(open.Children, &Element{Text: string(token), Bytes: len(token)})
			}
		case xml.ProcInst:
			d.LinksSheet = d.LinksSheet || token.Target == "xml-stylesheet"
		case xml.Directive:
			if d.Root == nil && bytes.HasPrefix(token, []byte("DOCTYPE")) && !d.hasEntities {
				d.hasEntities = true
				if decoder.Entity, err = d.entitiesOf(token, text); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

var holdsText = map[string]bool{"text": true, "tspan": true, "textPath": true, "a": true, "style": true, "title": true}

// Foreign is the name of every element that is not SVG's, such as an editor's own notes.
const Foreign = "metadata"

func (d *Document) add(parent *Element, start xml.StartElement) *Element {
	e := &Element{Name: start.Name.Local, Parent: parent, Attributes: make(map[string]string, len(start.Attr))}
	if start.Name.Space != svgNamespace && start.Name.Space != "" {
		e.Name = Foreign
	}
	for _, attribute := range start.Attr {
		name, value := attribute.Name.Local, strings.TrimSpace(attribute.Value)
		_, known := e.Attributes[name]
		isLabel := name == "label" && attribute.Name.Space == inkscapeNamespace
		if attribute.Name.Space == "" || !known && (name == "href" || name == "space" || isLabel) {
			e.Attributes[name] = value
		}
		if name != "href" { // an embedded image is decoded once
			e.Bytes += len(value)
		}
	}
	if id := e.Attributes["id"]; id != "" && d.ByID[id] == nil {
		d.ByID[id] = e
	}
	if parent == nil {
		d.Root = e
	} else {
		parent.Children = append(parent.Children, e)
	}
	d.All = append(d.All, e)
	return e
}

// Characters returns the text directly inside it.
func (e *Element) Characters() string {
	var text strings.Builder
	for _, child := range e.Children {
		text.WriteString(child.Text)
	}
	return text.String()
}
