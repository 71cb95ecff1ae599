package interchange

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"

	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// fcpxmlWriter makes the lowest video track the primary storyline, and connects all else to it, a lane for each track.
type fcpxmlWriter struct {
	lost      *Omissions
	resources *element
	ids       map[any]string
}

func writeFCPXML(s *Sequence, lost *Omissions) ([]byte, error) {
	w := fcpxmlWriter{lost, tag("resources"), map[any]string{}}
	project := tag("project", "name", s.Name).add(w.sequence(s))
	return tag("fcpxml", "version", "1.10").add(w.resources, tag("library").add(tag("event", "name", s.Name).add(project))).document()
}

func seconds(t ticks) string {
	common := mediatime.CommonStep(t.Abs(), mediatime.Second)
	if common == mediatime.Second {
		return fmt.Sprintf("%ds", t/common)
	}
	return fmt.Sprintf("%d/%ds", t/common, mediatime.Second/common)
}

// when returns a value, or else nothing, which leaves an attribute out.
func when(wanted bool, value string) string {
	if wanted {
		return value
	}
	return ""
}

// resource returns the id of one, which is made at its first use.
func (w fcpxmlWriter) resource(key any, describe func() *element) string {
	if w.ids[key] == "" {
		described := describe()
		w.ids[key] = fmt.Sprint("r", len(w.ids)+1)
		w.resources.add(described.with("id", w.ids[key]))
	}
	return w.ids[key]
}

func (w fcpxmlWriter) effect(name, uid string) string {
	return w.resource(uid, func() *element { return tag("effect", "name", name, "uid", uid) })
}

func (w fcpxmlWriter) format(format mediatime.Format) string {
	return w.resource(format, func() *element {
		e := tag("format", "width", strconv.Itoa(format.Width), "height", strconv.Itoa(format.Height))
		if format.Rate.Num == 0 {
			return e.with("name", "FFVideoFormatRateUndefined")
		}
		return e.with("frameDuration", fmt.Sprintf("%d/%ds", format.Rate.Den, format.Rate.Num))
	})
}

func (w fcpxmlWriter) asset(media *Media) string {
	return w.resource(media, func() *element {
		e := tag("asset", "name", media.Name(), "start", seconds(media.Start), "duration", seconds(media.Length))
		if media.Picture {
			e.with("hasVideo", "1", "videoSources", "1", "format", w.format(media.format()))
		}
		if media.Channels > 0 {
			e.with("hasAudio", "1", "audioSources", "1", "audioChannels", strconv.Itoa(media.Channels))
		}
		return e.add(tag("media-rep", "kind", "original-media", "src", media.url()))
	})
}

// host is an element of the primary storyline. Its clock says start at the beginning of its place.
type host struct {
	*element
	place span
	start ticks
}

func (w fcpxmlWriter) sequence(s *Sequence) *element {
	tracks := lists.Map(s.Tracks, func(track Track) Track { return insideMedia(track, s.Format.Rate) })
	pictures, sounds := ofKind(tracks, timeline.Video), ofKind(tracks, timeline.Audio)
	if len(pictures) == 0 {
		pictures = []Track{{Kind: timeline.Video}}
	}
	spine, hosts := w.primary(pictures[0], s)
	// on returns the host at a time, and that time on its clock.
	on := func(at ticks) (*element, string) {
		found := hosts[sort.Search(len(hosts)-1, func(i int) bool { return hosts[i].place.End > at })]
		return found.element, seconds(found.start + at - found.place.Start)
	}
	connect := func(track Track, lane int) {
		for _, run := range track.runs() {
			connected, _ := w.item(run[0], track, s)
			if len(run) > 1 {
				connected = tag("spine")
				for _, item := range run {
					clip, _ := w.item(item, track, s)
					connected.add(clip.with("offset", seconds(item.Start-run[0].Start)), w.transition(item, -run[0].Start, track.Kind))
				}
			}
			parent, offset := on(run[0].Start)
			parent.add(connected.with("lane", strconv.Itoa(lane), "offset", offset))
		}
	}
	for i, track := range pictures[1:] {
		connect(track, i+1)
	}
	for i, track := range sounds {
		connect(track, -i-1)
	}
	for _, track := range s.Tracks {
		w.lost.addIf(len(track.Items) > 0 && len(s.Tracks) > 2, "track names (each track is a lane)", track.Name)
		w.lost.addIf(track.Disabled || track.Muted, "the switches of tracks (their clips are switched off instead)", track.Name)
	}
	for _, marker := range s.Markers {
		if marker.Start > s.Length || len(hosts) == 0 {
			w.lost.Add(lostMarkers, marker.Name)
			continue
		}
		parent, start := on(marker.Start)
		e := tag("marker", "start", start, "duration", seconds(max(marker.Length, s.Format.Rate.Frame())), "value", marker.Name, "note", marker.Note)
		if marker.Kind == timeline.Chapter {
			e.name = "chapter-marker"
		}
		parent.add(e.with("completed", when(marker.Kind == timeline.ToDo, cmp.Or(when(marker.Done, "1"), "0"))))
	}
	return tag("sequence", "format", w.format(s.Format), "duration", seconds(s.Length), "tcStart", seconds(s.startTime()),
		"tcFormat", dropFormat(s.Start.Drop), "audioLayout", "stereo", "audioRate", "48k").add(spine)
}

