package edl

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type writer struct {
	*model.Sequence
	lost *model.Omissions
	// items counts those that nests have unfolded into.
	items int
}

// outputEvent is an event before it has its number and channels.
type outputEvent struct {
	at    ticks
	lines []outputLine
	notes []string
}

type outputLine struct {
	reel, edit, times string
	drop              bool
}

// Write returns a list of one picture track and up to three sound tracks.
func Write(s *model.Sequence, lost *model.Omissions) ([]byte, error) {
	w := &writer{Sequence: s, lost: lost}
	type event struct {
		outputEvent
		channels string
	}
	var events []event
	alike := map[string]int{}
	for channel, track := range w.channelTracks() {
		for _, edit := range w.events(track, channel == 0) {
			if i, found := alike[fmt.Sprint(edit)]; found && channel == 1 {
				events[i].channels = "AA/V"
				continue
			}
			alike[fmt.Sprint(edit)] = len(events)
			events = append(events, event{edit, channelFields[channel]})
		}
	}
	if w.items > model.MaxItems {
		return nil, model.ErrTooLarge
	}
	if !slices.ContainsFunc(events, func(e event) bool { return e.lines[len(e.lines)-1].reel != "BL" }) {
		return nil, fault.New(fault.NothingToDo, "an EDL holds only enabled clips of files, and this timeline has none; use .otio, .fcpxml or .xml")
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	lost.AddIf(len(events) > 999, "the limit of 999 events, which old systems need", "")

	lines := []string{"TITLE: " + model.OneLine(s.Name), frameCodeMode(s.Start.Drop)}
	drop := s.Start.Drop
	markers := s.Markers
	for i, e := range events {
		lines = append(lines, "")
		channels, extra, _ := strings.Cut(e.channels, "\n")
		for _, line := range e.lines {
			if line.drop != drop {
				lines = append(lines, frameCodeMode(line.drop))
				drop = line.drop
			}
			lines = append(lines, fmt.Sprintf("%03d  %-8s %-5s %-8s %s", i+1, line.reel, channels, line.edit, line.times))
		}
		if extra != "" {
			lines = append(lines, extra)
		}
		lines = append(lines, e.notes...)
		if i == 0 { // OpenTimelineIO's reader allows no comment before the first event
			lines = append(lines, "* FRAME RATE: "+s.Format.Rate.String())
		}
		for ; len(markers) > 0 && (i+1 == len(events) || markers[0].Start < events[i+1].at); markers = markers[1:] {
			lines = append(lines, w.locatorLine(markers[0]))
		}
	}
	return []byte(strings.Join(lines, "\r\n") + "\r\n"), nil
}

// channelFields are the picture, a stereo pair, and two more channels, which are named on a line of their own.
var channelFields = []string{"V", "AA", "NONE\nAUD  3", "NONE\nAUD  4"}

func frameCodeMode(drop bool) string { return "FCM: " + model.When(!drop, "NON-") + "DROP FRAME" }

// channelTracks chooses one for each channel.
func (w *writer) channelTracks() []model.Track {
	chosen := make([]model.Track, 1)
	for _, track := range model.SplitAudio(w.Tracks) {
		track = w.flatten(track, w.Format.Rate)
		switch {
		case len(track.Items) == 0:
		case track.Kind == timeline.Video && chosen[0].Items == nil:
			chosen[0] = track
		case track.Kind == timeline.Audio && len(chosen) < len(channelFields):
			chosen = append(chosen, track)
		default:
			w.lost.Add("tracks beyond one of picture and three of sound", track.Name)
		}
	}
	return chosen
}

// flatten returns a track of nothing but enabled clips of files. A nest gives way to its first track of the kind.
func (w *writer) flatten(track model.Track, rate mediatime.Rate) model.Track {
	var items []model.Item
	for _, item := range track.Items {
		w.items++
		switch {
		case w.items > model.MaxItems:
		case item.Disabled || track.Disabled:
			w.lost.Add("disabled clips", string(item.ID))
		case item.IsTitle():
			w.lost.Add("titles", string(item.ID))
		case item.Sequence != nil:
			items = append(items, w.flattenNest(item, track.Kind, rate)...)
		default:
			items = append(items, item)
		}
	}
	track.Items = items
	return track.PairTransitions()
}

func (w *writer) flattenNest(nest model.Item, kind timeline.TrackKind, rate mediatime.Rate) (items []model.Item) {
	w.lost.Add("nesting (the clips inside take the nest's place, without transitions)", string(nest.ID))
	for _, track := range model.OfKind(model.SplitAudio(nest.Sequence.Tracks), kind) {
		w.items += 1 + len(track.Items)
		shown := model.Crop(w.flatten(track, nest.Sequence.Format.Rate).Items, nest.Placed)
		if len(items) > 0 {
			w.lost.AddIf(len(shown) > 0, "the further tracks of a nest", track.Name)
			continue
		}
		for _, item := range shown {
			start, end := rate.Snap(item.Start), rate.Snap(item.End())
			item.Start, item.Length, item.Transition = start, end-start, nil
			if end > start {
				items = append(items, item)
			}
		}
	}
	slices.SortFunc(items, func(a, b model.Item) int { return cmp.Compare(a.Start, b.Start) })
	return items
}

func (w *writer) timecode(t ticks, drop bool) string {
	return mediatime.Timecode{Frame: w.Format.Rate.Count(max(t, 0)), Rate: w.Format.Rate, Drop: drop}.String()
}

func (w *writer) recordTimecode(at ticks) string { return w.timecode(w.StartTime()+at, w.Start.Drop) }

// events lists a track's events. The picture's has black at its ends, so that the list starts and ends where the film does.
func (w *writer) events(track model.Track, picture bool) (edits []outputEvent) {
	black := func(from, to ticks) {
		if picture && to > from {
			drop := w.Start.Drop
			times := []string{w.timecode(0, drop), w.timecode(to-from, drop), w.recordTimecode(from), w.recordTimecode(to)}
			line := outputLine{reel: "BL", edit: "C", times: strings.Join(times, " "), drop: drop}
			edits = append(edits, outputEvent{at: from, lines: []outputLine{line}})
		}
	}
	var end ticks
	for i, item := range track.Items {
		end = item.End()
		if i == 0 {
			black(0, item.Start)
		}
		w.lost.AddIf(item.Gain != 0, model.LostGain, string(item.ID))
		// A transition starts an event, so an item gives up the part of itself that is under the next one.
		place := span{Start: item.Start - item.Incoming.Before, End: item.End() - item.Outgoing().Before}
		line, motion := w.line(item, place)
		name := model.OneLine(item.Name)
		edit := outputEvent{at: place.Start, lines: []outputLine{line}, notes: []string{motion, "* FROM CLIP NAME: " + name}}
		side := "FROM"
		if item.Incoming.Length() > 0 {
			outgoing := track.Items[i-1]
			from, fromMotion := w.line(outgoing, mediatime.Span(place.Start, 0))
			line.edit = fmt.Sprintf("D    %03d", w.Format.Rate.Count(item.Incoming.Length()))
			if item.Retimed() != outgoing.Retimed() { // both have the same reel, so a lone speed could be either's
				fromMotion = cmp.Or(fromMotion, w.motionLine(outgoing, place.Start))
				motion = cmp.Or(motion, w.motionLine(item, place.Start))
			}
			edit.lines = []outputLine{from, line}
			edit.notes = []string{
				fromMotion,
				motion,
				"* FROM CLIP NAME: " + model.OneLine(outgoing.Name),
				"* TO CLIP NAME: " + name,
				model.When(item.Incoming.Before > 0, "* CUT AT: "+w.recordTimecode(item.Start)),
			}
			side = "TO"
		}
		edit.notes = slices.DeleteFunc(edit.notes, func(note string) bool { return note == "" })
		// OpenTimelineIO ignores the usual comment. Its other one, FROM CLIP, makes Premiere lose the clip's name.
		edit.notes = append(edit.notes, "* OTIO REFERENCE "+side+": "+item.Media.Location(), "* SOURCE FILE: "+item.Media.Location())
		edits = append(edits, edit)
	}
	black(end, w.Length)
	return edits
}

// sourceTime is the timecode of the frame that an item shows at a time, counted at the list's rate.
func (w *writer) sourceTime(item model.Item, at ticks) (t ticks, drop bool) {
	media, rate := item.Media, w.Format.Rate
	origin := media.Start
	if media.Timecode != "" && (media.HasPicture || origin == 0) {
		origin = library.TimecodeToTime(media.Timecode, media.RateOr(rate), rate)
	}
	_, err := mediatime.ParseTimecode("00:00:00;00", rate)
	return origin + item.SourceFrameAt(at, rate.Frame()), media.DropFrame() && err == nil
}

func (w *writer) line(item model.Item, place span) (line outputLine, motion string) {
	rate := w.Format.Rate
	in, drop := w.sourceTime(item, place.Start)
	played := place.Length()
	if item.Retimed() {
		played, motion = item.SourceAt(place.End)-item.SourceAt(place.Start), w.motionLine(item, place.Start)
	}
	if !place.Empty() {
		perSecond := item.SpeedFactor() * float64(rate.Nominal())
		w.lost.AddIf(math.Abs(perSecond-math.Round(perSecond*10)/10) > 1e-4, "the precision of speeds (a list has tenths of a frame a second)", string(item.ID))
		w.lost.AddIf((rate.Snap(in)-in).Abs() > mediatime.Millisecond, "in points between the timeline's frames (each moves to the nearest)", string(item.ID))
	}
	in = rate.Snap(in)
	times := []string{w.timecode(in, drop), w.timecode(in+played, drop), w.recordTimecode(place.Start), w.recordTimecode(place.End)}
	return outputLine{reel: "AX", edit: "C", times: strings.Join(times, " "), drop: drop}, motion
}

func (w *writer) motionLine(item model.Item, at ticks) string {
	// OpenTimelineIO's reader takes only colons here and in a locator. The FCM line says whether they are drop-frame.
	entry := model.WithDropSeparator(w.timecode(w.sourceTime(item, at)), false)
	return fmt.Sprintf("M2   %-14s %05.1f                %s", "AX", item.SpeedFactor()*float64(w.Format.Rate.Nominal()), entry)
}

func (w *writer) locatorLine(marker timeline.Marker) string {
	w.lost.AddIf(marker.Kind != timeline.Note, model.LostMarkerKinds, marker.Name)
	w.lost.AddIf(marker.Length > 0 || marker.Note != "", "the lengths and notes of markers", marker.Name)
	return fmt.Sprintf("* LOC: %s BLUE    %s", model.WithDropSeparator(w.recordTimecode(marker.Start), false), model.OneLine(marker.Name))
}
