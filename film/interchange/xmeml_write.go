package interchange

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type xmemlWriter struct {
	lost *Omissions
	// ids has the files and sequences that have been described, and counts the items.
	ids map[any]string
	// stills has how long each must last, since Premiere holds one no longer than its file's duration.
	stills map[*Media]ticks
}

func writeXMEML(s *Sequence, lost *Omissions) ([]byte, error) {
	w := xmemlWriter{lost, map[any]string{}, map[*Media]ticks{}}
	for _, sequence := range s.All() {
		for item := range sequence.Items {
			if item.Media != nil && item.Media.Still {
				w.stills[item.Media] = max(w.stills[item.Media], item.sourceLength())
			}
		}
		if rate := sequence.Format.Rate; !hasTimebase(rate) {
			return nil, fault.Invalid("Final Cut 7 XML has only whole and NTSC rates, and %q is at %s fps; use .otio or .fcpxml", sequence.Name, rate)
		}
	}
	return tag("xmeml", "version", "4").add(w.sequence(s)).document()
}

func hasTimebase(rate mediatime.Rate) bool {
	return rate.Den == 1 || rate.Num != 0 && rate == mediatime.NewRate(rate.Nominal()*1000, 1001)
}

func flag(name string, value bool) *element {
	return leaf(name, strings.ToUpper(strconv.FormatBool(value)))
}

func xmemlRate(rate mediatime.Rate) *element {
	return tag("rate").add(leaf("timebase", rate.Nominal()), flag("ntsc", rate.Den != 1))
}

func xmemlTimecode(code mediatime.Timecode) *element {
	label := mediatime.Timecode{Frame: code.Frame, Rate: code.Rate.Labelling(code.Drop), Drop: code.Drop}
	return tag("timecode").add(xmemlRate(code.Rate), leaf("string", label), leaf("frame", code.Frame),
		leaf("displayformat", dropFormat(code.Drop)))
}

func xmemlPicture(width, height int, rate mediatime.Rate) *element {
	return tag("samplecharacteristics").add(xmemlRate(rate), leaf("width", width), leaf("height", height), leaf("pixelaspectratio", "square"))
}

// named starts an element that has an id, and reports whether this is its first use, which must describe it.
func (w xmemlWriter) named(name string, key any) (e *element, first bool) {
	if first = w.ids[key] == ""; first {
		w.ids[key] = fmt.Sprintf("%s-%d", name, len(w.ids)+1)
	}
	return tag(name, "id", w.ids[key]), first
}

// members are the items that each clip became: its picture, and one for each channel of its sound.
type members map[member][]linked

type member struct {
	clip  id.Clip
	start ticks
}

type linked struct{ item, link *element }

func (w xmemlWriter) sequence(s *Sequence) *element {
	e, first := w.named("sequence", s)
	if !first {
		return e
	}
	rate, clips := s.Format.Rate, members{}
	video := tag("video").add(tag("format").add(xmemlPicture(s.Format.Width, s.Format.Height, rate)))
	audio := tag("audio").add(tag("format").add(tag("samplecharacteristics").add(leaf("depth", 16), leaf("samplerate", 48000))))
	stereo := func(item Item) bool { return item.Sequence != nil || item.Media.Channels > 1 }
	for _, track := range separated(s.Tracks) {
		if track.Kind == timeline.Video {
			video.add(w.track(track, len(video.children), 0, s.Format, clips))
			continue
		}
		// The format has a track for each channel. The attributes tell Premiere that two are one.
		for channel, part := range []Track{track, track.only(stereo)} {
			audio.add(w.track(part, len(audio.children), channel+1, s.Format, clips).
				with("currentExplodedTrackIndex", strconv.Itoa(channel), "totalExplodedTrackCount", "2", "premiereTrackType", "Stereo"))
		}
	}
	for _, group := range clips {
		for _, one := range group {
			for _, other := range group {
				if len(group) > 1 {
					one.item.add(other.link)
				}
			}
		}
	}
	e.with("explodedTracks", "true").add(leaf("name", s.Name), leaf("duration", rate.Count(s.Length)), xmemlRate(rate), xmemlTimecode(s.Start), tag("media").add(video, audio))
	for _, marker := range s.Markers {
		out := int64(-1)
		if marker.Length > 0 {
			out = rate.Count(marker.Start + marker.Length)
		}
		w.lost.addIf(marker.Kind != timeline.Note, lostMarkerKinds, marker.Name)
		e.add(tag("marker").add(leaf("name", marker.Name), leaf("comment", marker.Note), leaf("in", rate.Count(marker.Start)), leaf("out", out)))
	}
	return e
}

