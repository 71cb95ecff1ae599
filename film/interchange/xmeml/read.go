// Package xmeml reads and writes Final Cut 7 XML, which Premiere and Resolve use too.
package xmeml

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type (
	ticks = mediatime.Ticks
	span  = mediatime.Range
)

// premiereTicks is how many of Premiere's ticks make one of caskfilm's.
const premiereTicks = 254_016_000_000 / mediatime.Second

// reader reads sequences and files. Items are in read_items.go.
type reader struct {
	*model.Reader
	// defined holds the files and sequences that have ids. Each is described once, and elsewhere only named.
	defined   map[[2]string]*xmltree.Element
	media     map[*xmltree.Element]*model.Media
	sequences map[*xmltree.Element]*model.Sequence
	depth     int
}

// Read returns the first sequence in a document that no other nests.
func Read(shared *model.Reader, root *xmltree.Element) *model.Sequence {
	r := reader{
		Reader:    shared,
		defined:   map[[2]string]*xmltree.Element{},
		media:     map[*xmltree.Element]*model.Media{},
		sequences: map[*xmltree.Element]*model.Sequence{},
	}
	var uses, films []*xmltree.Element
	root.Walk(func(e *xmltree.Element) bool {
		key := [2]string{e.Name, e.Attr("id")}
		defines := (e.Name == "file" || e.Name == "sequence") && key[1] != "" && len(e.Children) > 0
		if defines && r.defined[key] == nil {
			r.defined[key] = e
		} else if e.Name == "clipitem" {
			uses = append(uses, e.All("sequence")...)
		}
		return true
	})
	nested := map[*xmltree.Element]bool{}
	for _, use := range uses {
		nested[r.definition(use)] = true
	}
	root.Walk(func(e *xmltree.Element) bool {
		if e.Name == "sequence" {
			films = append(films, r.definition(e))
		}
		return e.Name != "sequence" && e.Name != "clip"
	})
	if len(films) == 0 {
		r.Fail("it holds no timeline: there is no <sequence> in it")
		return nil
	}
	main := films[max(slices.IndexFunc(films, func(e *xmltree.Element) bool { return !nested[e] }), 0)]
	for _, other := range films {
		r.Lost.AddIf(other != main && !nested[other], model.LostTimelines, other.Value("name"))
	}
	return r.sequence(main)
}

func (r reader) definition(e *xmltree.Element) *xmltree.Element {
	return cmp.Or(r.defined[[2]string{e.Name, e.Attr("id")}], e)
}

func isTrue(text string) bool { return strings.EqualFold(text, "true") }

func isFalse(text string) bool { return strings.EqualFold(text, "false") }

func (r reader) rateOf(e *xmltree.Element, inherited mediatime.Rate) mediatime.Rate {
	base := r.Number("<timebase>", e.Value("rate", "timebase"))
	if base == 0 {
		return inherited
	}
	if isTrue(e.Value("rate", "ntsc")) {
		base = math.Round(base) * 1000 / 1001
	}
	return r.Rate(base)
}

// frames reads a number of frames as a time.
func (r reader) frames(e *xmltree.Element, name string, rate mediatime.Rate) ticks {
	return r.Frames(r.Number("<"+name+">", e.Value(name)), rate)
}

func (r reader) timecode(e *xmltree.Element, inherited mediatime.Rate) mediatime.Timecode {
	code := mediatime.Timecode{Rate: r.rateOf(e, inherited), Drop: e.Value("displayformat") == "DF"}
	label := model.WithDropSeparator(e.Value("string"), code.Drop)
	if e.Value("frame") != "" {
		code.Frame = code.Rate.Count(r.frames(e, "frame", code.Rate))
	} else if labelled, err := mediatime.ParseTimecode(label, code.Rate.TimecodeRate(code.Drop)); err == nil {
		code.Frame = labelled.Frame
	}
	return code
}

func (r reader) size(characteristics *xmltree.Element) (width, height int) {
	return int(r.Number("<width>", characteristics.Value("width"))), int(r.Number("<height>", characteristics.Value("height")))
}

func (r reader) sequence(e *xmltree.Element) *model.Sequence {
	if known := r.sequences[e]; known != nil {
		return known
	}
	s := &model.Sequence{Name: e.Value("name")}
	picture := e.Child("media", "video", "format", "samplecharacteristics")
	r.sequences[e] = s
	r.depth++
	s.Format.Rate = r.rateOf(e, r.rateOf(picture, mediatime.Rate{}))
	if s.Format.Rate.Num == 0 {
		r.Fail("sequence %.80q has no <rate>", cmp.Or(s.Name, e.Attr("id")))
	}
	r.CheckSize(0, r.depth)
	if r.Err != nil {
		return s
	}
	rate := s.Format.Rate
	s.Format.Width, s.Format.Height = r.size(picture)
	s.Start = r.timecode(e.Child("timecode"), rate)
	s.Length = r.frames(e, "duration", rate)
	s.Markers = r.markers(e, rate)
	s.Start.Frame = rate.Count(s.Start.Rate.Time(s.Start.Frame))
	for _, kind := range []timeline.TrackKind{timeline.Video, timeline.Audio} {
		for _, track := range e.Child("media", string(kind)).All("track") {
			// Premiere writes a stereo track as two.
			if r.Number("currentExplodedTrackIndex", track.Attr("currentExplodedTrackIndex")) == 0 && r.CountItems(1) {
				r.track(track, kind, s)
			}
		}
	}
	return s
}

func (r reader) markers(e *xmltree.Element, rate mediatime.Rate) (markers []timeline.Marker) {
	for _, found := range e.All("marker") {
		at := r.frames(found, "in", rate)
		place := timeline.RelativeTime[id.Marker]{Start: at, Length: max(r.frames(found, "out", rate)-at, 0)}
		markers = append(markers, timeline.Marker{RelativeTime: place, Name: found.Value("name"), Note: found.Value("comment")})
	}
	return markers
}

func (r reader) fileMedia(file *xmltree.Element, inherited mediatime.Rate) *model.Media {
	if known := r.media[file]; known != nil {
		return known
	}
	rate := r.rateOf(file, inherited)
	code := r.timecode(file.Child("timecode"), rate)
	media := model.Media{
		Path:       cmp.Or(model.PathOf(file.Value("pathurl")), file.Value("name"), file.Attr("id")),
		Anchor:     library.Anchor{HasStart: true, Start: code.Rate.Time(code.Frame)},
		Length:     r.frames(file, "duration", rate),
		Rate:       rate,
		HasPicture: file.Child("media", "video") != nil,
	}
	picture := file.Child("media", "video", "samplecharacteristics")
	// With pixels of another shape, the stated size is not the one that is seen.
	if shape := picture.Value("pixelaspectratio"); shape == "" || strings.EqualFold(shape, "square") {
		media.Rotation = map[string]int{"90": 90, "180": 180, "270": 270}[file.Attr(rotationAttribute)]
		size := storedSize(image.Pt(r.size(picture)), media.Rotation)
		media.Width, media.Height = size.X, size.Y
	}
	if sound := file.Child("media", "audio"); sound != nil {
		media.Channels = max(int(r.Number("<channelcount>", sound.Value("channelcount"))), 1)
	}
	r.media[file] = r.InternMedia(media)
	return r.media[file]
}
