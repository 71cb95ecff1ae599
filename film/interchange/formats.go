// Package interchange reads and writes the timelines of other editors.
//
//	out  timeline ─▶ Describe ─▶ model.Sequence ─▶ a format's writer
//	in   a format's reader ─▶ model.Sequence ─▶ Normalize ─▶ the editor builds a timeline
//
// A format is a package with a reader and a writer, and one line in [Formats].
// Whatever a step cannot carry, it adds to [model.Omissions].
package interchange

import (
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/film/interchange/edl"
	"caskfilm/film/interchange/fcpxml"
	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/otio"
	"caskfilm/film/interchange/xmeml"
	"caskfilm/internal/fault"
)

// Format is a kind of timeline file.
type Format struct {
	Name      string
	Extension string
	// timelineFile names the timeline's file, for a format that is a folder.
	timelineFile string
	zipped       bool
	// hasTransforms means that it carries the transforms, opacity and fades of clips.
	hasTransforms bool
	read          func(*model.Reader, []byte) *model.Sequence
	// write is nil for a format that is only read.
	write func(*model.Sequence, *model.Omissions) ([]byte, error)
}

// Formats lists every format that can be read.
var Formats = []Format{
	{Name: "OpenTimelineIO", Extension: ".otio", read: otio.Read, write: otio.Write},
	{Name: "OpenTimelineIO bundle", Extension: ".otioz", zipped: true, read: otio.Read},
	{Name: "OpenTimelineIO bundle", Extension: ".otiod", timelineFile: otioBundleTimeline, read: otio.Read},
	{Name: "FCPXML", Extension: ".fcpxml", hasTransforms: true, read: readXML, write: fcpxml.Write},
	{Name: "FCPXML bundle", Extension: ".fcpxmld", timelineFile: "Info.fcpxml", hasTransforms: true, read: readXML, write: fcpxml.Write},
	{Name: "Final Cut 7 XML", Extension: ".xml", hasTransforms: true, read: readXML, write: xmeml.Write},
	{Name: "CMX 3600 EDL", Extension: ".edl", read: edl.Read, write: edl.Write},
}

// FormatOf returns the format that a path's extension names.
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
