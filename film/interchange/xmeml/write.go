package xmeml

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type writer struct {
	lost *model.Omissions
	// ids has the files and sequences that have been described, and counts the items.
	ids map[any]string
	// stills has how long each must last, since Premiere holds one no longer than its file's duration.
	stills map[*model.Media]ticks
}

// Write returns an xmeml version 4 document of one sequence.
func Write(s *model.Sequence, lost *model.Omissions) ([]byte, error) {
	w := writer{lost: lost, ids: map[any]string{}, stills: map[*model.Media]ticks{}}
	for _, sequence := range s.All() {
		for item := range sequence.Items {
			if item.Media != nil && item.Media.Still {
				w.stills[item.Media] = max(w.stills[item.Media], item.NeededLength())
			}
		}
		if rate := sequence.Format.Rate; !hasTimebase(rate) {
			return nil, fault.Invalid("Final Cut 7 XML has only whole and NTSC rates, and %q is at %s fps; use .otio or .fcpxml", sequence.Name, rate)
		}
	}
	return xmltree.New("xmeml", "version", "4").Add(w.sequence(s)).Marshal()
}

func hasTimebase(rate mediatime.Rate) bool {
	return rate.Den == 1 || rate.Num != 0 && rate == mediatime.NewRate(rate.Nominal()*1000, 1001)
}

// withID starts an element that has an id, and reports whether this is its first use, which must describe it.
func (w writer) withID(name string, key any) (e *xmltree.Element, first bool) {
	first = w.ids[key] == ""
	if first {
		w.ids[key] = fmt.Sprintf("%s-%d", name, len(w.ids)+1)
	}
	return xmltree.New(name, "id", w.ids[key]), first
}

// linkGroups are the items that each clip became: its picture, and one for each channel of its sound.
type linkGroups map[linkKey][]linkedItem

type linkKey struct {
	clip  id.Clip
	start ticks
}

type linkedItem struct{ item, link *xmltree.Element }

func (w writer) sequence(s *model.Sequence) *xmltree.Element {
	e, first := w.withID("sequence", s)
	if !first {
		return e
	}
	rate, clips := s.Format.Rate, linkGroups{}
	video := xmltree.New("video").Add(xmltree.New("format").Add(pictureElement(s.Format.Width, s.Format.Height, rate)))
	samples := xmltree.New("samplecharacteristics").AddLeaf("depth", 16).AddLeaf("samplerate", 48000)
	audio := xmltree.New("audio").Add(xmltree.New("format").Add(samples))
	stereo := func(item model.Item) bool { return item.Sequence != nil || item.Media.Channels > 1 }
	for _, track := range model.SplitAudio(s.Tracks) {
		if track.Kind == timeline.Video {
			video.Add(w.track(track, len(video.Children), 0, s.Format, clips))
			continue
		}
		// The format has a track for each channel. The attributes tell Premiere that two are one.
		for channel, part := range []model.Track{track, track.Filter(stereo)} {
			audio.Add(w.track(part, len(audio.Children), channel+1, s.Format, clips).
				With("currentExplodedTrackIndex", strconv.Itoa(channel), "totalExplodedTrackCount", "2", "premiereTrackType", "Stereo"))
		}
	}
	for _, group := range clips {
		for _, one := range group {
			for _, other := range group {
				if len(group) > 1 {
					one.item.Add(other.link)
				}
			}
		}
	}
	e.With("explodedTracks", "true").AddLeaf("name", s.Name).AddLeaf("duration", rate.Count(s.Length))
	e.Add(rateElement(rate), timecodeElement(s.Start), xmltree.New("media").Add(video, audio))
	for _, marker := range s.Markers {
		out := int64(-1)
		if marker.Length > 0 {
			out = rate.Count(marker.Start + marker.Length)
		}
		w.lost.AddIf(marker.Kind != timeline.Note, model.LostMarkerKinds, marker.Name)
		e.Add(xmltree.New("marker").
			AddLeaf("name", marker.Name).
			AddLeaf("comment", marker.Note).
			AddLeaf("in", rate.Count(marker.Start)).
			AddLeaf("out", out))
	}
	return e
}

func (w writer) track(track model.Track, number, channel int, format mediatime.Format, clips linkGroups) *xmltree.Element {
	e, rate := xmltree.New("track", "MZ.TrackName", track.Name), format.Rate
	for _, item := range track.Items {
		fades := item.PictureFade
		if track.Kind == timeline.Audio {
			fades = item.SoundFade
		}
		in, out := item.FadeLengths(fades, rate)
		e.Add(fadeElement(mediatime.Span(item.Start, in), fromBlack, track.Kind, rate))
		clip := w.item(item, channel, format)
		if in > 0 || item.Incoming.Length() > 0 { // the transition says where that edge is
			*clip.Child("start") = *xmltree.Leaf("start", -1)
		}
		if out > 0 || item.Transition != nil {
			*clip.Child("end") = *xmltree.Leaf("end", -1)
		}
		link := xmltree.New("link").
			AddLeaf("linkclipref", clip.Attr("id")).
			AddLeaf("mediatype", track.Kind).
			AddLeaf("trackindex", number).
			AddLeaf("clipindex", len(e.Children)+1)
		key := linkKey{item.ID, item.Start}
		clips[key] = append(clips[key], linkedItem{clip, link})
		e.Add(clip, dissolveElement(item, track.Kind, rate), fadeElement(mediatime.Span(item.End()-out, out), toBlack, track.Kind, rate))
	}
	return e.Add(boolElement("enabled", !track.Disabled), boolElement("locked", false))
}

