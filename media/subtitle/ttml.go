package subtitle

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"caskfilm/media/mediatime"
)

// ttmlReader walks a document. Its containers are parallel: an element's times count from its parent's start.
type ttmlReader struct {
	*xml.Decoder
	into *File
	// frame and tick are the lengths of those units, in seconds.
	frame, tick *big.Rat
	// rubies are the styles that mark an annotation.
	rubies map[string]bool
	layout ttmlLayout
	// place is that of the element that is being read.
	place placement
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func readTTML(text string, into *File) error {
	r := ttmlReader{Decoder: xml.NewDecoder(strings.NewReader(text)), into: into, rubies: map[string]bool{}}
	r.Entity = xml.HTMLEntity
	r.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := r.Token()
		if err == io.EOF {
			return errors.New("it has no <tt> element, so it is not TTML")
		}
		if err != nil {
			return err
		}
		root, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if root.Name.Local != "tt" {
			return fmt.Errorf("it is XML that starts with <%s>, not TTML", root.Name.Local)
		}
		r.readRates(root)
		r.layout = newTTMLLayout(root)
		into.Language = attribute(root, "lang")
		return r.walk(mediatime.Range{End: mediatime.Forever}, nil, 0)
	}
}

func (r *ttmlReader) readRates(root xml.StartElement) {
	ratio := func(name string, fallback int64) *big.Rat {
		var num, den int64 = 0, 1
		fmt.Sscan(attribute(root, name), &num, &den)
		if num <= 0 || den <= 0 {
			return big.NewRat(fallback, 1)
		}
		return big.NewRat(num, den)
	}
	r.frame = new(big.Rat).Inv(new(big.Rat).Mul(ratio("frameRate", 30), ratio("frameRateMultiplier", 1)))
	r.tick = new(big.Rat).Inv(ratio("tickRate", 1))
	if attribute(root, "tickRate") == "" && attribute(root, "frameRate") != "" {
		r.tick = r.frame
	}
}

// paragraph is a cue as it is gathered. Its span is that of its timed parts, for one that has no end of its own.
type paragraph struct {
	text  strings.Builder
	timed mediatime.Range
	parts []Part
}

func (p *paragraph) write(text string, start mediatime.Ticks) {
	p.text.WriteString(text)
	p.parts = append(p.parts, Part{Start: start, Text: text})
}

// walk reads the children of an element that lasts for a span.
func (r *ttmlReader) walk(span mediatime.Range, cue *paragraph, depth int) error {
	const maxDepth = 50
	for {
		token, err := r.Token()
		switch element := token.(type) {
		case xml.EndElement:
			return nil
		case xml.CharData:
			if cue != nil {
				cue.write(strings.ReplaceAll(string(element), "\n", " "), span.Start)
			}
		case xml.StartElement:
			if depth > maxDepth {
				return fmt.Errorf("its elements are nested over %d deep", maxDepth)
			}
			err = r.element(element, span, cue, depth+1)
		}
		if err != nil {
			return err
		}
	}
}

func (r *ttmlReader) element(element xml.StartElement, parent mediatime.Range, cue *paragraph, depth int) error {
	line, _ := r.InputPos()
	span, problem := r.spanOf(element, parent)
	annotates := slices.Contains([]string{"text", "textContainer", "delimiter"}, attribute(element, "ruby")) ||
		slices.ContainsFunc(strings.Fields(attribute(element, "style")), func(style string) bool { return r.rubies[style] })
	outer := r.place
	defer func() { r.place = outer }()
	r.place = r.layout.placementOf(element).over(outer)
	switch name := element.Name.Local; {
	case name == "style":
		r.rubies[attribute(element, "id")] = annotates
		r.layout.styles[attribute(element, "id")] = element
	case name == "region":
		return r.region(element)
	case name == "metadata", name == "set", name == "span" && annotates:
		return r.Skip()
	case problem != "":
		r.into.skip(line, "has a time that cannot be read: %.40q", problem)
		return r.Skip()
	case cue != nil && name == "br":
		cue.write("\n", span.Start)
	case cue != nil && span.End < mediatime.Forever:
		cue.timed = cmp.Or(cue.timed, span).Hull(span)
	case cue == nil && name == "p":
		cue = &paragraph{}
		err := r.walk(span, cue, depth)
		if span.End == mediatime.Forever {
			span = cue.timed
		}
		if span == (mediatime.Range{}) {
			r.into.skip(line, "has a paragraph with no end time")
		} else {
			r.into.add(line, Cue{Span: span, Text: cue.text.String(), Parts: cue.parts, Top: r.layout.atTop(r.place)})
		}
		return err
	}
	return r.walk(span, cue, depth)
}

// region notes a region's placement, some of which may be in styles inside it.
func (r *ttmlReader) region(element xml.StartElement) error {
	var inner struct {
		Styles []struct {
			Attributes []xml.Attr `xml:",any,attr"`
		} `xml:"style"`
	}
	if err := r.DecodeElement(&inner, &element); err != nil {
		return err
	}
	place := r.layout.placementOf(element)
	for _, style := range inner.Styles {
		place = place.over(r.layout.placementOf(xml.StartElement{Attr: style.Attributes}))
	}
	if name := attribute(element, "id"); name != "" {
		r.layout.regions[name] = place
	}
	return nil
}

func (r *ttmlReader) spanOf(element xml.StartElement, parent mediatime.Range) (span mediatime.Range, problem string) {
	span = parent
	for _, name := range []string{"begin", "end", "dur"} {
		text := attribute(element, name)
		switch time, ok := r.time(text); {
		case text == "":
		case !ok:
			return span, text
		case name == "begin":
			span.Start += time
		case name == "end":
			span.End = min(span.End, parent.Start+time)
		default:
			span.End = min(span.End, span.Start+time)
		}
	}
	return span, ""
}

var (
	clockTime  = regexp.MustCompile(`^(\d{1,4}):(\d\d):(\d\d(?:\.\d{1,12})?)(?::(\d{1,4})(?:\.\d+)?)?$`)
	offsetTime = regexp.MustCompile(`^(\d{1,16}(?:\.\d{1,12})?)(h|ms|m|s|f|t)$`)
)

func (r *ttmlReader) time(text string) (mediatime.Ticks, bool) {
	units := map[string]*big.Rat{
		"h": big.NewRat(3600, 1), "m": big.NewRat(60, 1), "s": big.NewRat(1, 1), "ms": big.NewRat(1, 1000),
		"f": r.frame, "t": r.tick,
	}
	amounts, seconds := map[string]string{}, new(big.Rat)
	if parts := clockTime.FindStringSubmatch(text); parts != nil {
		amounts = map[string]string{"h": parts[1], "m": parts[2], "s": parts[3], "f": cmp.Or(parts[4], "0")}
	} else if parts := offsetTime.FindStringSubmatch(text); parts != nil {
		amounts[parts[2]] = parts[1]
	}
	for unit, digits := range amounts {
		if amount, ok := new(big.Rat).SetString(digits); ok {
			seconds.Add(seconds, amount.Mul(amount, units[unit]))
		}
	}
	time, err := mediatime.ParseSeconds(seconds.FloatString(3))
	return time, len(amounts) > 0 && err == nil
}
