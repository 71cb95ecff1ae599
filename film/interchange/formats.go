package interchange

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/mediatime"
)

// Format is a kind of timeline file.
type Format struct {
	Name   string
	Ending string
	// inside names the timeline's file, for a format that is a folder.
	inside string
	read   func(*reading, string) *Sequence
	write  func(*Sequence, *Omissions) ([]byte, error)
}

// Formats lists them all.
var Formats = []Format{
	{Name: "OpenTimelineIO", Ending: ".otio", read: readOTIO, write: writeOTIO},
	{Name: "FCPXML", Ending: ".fcpxml", read: readXML, write: writeFCPXML},
	{Name: "FCPXML bundle", Ending: ".fcpxmld", inside: "Info.fcpxml", read: readXML, write: writeFCPXML},
	{Name: "Final Cut 7 XML", Ending: ".xml", read: readXML, write: writeXMEML},
	{Name: "CMX 3600 EDL", Ending: ".edl", read: readEDL, write: writeEDL},
}

// FormatOf goes by a path's ending.
func FormatOf(path string) (Format, error) {
	i := slices.IndexFunc(Formats, func(format Format) bool { return strings.EqualFold(filepath.Ext(path), format.Ending) })
	if i < 0 {
		return Format{}, fault.New(fault.InvalidArgument, "%s must end in one of %s", path,
			fault.List(Formats, len(Formats), func(format Format) string { return format.Ending }))
	}
	return Formats[i], nil
}

// File returns the file that holds the timeline at a path.
func (f Format) File(path string) string { return filepath.Join(path, f.inside) }

// Write returns the contents of a file.
func (f Format) Write(sequence *Sequence, lost *Omissions) ([]byte, error) {
	return f.write(sequence, lost)
}

// Rates are for a file that does not state its own.
type Rates struct {
	// Given is the user's word, and Likely is tried first without it.
	Given, Likely mediatime.Rate
}

// Document is what a file holds.
type Document struct {
	*Sequence
	LeftOut  Omissions
	Warnings []string
}

// Open reads the timeline at a path.
func Open(path string, rates Rates) (Document, error) {
	format, err := FormatOf(path)
	if err != nil {
		return Document{}, err
	}
	path = format.File(path)
	switch info, err := os.Stat(path); {
	case err != nil:
		return Document{}, fault.New(fault.From(err).Code, "there is no timeline to read: %v", err)
	case !info.Mode().IsRegular():
		return Document{}, fault.New(fault.InvalidArgument, "%s is a folder or a device; name a file", path)
	case info.Size() > maxBytes:
		return Document{}, fault.New(fault.OutOfRange, "%s has %d bytes; the limit for a timeline is %d", path, info.Size(), maxBytes)
	}
	file, err := os.Open(path)
	if err != nil {
		return Document{}, err
	}
	defer file.Close()
	text, err := textfile.Read(io.LimitReader(file, maxBytes))
	if err != nil {
		return Document{}, fault.New(fault.InvalidArgument, "%s is not Unicode text (%v); save it as UTF-8", path, err)
	}
	document, err := format.Read(text, rates)
	if err != nil {
		return Document{}, fault.New(fault.From(err).Code, "%s cannot be imported: %v", path, err)
	}
	return document, nil
}

// Read returns a timeline whose items lie on frames and never overlap.
func (f Format) Read(text string, rates Rates) (Document, error) {
	if strings.TrimSpace(text) == "" {
		return Document{}, fault.New(fault.InvalidArgument, "it is empty")
	}
	r := newReading(rates)
	sequence := f.read(r, text)
	if r.err == nil {
		r.tidyAll(sequence)
	}
	return Document{sequence, r.lost, r.warnings}, r.err
}
