package svg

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

// document is a file's elements.
type document struct {
	root *element
	all  []*element
	byID map[string]*element
	// linksSheet is set if it asks for a style sheet in another file.
	linksSheet, hasEntities bool
	// growth is the bytes that unpacking and entities have added to the file's.
	growth int
}

// element is one of SVG's, or with no name, some characters.
type element struct {
	name       string
	attributes map[string]string
	parent     *element
	children   []*element
	text       string
	// bytes is the length of its attributes, declarations and text.
	bytes int

	// declarations are in the order of the cascade, the strongest last.
	declarations []declaration
	entered      bool
	// These are worked out once. The style is the one that it has where it stands in the document.
	style   *style
	outline *Outline
	image   *source
}

// cost is what reading it once counts towards MaxElements.
func (e *element) cost() int { return 1 + e.bytes/256 }

// String names it in a message.
func (e *element) String() string {
	if id := e.attributes["id"]; id != "" {
		return fmt.Sprintf("<%.40s id=%.40q>", e.name, id)
	}
	return fmt.Sprintf("<%.40s>", e.name)
}

func (d *document) load(file []byte) error {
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
	if d.root == nil || d.root.name != "svg" {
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
func (d *document) decode(packed []byte) ([]byte, error) {
	file, err := Unpack(packed, MaxBytes+1)
	d.growth += max(len(file)-len(packed), 0)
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
func (d *document) parse(text []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Entity = xml.HTMLEntity
	var open *element
	for depth := 0; d.root == nil || depth > 0; {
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
				return errTooDeep
			}
			if len(d.all) == MaxElements {
				return fault.New(fault.OutOfRange, "it has more than %d elements, which is the limit", MaxElements)
			}
			open = d.add(open, token)
		case xml.EndElement:
			open, depth = open.parent, depth-1
		case xml.CharData:
			if open != nil && holdsText[open.name] {
				open.children = append(open.children, &element{text: string(token), bytes: len(token)})
			}
		case xml.ProcInst:
			d.linksSheet = d.linksSheet || token.Target == "xml-stylesheet"
		case xml.Directive:
			if d.root == nil && bytes.HasPrefix(token, []byte("DOCTYPE")) && !d.hasEntities {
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

// foreign is the name of every element that is not SVG's, such as an editor's own notes.
const foreign = "metadata"

func (d *document) add(parent *element, start xml.StartElement) *element {
	e := &element{name: start.Name.Local, parent: parent, attributes: make(map[string]string, len(start.Attr))}
	if start.Name.Space != svgNamespace && start.Name.Space != "" {
		e.name = foreign
	}
	for _, attribute := range start.Attr {
		name, value := attribute.Name.Local, strings.TrimSpace(attribute.Value)
		_, known := e.attributes[name]
		isLabel := name == "label" && attribute.Name.Space == inkscapeNamespace
		if attribute.Name.Space == "" || !known && (name == "href" || name == "space" || isLabel) {
			e.attributes[name] = value
		}
		if name != "href" { // an embedded image is decoded once
			e.bytes += len(value)
		}
	}
	if id := e.attributes["id"]; id != "" && d.byID[id] == nil {
		d.byID[id] = e
	}
	if parent == nil {
		d.root = e
	} else {
		parent.children = append(parent.children, e)
	}
	d.all = append(d.all, e)
	return e
}

// characters returns the text directly inside it.
func (e *element) characters() string {
	var text strings.Builder
	for _, child := range e.children {
		text.WriteString(child.text)
	}
	return text.String()
}