// item writes a clip's picture, or a channel of its sound.
func (w writer) item(item model.Item, channel int, format mediatime.Format) *xmltree.Element {
	name, rate := "clipitem", format.Rate
	if item.IsTitle() {
		name = "generatoritem"
	}
	e, _ := w.withID(name, len(w.ids))
	reach, whole := item.SpanWithHandles(), item.FullSpan()
	in := max(reach.Start-whole.Start, 0).Floor(rate.Frame())
	if !item.Retimed() {
		in = rate.Snap(reach.Start - whole.Start)
	}
	duration := max(rate.Snap(whole.Length()), in+reach.Length())
	e.AddLeaf("name", item.Name).Add(boolElement("enabled", !item.Disabled))
	e.AddLeaf("duration", rate.Count(duration)).Add(rateElement(rate))
	e.AddLeaf("start", rate.Count(item.Start)).AddLeaf("end", rate.Count(item.End()))
	e.AddLeaf("in", rate.Count(in)).AddLeaf("out", rate.Count(in+reach.Length()))
	if exact := item.SourceOf(reach); !item.Retimed() {
		e.AddLeaf("pproTicksIn", int64(exact.Start*premiereTicks)).AddLeaf("pproTicksOut", int64(exact.End*premiereTicks))
	}
	switch {
	case item.IsTitle():
		e.Add(effectElement("Text", "Text", "Text", "generator", timeline.Video).Add(parameterElement("str", item.Name)))
	case item.Sequence != nil:
		e.Add(w.sequence(item.Sequence))
	case item.Media.Still:
		e.Add(boolElement("stillframe", true), w.file(item.Media, rate))
	default:
		e.Add(w.file(item.Media, rate))
	}
	if channel == 0 {
		e.Add(w.motionFilters(item, in, format)...)
	}
	if item.Retimed() {
		e.Add(timeRemapFilter(item, in, duration, rate))
	}
	if channel > 0 {
		e.With("premiereChannelType", cmp.Or(model.When(item.Media != nil && item.Media.Channels == 1, "mono"), "stereo"))
		e.Add(xmltree.New("sourcetrack").AddLeaf("mediatype", timeline.Audio).AddLeaf("trackindex", channel))
		e.Add(w.levelFilter(item, channel))
	}
	return e
}

func (w writer) levelFilter(item model.Item, channel int) *xmltree.Element {
	const maxGain = 12
	if item.Gain == 0 {
		return nil
	}
	w.lost.AddIf(channel == 1 && item.Gain > maxGain, "gain above 12 dB", string(item.ID))
	level := strconv.FormatFloat(math.Pow(10, min(item.Gain, maxGain)/20), 'f', 8, 64)
	effect := effectElement("Audio Levels", "audiolevels", "audiolevels", "audiolevels", timeline.Audio)
	return xmltree.New("filter").Add(effect.Add(parameterElement("level", level)))
}

func (w writer) file(media *model.Media, rate mediatime.Rate) *xmltree.Element {
	e, first := w.withID("file", media)
	if !first {
		return e
	}
	if hasTimebase(media.Rate) {
		rate = media.Rate
	}
	streams := xmltree.New("media")
	if media.HasPicture {
		size := storedSize(media.Format().Size(), media.Rotation)
		streams.Add(xmltree.New("video").Add(pictureElement(size.X, size.Y, rate)))
		e.With(rotationAttribute, model.When(media.Rotation != 0, strconv.Itoa(media.Rotation)))
	}
	if media.Channels > 0 {
		streams.Add(xmltree.New("audio").AddLeaf("channelcount", media.Channels))
	}
	e.AddLeaf("name", media.Name()).AddLeaf("pathurl", strings.Replace(media.URL(), "file://", "file://localhost", 1))
	e.Add(rateElement(rate)).AddLeaf("duration", rate.Count(max(media.Length, w.stills[media])))
	return e.Add(timecodeElement(mediatime.Timecode{Frame: rate.Count(media.Start), Rate: rate, Drop: media.DropFrame()}), streams)
}

// timeRemapFilter gives a speed, and the graph from frames of the retimed media to frames of the file.
func timeRemapFilter(item model.Item, in, duration ticks, rate mediatime.Rate) *xmltree.Element {
	graph, reach := parameterElement("graphdict", 0), item.SpanWithHandles()
	for i, at := range []ticks{0, in, in + reach.Length(), duration} {
		frame := max(item.SourceAt(reach.Start-in+at), 0).Over(rate.Frame())
		role := []string{"speedkfstart", "speedkfin", "speedkfout", "speedkfend"}[i]
		graph.Add(xmltree.New("keyframe").
			AddLeaf("when", rate.Count(at)).
			AddLeaf("value", strconv.FormatFloat(frame, 'f', -1, 64)).
			Add(boolElement("speedvirtualkf", true), boolElement(role, true)))
	}
	effect := effectElement("Time Remap", "timeremap", "motion", "motion", timeline.Video).Add(
		parameterElement("variablespeed", 0),
		parameterElement("speed", strconv.FormatFloat(100*math.Abs(item.SpeedFactor()), 'f', 8, 64)),
		parameterElement("reverse", formatBool(item.SpeedFactor() < 0)),
		parameterElement("frameblending", formatBool(false)),
		graph,
	)
	return xmltree.New("filter").Add(effect)
}
