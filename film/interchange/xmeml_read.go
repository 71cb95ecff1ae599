package interchange

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// premiereTicks is how many of Premiere's ticks make one of caskfilm's.
const premiereTicks = 254_016_000_000 / mediatime.Second

// xmemlReader reads Final Cut 7 XML, which Premiere and Resolve write too. Items are in xmeml_items.go.
type xmemlReader struct {
	*reading
	// defined holds the files and sequences that have ids. Each is described once, and elsewhere only named.
	defined   map[[2]string]*element
	media     map[*element]*Media
	sequences map[*element]*Sequence
	depth     int
}

func readXMEML(shared *reading, root *element) *Sequence {
	r := xmemlReader{reading: shared, defined: map[[2]string]*element{}, media: map[*element]*Media{}, sequences: map[*element]*Sequence{}}
	var uses, films []*element
	root.walk(func(e *element) bool {
		if key := [2]string{e.name, e.attribute("id")}; (e.name == "file" || e.name == "sequence") && key[1] != "" && len(e.children) > 0 && r.defined[key] == nil {
			r.defined[key] = e
		} else if e.name == "clipitem" {
			uses = append(uses, e.all("sequence")...)
		}
		return true
	})
	nested := map[*element]bool{}
	for _, use := range uses {
		nested[r.definition(use)] = true
	}
	root.walk(func(e *element) bool {
		if e.name == "sequence" {
			films = append(films, r.definition(e))
		}
		return e.name != "sequence" && e.name != "clip"
	})
	if len(films) == 0 {
		r.fail("it holds no timeline: there is no <sequence> in it")
		return nil
	}
	main := films[max(slices.IndexFunc(films, func(e *element) bool { return !nested[e] }), 0)]
	for _, other := range films {
		r.lost.addIf(other != main && !nested[other], lostTimelines, other.value("name"))
	}
	return r.sequence(main)
}

func (r xmemlReader) definition(e *element) *element {
	return cmp.Or(r.defined[[2]string{e.name, e.attribute("id")}], e)
}

func isTrue(text string) bool  { return strings.EqualFold(text, "true") }
func isFalse(text string) bool { return strings.EqualFold(text, "false") }

func (r xmemlReader) rateOf(e *element, inherited mediatime.Rate) mediatime.Rate {
	base := r.number("<timebase>", e.value("rate", "timebase"))
	if base == 0 {
		return inherited
	} else if isTrue(e.value("rate", "ntsc")) {
		base = math.Round(base) * 1000 / 1001
	}
	return r.rate(base)
}

// count reads a number of frames as a time.
func (r xmemlReader) count(e *element, name string, rate mediatime.Rate) ticks {
	return r.frames(r.number("<"+name+">", e.value(name)), rate)
}

func (r xmemlReader) timecode(e *element, inherited mediatime.Rate) mediatime.Timecode {
	code := mediatime.Timecode{Rate: r.rateOf(e, inherited), Drop: e.value("displayformat") == "DF"}
	label := relabelled(e.value("string"), code.Drop)
	if e.value("frame") != "" {
		code.Frame = code.Rate.Count(r.count(e, "frame", code.Rate))
	} else if labelled, err := mediatime.ParseTimecode(label, code.Rate.Labelling(code.Drop)); err == nil {
		code.Frame = labelled.Frame
	}
	return code
}

// relabelled gives a timecode the last separator that says whether it is drop-frame.
func relabelled(label string, drop bool) string {
	if last := strings.LastIndexAny(label, ":;.,"); last >= 0 {
		return label[:last] + cmp.Or(when(drop, ";"), ":") + label[last+1:]
	}
	return label
}

func (r xmemlReader) size(characteristics *element) (width, height int) {
	return int(r.number("<width>", characteristics.value("width"))), int(r.number("<height>", characteristics.value("height")))
}

func (r xmemlReader) sequence(e *element) *Sequence {
	if known := r.sequences[e]; known != nil {
		return known
	}
	s, picture := &Sequence{Name: e.value("name")}, e.child("media", "video", "format", "samplecharacteristics")
	r.sequences[e] = s
	r.depth++
	if s.Format.Rate = r.rateOf(e, r.rateOf(picture, mediatime.Rate{})); s.Format.Rate.Num == 0 {
		r.fail("sequence %.80q has no <rate>", cmp.Or(s.Name, e.attribute("id")))
	}
	if r.checkSize(0, r.depth); r.err != nil {
		return s
	}
	rate := s.Format.Rate
	s.Format.Width, s.Format.Height = r.size(picture)
	s.Start, s.Length, s.Markers = r.timecode(e.child("timecode"), rate), r.count(e, "duration", rate), r.markers(e, rate)
	s.Start.Frame = rate.Count(s.Start.Rate.Time(s.Start.Frame))
	for _, kind := range []timeline.TrackKind{timeline.Video, timeline.Audio} {
		for _, track := range e.child("media", string(kind)).all("track") {
			// Premiere writes a stereo track as two.
			if r.number("currentExplodedTrackIndex", track.attribute("currentExplodedTrackIndex")) == 0 && r.spend(1) {
				r.track(track, kind, s)
			}
		}
	}
	return s
}

func (r xmemlReader) markers(e *element, rate mediatime.Rate) (markers []timeline.Marker) {
	for _, found := range e.all("marker") {
		at := r.count(found, "in", rate)
		place := spot{Start: at, Length: max(r.count(found, "out", rate)-at, 0)}
		markers = append(markers, timeline.Marker{Spot: place, Name: found.value("name"), Note: found.value("comment")})
	}
	return markers
}

func (r xmemlReader) described(file *element, inherited mediatime.Rate) *Media {
	if known := r.media[file]; known != nil {
		return known
	}
	rate := r.rateOf(file, inherited)
	code := r.timecode(file.child("timecode"), rate)
	media := Media{
		Path: cmp.Or(pathOf(file.value("pathurl")), file.value("name"), file.attribute("id")), Anchor: library.Anchor{Stated: true, Start: code.Rate.Time(code.Frame)},
		Length: r.count(file, "duration", rate), Rate: rate, Picture: file.child("media", "video") != nil,
	}
	picture := file.child("media", "video", "samplecharacteristics")
	// With pixels of another shape, the stated size is not the one that is seen.
	if shape := picture.value("pixelaspectratio"); shape == "" || strings.EqualFold(shape, "square") {
		media.Turn = map[string]int{"90": 90, "180": 180, "270": 270}[file.attribute(turnAttribute)]
		size := storedSize(image.Pt(r.size(picture)), media.Turn)
		media.Width, media.Height = size.X, size.Y
	}
	if sound := file.child("media", "audio"); sound != nil {
		media.Channels = max(int(r.number("<channelcount>", sound.value("channelcount"))), 1)
	}
	r.media[file] = r.file(media)
	return r.media[file]
}
