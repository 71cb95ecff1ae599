package otio

import (
	"bytes"
	"encoding/json"

	"caskfilm/film/interchange/model"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type writer struct {
	lost  *model.Omissions
	nests map[*model.Sequence]int
	// items counts a nested sequence's each time that it is used, since the format cannot refer to one.
	items int
}

// Write returns a file of one timeline, with its nests written out where they are used.
func Write(s *model.Sequence, lost *model.Omissions) ([]byte, error) {
	w := writer{lost: lost, nests: map[*model.Sequence]int{}}
	for i, sequence := range s.All() {
		w.nests[sequence] = i + 1
		for item, kind := range sequence.Items {
			audible := kind == timeline.Audio || item.Audible()
			lost.AddIf(item.Gain != 0 && audible, model.LostGain+" (they are in metadata that only caskfilm reads)", string(item.ID))
		}
	}
	film := object{
		Schema:      "Timeline.1",
		Name:        s.Name,
		GlobalStart: new(rationalTimeOf(s.StartTime(), s.Format.Rate)),
		Tracks:      w.stack(s, model.SplitAudio(s.Tracks)),
	}
	if w.items > model.MaxItems {
		return nil, model.ErrTooLarge
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "\t")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(film)
	return text.Bytes(), err
}

// rationalTimeOf counts frames. A time between two keeps its fraction.
func rationalTimeOf(t ticks, rate mediatime.Rate) rationalTime {
	whole := rate.Count(t)
	return rationalTime{
		Schema: "RationalTime.1",
		Rate:   float64(rate.Num) / float64(rate.Den),
		Value:  float64(whole) + (t - rate.Time(whole)).Over(rate.Frame()),
	}
}

func timeRangeOf(start, length ticks, rate mediatime.Rate) *timeRange {
	return &timeRange{Schema: "TimeRange.1", Start: rationalTimeOf(start, rate), Duration: rationalTimeOf(length, rate)}
}

// newItem has the lists that readers expect of anything on a track.
func newItem(schema, name string, enabled bool) *object {
	return &object{Schema: schema, Name: name, Enabled: &enabled, Effects: []*object{}, Markers: []*object{}}
}

var markerColours = map[timeline.MarkerKind]string{timeline.Note: "BLUE", timeline.ToDo: "RED", timeline.Chapter: "ORANGE"}

func (w *writer) stack(s *model.Sequence, tracks []model.Track) *object {
	stack, rate := newItem("Stack.1", s.Name, true), s.Format.Rate
	stack.Children = []*object{}
	stack.Metadata.Own = extras{Nest: w.nests[s], Width: s.Format.Width, Height: s.Format.Height, Drop: s.Start.Drop}
	for _, marker := range s.Markers {
		stack.Markers = append(stack.Markers, &object{
			Schema: "Marker.2", Name: marker.Name, Comment: marker.Note, Color: markerColours[marker.Kind],
			MarkedRange: timeRangeOf(marker.Start, marker.Length, rate), Metadata: metadata{extras{Kind: marker.Kind, Done: marker.Done}},
		})
	}
	w.items += len(s.Markers) + len(tracks)
	for _, track := range tracks {
		w.items += len(track.Items)
		if w.items <= model.MaxItems {
			stack.Children = append(stack.Children, w.track(track, s))
		}
	}
	return stack
}

func (w *writer) track(track model.Track, in *model.Sequence) *object {
	node, rate := newItem("Track.1", track.Name, !track.Disabled), in.Format.Rate
	node.Kind, node.Children = trackKinds[track.Kind], []*object{}
	var at ticks
	gapUntil := func(end ticks) {
		if end > at {
			gap := newItem("Gap.1", "", true)
			gap.SourceRange = timeRangeOf(0, end-at, rate)
			node.Children = append(node.Children, gap)
		}
	}
	for _, item := range track.Items {
		gapUntil(item.Start)
		node.Children = append(node.Children, w.item(item, track.Kind, rate))
		at = item.End()
		if outgoing := item.Outgoing(); outgoing.Length() > 0 {
			node.Children = append(node.Children, &object{
				Schema: "Transition.1", Name: "Cross Dissolve", TransitionType: "SMPTE_Dissolve",
				InOffset: new(rationalTimeOf(outgoing.Before, rate)), OutOffset: new(rationalTimeOf(outgoing.After, rate)),
			})
		}
	}
	gapUntil(in.Length)
	return node
}

func (w *writer) item(item model.Item, kind timeline.TrackKind, rate mediatime.Rate) *object {
	node := newItem("Clip.2", item.Name, !item.Disabled)
	if item.Sequence != nil {
		node = w.stack(item.Sequence, model.OfKind(model.SplitAudio(item.Sequence.Tracks), kind))
		node.Enabled = new(!item.Disabled)
	} else {
		node.ActiveReference = "DEFAULT_MEDIA"
		node.References = map[string]*object{node.ActiveReference: mediaReference(item, rate)}
	}
	in := item.In
	if item.FreezeAt != nil {
		in = *item.FreezeAt
		node.Effects = append(node.Effects, &object{Schema: "FreezeFrame.1", EffectName: "FreezeFrame", TimeScalar: new(0.0)})
	} else if item.Retimed() {
		warp := &object{Schema: "LinearTimeWarp.1", EffectName: "LinearTimeWarp", TimeScalar: new(item.SpeedFactor())}
		node.Effects = append(node.Effects, warp)
	}
	node.SourceRange, node.Metadata.Own.Gain = timeRangeOf(item.SourceOrigin()+in, item.Length, rate), item.Gain
	return node
}

func mediaReference(item model.Item, rate mediatime.Rate) *object {
	media := item.Media
	if media == nil {
		return &object{Schema: "GeneratorReference.1", GeneratorKind: "Text", Parameters: &generatorParameters{item.Name}}
	}
	reference := &object{Schema: "ExternalReference.1", Name: media.Name(), TargetURL: media.Location()}
	if media.Still { // Resolve gives a still one frame, however long it is shown
		reference.AvailableRange = timeRangeOf(0, rate.Frame(), rate)
	} else if media.HasStart {
		reference.AvailableRange = timeRangeOf(media.Start, media.Length, media.RateOr(rate))
	}
	return reference
}
