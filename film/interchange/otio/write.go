package otio

import (
	"bytes"
	"encoding/json"

	"caskfilm/film/interchange/model"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type otioWriter struct {
	lost  *model.Omissions
	nests map[*model.Sequence]int
	// items counts a nested sequence's each time that it is used, since the format cannot refer to one.
	items int
}

func WriteOTIO(s *model.Sequence, lost *model.Omissions) ([]byte, error) {
	w := otioWriter{lost: lost, nests: map[*model.Sequence]int{}}
	for i, sequence := range s.All() {
		w.nests[sequence] = i + 1
		for item, kind := range sequence.Items {
			lost.AddIf(item.Gain != 0 && (kind == timeline.Audio || item.Audible()), model.LostGain+" (they are in metadata that only caskfilm reads)", string(item.ID))
		}
	}
	film := otioNode{Schema: "Timeline.1", Name: s.Name, GlobalStart: new(otioTimeOf(s.StartTime(), s.Format.Rate)), Tracks: w.stack(s, model.SplitAudio(s.Tracks))}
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

// otioTimeOf counts frames. A time between two keeps its fraction.
func otioTimeOf(t ticks, rate mediatime.Rate) otioTime {
	whole := rate.Count(t)
	return otioTime{"RationalTime.1", float64(rate.Num) / float64(rate.Den), float64(whole) + (t - rate.Time(whole)).Over(rate.Frame())}
}

func otioRangeOf(start, length ticks, rate mediatime.Rate) *otioRange {
	return &otioRange{"TimeRange.1", otioTimeOf(start, rate), otioTimeOf(length, rate)}
}

// otioItem has the lists that readers expect of anything on a track.
func otioItem(schema, name string, enabled bool) *otioNode {
	return &otioNode{Schema: schema, Name: name, Enabled: &enabled, Effects: []*otioNode{}, Markers: []*otioNode{}}
}

var otioColours = map[timeline.MarkerKind]string{timeline.Note: "BLUE", timeline.ToDo: "RED", timeline.Chapter: "ORANGE"}

func (w *otioWriter) stack(s *model.Sequence, tracks []model.Track) *otioNode {
	stack, rate := otioItem("Stack.1", s.Name, true), s.Format.Rate
	stack.Children, stack.Metadata.Own = []*otioNode{}, otioExtras{Nest: w.nests[s], Width: s.Format.Width, Height: s.Format.Height, Drop: s.Start.Drop}
	for _, marker := range s.Markers {
		stack.Markers = append(stack.Markers, &otioNode{
			Schema: "Marker.2", Name: marker.Name, Comment: marker.Note, Color: otioColours[marker.Kind],
			MarkedRange: otioRangeOf(marker.Start, marker.Length, rate), Metadata: otioMetadata{otioExtras{Kind: marker.Kind, Done: marker.Done}},
		})
	}
	w.items += len(s.Markers) + len(tracks)
	for _, track := range tracks {
		if w.items += len(track.Items); w.items <= model.MaxItems {
			stack.Children = append(stack.Children, w.track(track, s))
		}
	}
	return stack
}

func (w *otioWriter) track(track model.Track, in *model.Sequence) *otioNode {
	node, rate := otioItem("Track.1", track.Name, !track.Disabled), in.Format.Rate
	node.Kind, node.Children = otioKinds[track.Kind], []*otioNode{}
	var at ticks
	gapUntil := func(end ticks) {
		if end > at {
			gap := otioItem("Gap.1", "", true)
			gap.SourceRange = otioRangeOf(0, end-at, rate)
			node.Children = append(node.Children, gap)
		}
	}
	for _, item := range track.Items {
		gapUntil(item.Start)
		node.Children, at = append(node.Children, w.item(item, track.Kind, rate)), item.End()
		if exit := item.Outgoing(); exit.Length() > 0 {
			node.Children = append(node.Children, &otioNode{
				Schema: "Transition.1", Name: "Cross Dissolve", TransitionType: "SMPTE_Dissolve",
				InOffset: new(otioTimeOf(exit.Before, rate)), OutOffset: new(otioTimeOf(exit.After, rate)),
			})
		}
	}
	gapUntil(in.Length)
	return node
}

func (w *otioWriter) item(item model.Item, kind timeline.TrackKind, rate mediatime.Rate) *otioNode {
	node := otioItem("Clip.2", item.Name, !item.Disabled)
	if item.Sequence != nil {
		node = w.stack(item.Sequence, model.OfKind(model.SplitAudio(item.Sequence.Tracks), kind))
		node.Enabled = new(!item.Disabled)
	} else {
		node.ActiveReference = "DEFAULT_MEDIA"
		node.References = map[string]*otioNode{node.ActiveReference: otioReference(item, rate)}
	}
	in := item.In
	if item.FreezeAt != nil {
		in = *item.FreezeAt
		node.Effects = append(node.Effects, &otioNode{Schema: "FreezeFrame.1", EffectName: "FreezeFrame", TimeScalar: new(0.0)})
	} else if item.Retimed() {
		node.Effects = append(node.Effects, &otioNode{Schema: "LinearTimeWarp.1", EffectName: "LinearTimeWarp", TimeScalar: new(item.SpeedFactor())})
	}
	node.SourceRange, node.Metadata.Own.Gain = otioRangeOf(item.SourceOrigin()+in, item.Length, rate), item.Gain
	return node
}

func otioReference(item model.Item, rate mediatime.Rate) *otioNode {
	media := item.Media
	if media == nil {
		return &otioNode{Schema: "GeneratorReference.1", GeneratorKind: "Text", Parameters: &otioParameters{item.Name}}
	}
	reference := &otioNode{Schema: "ExternalReference.1", Name: media.Name(), TargetURL: media.Address()}
	if media.Still { // Resolve gives a still one frame, however long it is shown
		reference.AvailableRange = otioRangeOf(0, rate.Frame(), rate)
	} else if media.HasStart {
		reference.AvailableRange = otioRangeOf(media.Start, media.Length, media.RateOr(rate))
	}
	return reference
}