func (w xmemlWriter) track(track Track, number, channel int, format mediatime.Format, clips members) *element {
	e, rate := tag("track", "MZ.TrackName", track.Name), format.Rate
	for _, item := range track.Items {
		fades := item.PictureFade
		if track.Kind == timeline.Audio {
			fades = item.SoundFade
		}
		in, out := item.fadeLengths(fades, rate)
		e.add(xmemlFade(mediatime.Span(item.Start, in), fromBlack, track.Kind, rate))
		clip := w.item(item, channel, format)
		if in > 0 || item.entry.Length() > 0 { // the transition says where that edge is
			*clip.child("start") = *leaf("start", -1)
		}
		if out > 0 || item.Transition != nil {
			*clip.child("end") = *leaf("end", -1)
		}
		link := tag("link").add(leaf("linkclipref", clip.attribute("id")), leaf("mediatype", track.Kind), leaf("trackindex", number), leaf("clipindex", len(e.children)+1))
		key := member{item.ID, item.Start}
		clips[key] = append(clips[key], linked{clip, link})
		e.add(clip, xmemlTransition(item, track.Kind, rate), xmemlFade(mediatime.Span(item.End()-out, out), toBlack, track.Kind, rate))
	}
	return e.add(flag("enabled", !track.Disabled), flag("locked", false))
}

// item writes a clip's picture, or a channel of its sound.
func (w xmemlWriter) item(item Item, channel int, format mediatime.Format) *element {
	name, rate := "clipitem", format.Rate
	if item.IsTitle() {
		name = "generatoritem"
	}
	e, _ := w.named(name, len(w.ids))
	reach, whole := item.Reach(), item.whole()
	in := max(reach.Start-whole.Start, 0).Floor(rate.Frame())
	if !item.retimed() {
		in = rate.Snap(reach.Start - whole.Start)
	}
	duration := max(rate.Snap(whole.Length()), in+reach.Length())
	e.add(leaf("name", item.Name), flag("enabled", !item.Disabled), leaf("duration", rate.Count(duration)), xmemlRate(rate),
		leaf("start", rate.Count(item.Start)), leaf("end", rate.Count(item.End())),
		leaf("in", rate.Count(in)), leaf("out", rate.Count(in+reach.Length())))
	if exact := item.SourceOf(reach); !item.retimed() {
		e.add(leaf("pproTicksIn", int64(exact.Start*premiereTicks)), leaf("pproTicksOut", int64(exact.End*premiereTicks)))
	}
	switch {
	case item.IsTitle():
		e.add(xmemlEffect("Text", "Text", "Text", "generator", timeline.Video).add(xmemlParameter("str", item.Name)))
	case item.Sequence != nil:
		e.add(w.sequence(item.Sequence))
	case item.Media.Still:
		e.add(flag("stillframe", true), w.file(item.Media, rate))
	default:
		e.add(w.file(item.Media, rate))
	}
	if channel == 0 {
		e.add(w.looks(item, in, format)...)
	}
	if item.retimed() {
		e.add(xmemlRemap(item, in, duration, rate))
	}
	if channel > 0 {
		e.with("premiereChannelType", cmp.Or(when(item.Media != nil && item.Media.Channels == 1, "mono"), "stereo"))
		e.add(tag("sourcetrack").add(leaf("mediatype", timeline.Audio), leaf("trackindex", channel)), w.level(item, channel))
	}
	return e
}

