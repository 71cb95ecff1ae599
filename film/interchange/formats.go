// Package interchange reads and writes the timelines of other editors.
//
//	out  timeline ─▶ Describe ─▶ model.Sequence ─▶ a format's writer
//	in   a format's reader ─▶ model.Sequence ─▶ Normalize ─▶ the editor builds a timeline
//
// A format is a package with a reader and a writer, and one line in [Formats].
// Whatever a step cannot carry, it adds to [model.Omissions].
package interchange

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/film/interchange/edl"
	"caskfilm/film/interchange/fcpxml"
	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/otio"
	"caskfilm/film/interchange/xmeml"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/mediatime"
)

// Format is a kind of timeline file.
type Format struct {
	Name      string
	Extension string
	// timelineFile names the timeline's file, for a format that is a folder.
	timelineFile string
	zipped       bool
	// hasTransforms means that it has the places, opacity and fades of clips.
	hasTransforms bool
	read          func(*model.Reader, []byte) *model.Sequence
	// write is nil for a format that is only read.
	write func(*model.Sequence, *model.Omissions) ([]byte, error)
}

// Formats lists them all.
var Formats = []Format{
	{Name: "OpenTimelineIO", Extension: ".otio", read: otio.Read, write: otio.Write},
	{Name: "OpenTimelineIO bundle", Extension: ".otioz", zipped: true, read: otio.Read},
	{Name: "OpenTimelineIO bundle", Extension: ".otiod", timelineFile: otioBundleTimeline, read: otio.Read},
	{Name: "FCPXML", Extension: ".fcpxml", hasTransforms: true, read: readXML, write: fcpxml.Write},
	{Name: "FCPXML bundle", Extension: ".fcpxmld", timelineFile: "Info.fcpxml", hasTransforms: true, read: readXML, write: fcpxml.Write},
	{Name: "Final Cut 7 XML", Extension: ".xml", hasTransforms: true, read: readXML, write: xmeml.Write},
	{Name: "CMX 3600 EDL", Extension: ".edl", read: edl.Read, write: edl.Write},
}

// FormatOf goes by a path's ending.
func FormatOf(path string) (Format, error) { return findFormat(Formats, path) }

// WritableFormatOf is FormatOf for a file that is to be written.
func WritableFormatOf(path string) (Format, error) {
	return findFormat(slices.DeleteFunc(slices.Clone(Formats), func(format Format) bool { return format.write == nil }), path)
}

func findFormat(formats []Format, path string) (Format, error) {
	i := slices.IndexFunc(formats, func(format Format) bool { return strings.EqualFold(filepath.Ext(path), format.Extension) })
	if i < 0 {
		return Format{}, fault.Invalid("%s must end in one of %s", path,
			fault.List(formats, len(formats), func(format Format) string { return format.Extension }))
	}
	return formats[i], nil
}

// File returns the file that holds the timeline at a path.
func (f Format) File(path string) string { return filepath.Join(path, f.timelineFile) }

// Write returns the contents of a file.
func (f Format) Write(sequence *model.Sequence, lost *model.Omissions) ([]byte, error) {
	for _, s := range sequence.All() {
		for item := range s.Items {
			lost.AddEffectsOf(item, f.hasTransforms)
		}
	}
	return f.write(sequence, lost)
}

// Document is what a file holds.
type Document struct {
	*model.Sequence
	LeftOut  model.Omissions
	Warnings []string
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
	if document.Folder = filepath.Dir(path); format.zipped {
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

// readXML goes by the root, since both kinds of Final Cut file are often named .xml.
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
