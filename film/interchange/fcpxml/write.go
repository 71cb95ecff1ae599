package fcpxml

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// writer makes the lowest video track the primary storyline, and connects all else to it, a lane for each track.
type writer struct {
	lost      *model.Omissions
	resources *xmltree.Element
	ids       map[any]string
}

// Write returns an FCPXML 1.10 library of one project.
func Write(s *model.Sequence, lost *model.Omissions) ([]byte, error) {
	w := writer{lost: lost, resources: xmltree.New("resources"), ids: map[any]string{}}
	project := xmltree.New("project", "name", s.Name).Add(w.sequence(s))
	event := xmltree.New("event", "name", s.Name).Add(project)
	return xmltree.New("fcpxml", "version", "1.10").Add(w.resources, xmltree.New("library").Add(event)).Marshal()
}

func formatTime(t ticks) string {
	common := mediatime.CommonStep(t.Abs(), mediatime.Second)
	if common == mediatime.Second {
		return fmt.Sprintf("%ds", t/common)
	}
	return fmt.Sprintf("%d/%ds", t/common, mediatime.Second/common)
}

// resource returns the id of one, which is made at its first use.
func (w writer) resource(key any, describe func() *xmltree.Element) string {
	if w.ids[key] == "" {
		described := describe()
		w.ids[key] = fmt.Sprint("r", len(w.ids)+1)
		w.resources.Add(described.With("id", w.ids[key]))
	}
	return w.ids[key]
}

func (w writer) effect(name, uid string) string {
	return w.resource(uid, func() *xmltree.Element { return xmltree.New("effect", "name", name, "uid", uid) })
}

func (w writer) format(format mediatime.Format) string {
	return w.resource(format, func() *xmltree.Element {
		e := xmltree.New("format", "width", strconv.Itoa(format.Width), "height", strconv.Itoa(format.Height))
		if format.Rate.Num == 0 {
			return e.With("name", "FFVideoFormatRateUndefined")
		}
		return e.With("frameDuration", fmt.Sprintf("%d/%ds", format.Rate.Den, format.Rate.Num))
	})
}

func (w writer) asset(media *model.Media) string {
	return w.resource(media, func() *xmltree.Element {
		e := xmltree.New("asset", "name", media.Name(), "start", formatTime(media.Start), "duration", formatTime(media.Length))
		if media.HasPicture {
			e.With("hasVideo", "1", "videoSources", "1", "format", w.format(media.Format()))
		}
		if media.Channels > 0 {
			e.With("hasAudio", "1", "audioSources", "1", "audioChannels", strconv.Itoa(media.Channels))
		}
		return e.Add(xmltree.New("media-rep", "kind", "original-media", "src", media.URL()))
	})
}

// spineElement is an element of the primary storyline. Its clock says start at the beginning of its place.
type spineElement struct {
	*xmltree.Element
	place span
	start ticks
}

func (w writer) sequence(s *model.Sequence) *xmltree.Element {
	tracks := lists.Map(s.Tracks, func(track model.Track) model.Track { return clampToMedia(track, s.Format.Rate) })
	pictures, sounds := model.OfKind(tracks, timeline.Video), model.OfKind(tracks, timeline.Audio)
	if len(pictures) == 0 {
		pictures = []model.Track{{Kind: timeline.Video}}
	}
	spine, hosts := w.primaryStoryline(pictures[0], s)
	// on returns the host at a time, and that time on its clock.
	on := func(at ticks) (*xmltree.Element, string) {
		found := hosts[sort.Search(len(hosts)-1, func(i int) bool { return hosts[i].place.End > at })]
		return found.Element, formatTime(found.start + at - found.place.Start)
	}
	connect := func(track model.Track, lane int) {
		for _, run := range track.Runs() {
			connected, _ := w.item(run[0], track, s)
			if len(run) > 1 {
				connected = xmltree.New("spine")
				for _, item := range run {
					clip, _ := w.item(item, track, s)
					connected.Add(clip.With("offset", formatTime(item.Start-run[0].Start)), w.transition(item, -run[0].Start, track.Kind))
				}
			}
			parent, offset := on(run[0].Start)
			parent.Add(connected.With("lane", strconv.Itoa(lane), "offset", offset))
		}
	}
	for i, track := range pictures[1:] {
		connect(track, i+1)
	}
	for i, track := range sounds {
		connect(track, -i-1)
	}
	for _, track := range s.Tracks {
		w.lost.AddIf(len(track.Items) > 0 && len(s.Tracks) > 2, "track names (each track is a lane)", track.Name)
		w.lost.AddIf(track.Disabled || track.Muted, "the switches of tracks (their clips are switched off instead)", track.Name)
	}
	for _, marker := range s.Markers {
		if marker.Start > s.Length || len(hosts) == 0 {
			w.lost.Add(model.LostMarkers, marker.Name)
			continue
		}
		parent, start := on(marker.Start)
		length := max(marker.Length, s.Format.Rate.Frame())
		e := xmltree.New("marker", "start", start, "duration", formatTime(length), "value", marker.Name, "note", marker.Note)
		if marker.Kind == timeline.Chapter {
			e.Name = "chapter-marker"
		}
		parent.Add(e.With("completed", model.When(marker.Kind == timeline.ToDo, cmp.Or(model.When(marker.Done, "1"), "0"))))
	}
	return xmltree.New("sequence", "format", w.format(s.Format), "duration", formatTime(s.Length), "tcStart", formatTime(s.StartTime()),
		"tcFormat", model.TimecodeFormat(s.Start.Drop), "audioLayout", "stereo", "audioRate", "48k").Add(spine)
}