func (w xmemlWriter) level(item Item, channel int) *element {
	const loudest = 12
	if item.Gain == 0 {
		return nil
	}
	w.lost.addIf(channel == 1 && item.Gain > loudest, "gain above 12 dB", string(item.ID))
	level := strconv.FormatFloat(math.Pow(10, min(item.Gain, loudest)/20), 'f', 8, 64)
	return tag("filter").add(xmemlEffect("Audio Levels", "audiolevels", "audiolevels", "audiolevels", timeline.Audio).add(xmemlParameter("level", level)))
}

func (w xmemlWriter) file(media *Media, rate mediatime.Rate) *element {
	e, first := w.named("file", media)
	if !first {
		return e
	}
	if hasTimebase(media.Rate) {
		rate = media.Rate
	}
	streams := tag("media")
	if media.Picture {
		size := storedSize(media.format().Size(), media.Turn)
		streams.add(tag("video").add(xmemlPicture(size.X, size.Y, rate)))
		e.with(turnAttribute, when(media.Turn != 0, strconv.Itoa(media.Turn)))
	}
	if media.Channels > 0 {
		streams.add(tag("audio").add(leaf("channelcount", media.Channels)))
	}
	e.add(leaf("name", media.Name()), leaf("pathurl", strings.Replace(media.url(), "file://", "file://localhost", 1)), xmemlRate(rate))
	e.add(leaf("duration", rate.Count(max(media.Length, w.stills[media]))))
	return e.add(xmemlTimecode(mediatime.Timecode{Frame: rate.Count(media.Start), Rate: rate, Drop: media.drop()}), streams)
}

func xmemlEffect(name, effectID, category, effectType string, kind timeline.TrackKind) *element {
	return tag("effect").add(leaf("name", name), leaf("effectid", effectID), leaf("effectcategory", category), leaf("effecttype", effectType), leaf("mediatype", kind))
}

func xmemlParameter(name string, value any) *element {
	return tag("parameter").add(leaf("parameterid", name), leaf("name", name), leaf("value", value))
}

// xmemlRemap gives a speed, and the graph from frames of the retimed media to frames of the file.
func xmemlRemap(item Item, in, duration ticks, rate mediatime.Rate) *element {
	graph, reach := xmemlParameter("graphdict", 0), item.Reach()
	for i, at := range []ticks{0, in, in + reach.Length(), duration} {
		frame := max(item.sourceAt(reach.Start-in+at), 0).Over(rate.Frame())
		graph.add(tag("keyframe").add(leaf("when", rate.Count(at)), leaf("value", strconv.FormatFloat(frame, 'f', -1, 64)),
			flag("speedvirtualkf", true), flag([]string{"speedkfstart", "speedkfin", "speedkfout", "speedkfend"}[i], true)))
	}
	return tag("filter").add(xmemlEffect("Time Remap", "timeremap", "motion", "motion", timeline.Video).add(
		xmemlParameter("variablespeed", 0), xmemlParameter("speed", strconv.FormatFloat(100*math.Abs(item.factor()), 'f', 8, 64)),
		xmemlParameter("reverse", cmp.Or(when(item.factor() < 0, "TRUE"), "FALSE")), xmemlParameter("frameblending", "FALSE"), graph))
}

func xmemlTransition(item Item, kind timeline.TrackKind, rate mediatime.Rate) *element {
	if item.Transition == nil {
		return nil
	}
	sides, effect := item.exit(), crossDissolve()
	if kind == timeline.Audio {
		effect = xmemlEffect("Cross Fade (+3dB)", "KGAudioTransCrossFade3dB", "audio", "transition", kind)
	}
	alignment := cmp.Or(when(sides.Before == 0, "start"), when(sides.After == 0, "end"), "center")
	return xmemlBlend(blend{span: sides.Around(item.End()), cut: item.End(), alignment: alignment}, effect, rate)
}

func crossDissolve() *element {
	return xmemlEffect("Cross Dissolve", "Cross Dissolve", "Dissolve", "transition", timeline.Video)
}

func xmemlBlend(b blend, effect *element, rate mediatime.Rate) *element {
	return tag("transitionitem").add(leaf("start", rate.Count(b.Start)), leaf("end", rate.Count(b.End)), leaf("alignment", b.alignment),
		leaf("cutPointTicks", int64((b.cut-b.Start)*premiereTicks)), xmemlRate(rate), effect)
}