func dropFormat(drop bool) string { return cmp.Or(when(drop, "DF"), "NDF") }

// primary fills the whole sequence, with gaps where the track has none of its own.
func (w fcpxmlWriter) primary(track Track, s *Sequence) (spine *element, hosts []host) {
	spine = tag("spine")
	var at ticks
	put := func(e *element, start, end ticks) {
		spine.add(e.with("offset", seconds(s.startTime()+at)))
		hosts, at = append(hosts, host{e, span{Start: at, End: end}, start}), end
	}
	gapUntil := func(end ticks) {
		if end > at {
			put(tag("gap", "name", "Gap", "start", "0s", "duration", seconds(end-at)), 0, end)
		}
	}
	for _, item := range track.Items {
		gapUntil(item.Start)
		clip, start := w.item(item, track, s)
		put(clip, start, item.End())
		spine.add(w.transition(item, s.startTime(), track.Kind))
	}
	gapUntil(s.Length)
	return spine, hosts
}

func (w fcpxmlWriter) transition(item Item, origin ticks, kind timeline.TrackKind) *element {
	if item.Transition == nil {
		return nil
	}
	place := item.exit().Around(origin + item.End())
	e := tag("transition", "name", "Cross Dissolve", "offset", seconds(place.Start), "duration", seconds(place.Length()))
	if kind == timeline.Video {
		e.add(tag("filter-video", "name", "Cross Dissolve", "ref", w.effect("Cross Dissolve", "FxPlug:4731E73A-8DAC-4113-9A30-AE85B1761265")))
	}
	return e.add(tag("filter-audio", "name", "Audio Crossfade", "ref", w.effect("Audio Crossfade", "FFAudioTransition")))
}

// item returns an element without its place, and what its clock says at its first frame.
func (w fcpxmlWriter) item(item Item, track Track, in *Sequence) (e *element, start ticks) {
	seen, heard := track.Kind == timeline.Video && !item.Hidden, item.heard() && !track.Muted
	origin, own := item.origin(), mediatime.Rate{}
	switch {
	case item.IsTitle():
		e = tag("title", "ref", w.effect("Basic Title", ".../Titles.localized/Bumper:Opener.localized/Basic Title.localized/Basic Title.moti"))
		e.add(leaf("text", item.Name))
	case item.Sequence != nil:
		nested := item.Sequence
		e = tag("ref-clip", "ref", w.resource(nested, func() *element { return tag("media", "name", nested.Name).add(w.sequence(nested)) }))
		origin, own = nested.startTime(), nested.Format.Rate
	case item.Media.Still:
		e = tag("video", "ref", w.asset(item.Media))
	default:
		format := in.Format // an asset-clip is otherwise taken to have the sequence's, whatever its asset says
		if item.Media.Picture {
			format = item.Media.format()
		}
		e = tag("asset-clip", "ref", w.asset(item.Media), "format", w.format(format), "tcFormat", dropFormat(item.Media.drop()))
		own = item.Media.Rate
	}
	if !item.timeless() {
		e.with("srcEnable", cmp.Or(when(!heard && track.Kind == timeline.Video, "video"), when(!seen, "audio")))
	}
	if start = origin + item.In; item.retimed() {
		whole := item.whole()
		start = in.Format.Rate.Snap(origin+item.Start-whole.Start) + in.Format.Rate.Frame()
		timeMap := tag("timeMap")
		times := []ticks{whole.Start, whole.End}
		if item.Held == nil { // a clip may run a part of a frame past its media, which is then held
			times = append(times, item.TimeOf(item.available()))
		}
		for _, at := range slices.Compact(slices.Sorted(slices.Values(times))) {
			source := origin + min(max(item.sourceAt(at), 0), item.available())
			timeMap.add(tag("timept", "time", seconds(start+at-item.Start), "value", seconds(source), "interp", "linear"))
		}
		e.add(timeMap)
	} else if own.Num != 0 && own != in.Format.Rate { // or Final Cut would change the speed of media whose rate is near the sequence's
		e.add(tag("conform-rate", "scaleEnabled", "0", "srcFrameRate", conformRates[own]))
	}
	if seen {
		e.add(adjustments(item, start, in.Format)...)
	}
	if heard {
		volume := tag("adjust-volume", "amount", when(item.Gain != 0, decimal(item.Gain)+"dB"))
		e.add(faded(volume, item, item.SoundFade, in.Format.Rate).unlessEmpty())
	}
	off := item.Disabled || track.Disabled || !seen && !heard
	return e.with("name", item.Name, "start", seconds(start), "duration", seconds(item.Length), "enabled", when(off, "0")), start
}

var conformRates = map[mediatime.Rate]string{
	{Num: 24000, Den: 1001}: "23.98", {Num: 24, Den: 1}: "24", {Num: 25, Den: 1}: "25", {Num: 30000, Den: 1001}: "29.97", {Num: 30, Den: 1}: "30",
	{Num: 48000, Den: 1001}: "47.95", {Num: 48, Den: 1}: "48", {Num: 50, Den: 1}: "50", {Num: 60000, Den: 1001}: "59.94", {Num: 60, Den: 1}: "60",
}