// primaryStoryline fills the whole sequence, with gaps where the track has none of its own.
func (w writer) primaryStoryline(track model.Track, s *model.Sequence) (spine *xmltree.Element, hosts []spineElement) {
	spine = xmltree.New("spine")
	var at ticks
	put := func(e *xmltree.Element, start, end ticks) {
		spine.Add(e.With("offset", formatTime(s.StartTime()+at)))
		hosts = append(hosts, spineElement{Element: e, place: span{Start: at, End: end}, start: start})
		at = end
	}
	gapUntil := func(end ticks) {
		if end > at {
			put(xmltree.New("gap", "name", "Gap", "start", "0s", "duration", formatTime(end-at)), 0, end)
		}
	}
	for _, item := range track.Items {
		gapUntil(item.Start)
		clip, start := w.item(item, track, s)
		put(clip, start, item.End())
		spine.Add(w.transition(item, s.StartTime(), track.Kind))
	}
	gapUntil(s.Length)
	return spine, hosts
}

func (w writer) transition(item model.Item, origin ticks, kind timeline.TrackKind) *xmltree.Element {
	if item.Transition == nil {
		return nil
	}
	place := item.Outgoing().Around(origin + item.End())
	e := xmltree.New("transition", "name", "Cross Dissolve", "offset", formatTime(place.Start), "duration", formatTime(place.Length()))
	if kind == timeline.Video {
		dissolve := w.effect("Cross Dissolve", "FxPlug:4731E73A-8DAC-4113-9A30-AE85B1761265")
		e.Add(xmltree.New("filter-video", "name", "Cross Dissolve", "ref", dissolve))
	}
	return e.Add(xmltree.New("filter-audio", "name", "Audio Crossfade", "ref", w.effect("Audio Crossfade", "FFAudioTransition")))
}

// item returns an element without its place, and what its clock says at its first frame.
func (w writer) item(item model.Item, track model.Track, in *model.Sequence) (e *xmltree.Element, start ticks) {
	seen, heard := track.Kind == timeline.Video && !item.Hidden, item.Audible() && !track.Muted
	origin, own := item.SourceOrigin(), mediatime.Rate{}
	switch {
	case item.IsTitle():
		e = xmltree.New("title", "ref", w.effect("Basic Title", ".../Titles.localized/Bumper:Opener.localized/Basic Title.localized/Basic Title.moti"))
		e.Add(xmltree.Leaf("text", item.Name))
	case item.Sequence != nil:
		nested := item.Sequence
		compound := func() *xmltree.Element { return xmltree.New("media", "name", nested.Name).Add(w.sequence(nested)) }
		e = xmltree.New("ref-clip", "ref", w.resource(nested, compound))
		origin, own = nested.StartTime(), nested.Format.Rate
	case item.Media.Still:
		e = xmltree.New("video", "ref", w.asset(item.Media))
	default:
		format := in.Format // an asset-clip is otherwise taken to have the sequence's, whatever its asset says
		if item.Media.HasPicture {
			format = item.Media.Format()
		}
		e = xmltree.New("asset-clip", "ref", w.asset(item.Media), "format", w.format(format))
		e.With("tcFormat", model.TimecodeFormat(item.Media.DropFrame()))
		own = item.Media.Rate
	}
	if !item.IsStatic() {
		e.With("srcEnable", cmp.Or(model.When(!heard && track.Kind == timeline.Video, "video"), model.When(!seen, "audio")))
	}
	start = origin + item.In
	if item.Retimed() {
		whole := item.FullSpan()
		start = in.Format.Rate.Snap(origin+item.Start-whole.Start) + in.Format.Rate.Frame()
		timeMap := xmltree.New("timeMap")
		times := []ticks{whole.Start, whole.End}
		if item.FreezeAt == nil { // a clip may run a part of a frame past its media, which is then held
			times = append(times, item.TimeOf(item.AvailableLength()))
		}
		for _, at := range slices.Compact(slices.Sorted(slices.Values(times))) {
			source := origin + min(max(item.SourceAt(at), 0), item.AvailableLength())
			timeMap.Add(xmltree.New("timept", "time", formatTime(start+at-item.Start), "value", formatTime(source), "interp", "linear"))
		}
		e.Add(timeMap)
	} else if own.Num != 0 && own != in.Format.Rate { // or Final Cut would change the speed of media whose rate is near the sequence's
		e.Add(xmltree.New("conform-rate", "scaleEnabled", "0", "srcFrameRate", conformRates[own]))
	}
	if seen {
		e.Add(adjustments(item, start, in.Format)...)
	}
	if heard {
		volume := xmltree.New("adjust-volume", "amount", model.When(item.Gain != 0, model.FormatDecimal(item.Gain)+"dB"))
		e.Add(withFades(volume, item, item.SoundFade, in.Format.Rate).NilIfEmpty())
	}
	off := item.Disabled || track.Disabled || !seen && !heard
	e.With("name", item.Name, "start", formatTime(start), "duration", formatTime(item.Length), "enabled", model.When(off, "0"))
	return e, start
}

var conformRates = map[mediatime.Rate]string{
	{Num: 24000, Den: 1001}: "23.98",
	{Num: 24, Den: 1}:       "24",
	{Num: 25, Den: 1}:       "25",
	{Num: 30000, Den: 1001}: "29.97",
	{Num: 30, Den: 1}:       "30",
	{Num: 48000, Den: 1001}: "47.95",
	{Num: 48, Den: 1}:       "48",
	{Num: 50, Den: 1}:       "50",
	{Num: 60000, Den: 1001}: "59.94",
	{Num: 60, Den: 1}:       "60",
}
