package interchange

import (
	"bytes"
	"path/filepath"

	"caskfilm/film/interchange/fcpxml"
	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmeml"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/mediatime"
)

// Document is what a file holds.
type Document struct {
	*model.Sequence
	LeftOut  model.Omissions
	Warnings []string
	// FittingRates are those that footage would make it be read at, if its rate is a guess and no video was found.
	FittingRates []mediatime.Rate
	// Folder is where its relative paths start.
	Folder string
	// zipPath is the path of the bundle that has its media, if there is one.
	zipPath string
	// reread is for a file whose rate was a guess.
	reread func(footage mediatime.Rate) (Document, error)
}

// Open reads the timeline at a path. Without an encoding it is UTF-8, or as its byte-order mark says.
func Open(path, encoding string, rates model.Rates) (Document, error) {
	format, err := FormatOf(path)
	if err != nil {
		return Document{}, err
	}
	contents, err := format.readFile(path)
	if err != nil {
		return Document{}, err
	}
	text, err := textfile.AsUTF8(contents, encoding)
	if err != nil {
		return Document{}, fault.Invalid("%s cannot be imported: %v", path, err)
	}
	document, err := format.Read(text, rates)
	if err != nil {
		return Document{}, fault.New(fault.From(err).Code, "%s cannot be imported: %v", path, err)
	}
	document.Folder = filepath.Dir(path)
	if format.zipped {
		document.zipPath = path
	} else if format.timelineFile == otioBundleTimeline {
		document.Folder = path
	}
	return document, nil
}

func (f Format) readFile(path string) ([]byte, error) {
	if !f.zipped {
		return textfile.Bytes(f.File(path), model.MaxBytes)
	}
	opened, err := openBundle(path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return opened.timelineText()
}

// Read returns a timeline whose items lie on frames and never overlap.
func (f Format) Read(text []byte, rates model.Rates) (Document, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return Document{}, fault.Invalid("it is empty")
	}
	r := model.NewReader(rates)
	sequence := f.read(r, text)
	if r.Err == nil {
		r.Normalize(sequence)
	}
	document := Document{Sequence: sequence, LeftOut: r.Lost, Warnings: r.Warnings}
	if r.RateGuessed {
		document.reread = func(footage mediatime.Rate) (Document, error) {
			return f.Read(text, model.Rates{Likely: rates.Likely, Footage: footage})
		}
	}
	return document, r.Err
}

// readXML chooses a reader by the root element, since both kinds of Final Cut file are often named .xml.
func readXML(r *model.Reader, text []byte) *model.Sequence {
	switch root := xmltree.Parse(r, text); {
	case r.Err != nil:
	case root == nil:
		r.Fail("it has no XML element")
	case root.Name == "fcpxml":
		return fcpxml.Read(r, root)
	case root.Name == "xmeml":
		return xmeml.Read(r, root)
	default:
		r.Fail("it holds no timeline: its root element is <%.40s>, not <xmeml> or <fcpxml>", root.Name)
	}
	return nil
}
