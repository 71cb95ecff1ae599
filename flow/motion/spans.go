package motion

import (
	"sort"
	"strings"

	"caskfilm/flow/model"
	"caskfilm/media/mediatime"
)

var always = mediatime.Range{Start: -mediatime.Forever, End: mediatime.Forever}

// Spans lists, in order, when the node's own animation changes anything. From the end of one to the start of the next,
// both included, all is the same. A node's start and end are not among them. The list must not be changed.
func (a *Animation) Spans() []mediatime.Range { return a.spans }

// StillAround returns the times at which the node's own animation gives just what it does at one time.
func (a *Animation) StillAround(t mediatime.Ticks) mediatime.Range {
	still := always
	next := sort.Search(len(a.spans), func(i int) bool { return a.spans[i].End > t })
	if next > 0 {
		still.Start = a.spans[next-1].End
	}
	if next < len(a.spans) {
		if a.spans[next].Start < t {
			return mediatime.Span(t, 1)
		}
		still.End = a.spans[next].Start + 1
	}
	return still
}

// NeedsStage reports whether the result depends on other nodes, and so may change when they are edited.
func (a *Animation) NeedsStage() bool { return len(a.travels) > 0 || len(a.moves) > 0 }

func (a *Animation) findSpans() (spans []mediatime.Range) {
	for _, track := range a.tracks {
		for _, span := range track.spans() {
			spans = append(spans, span.Shifted(a.delay))
		}
	}
	add := func(o model.Operation, pieces int) {
		span := SpanOf(o, pieces)
		span.Start-- // it may already have jumped at its first instant
		spans = append(spans, span)
	}
	for _, p := range a.presets {
		add(p.Operation, a.mostPieces())
	}
	for _, travel := range a.travels {
		add(travel.Operation, 0)
		if travel.Kind == model.CurveOperation && travel.Target != "" {
			return []mediatime.Range{always} // the path may move at any time
		}
	}
	for _, move := range a.moves {
		add(move, 0)
	}
	return mediatime.Union(spans)
}

// mostPieces is no less than the number of letters, words or lines that the node's text can have.
func (a *Animation) mostPieces() int {
	const counterDigits, longestText = 40, 20_000
	values := a.node.Values
	text := values["text"].String() + values["runs"].String() + values["number"].String() + values["code"].String()
	if strings.Contains(text, "{{") || len(a.node.Tracks["text"])+len(a.node.Tracks["code"]) > 0 {
		return longestText
	}
	if values.Has("number") {
		return len(text) + counterDigits
	}
	return len(text) + 1
}

// SpanOf returns when an operation plays. A text's or a stagger's needs the number of its pieces or nodes.
func SpanOf(o model.Operation, pieces int) mediatime.Range {
	length := o.Duration * mediatime.Ticks(max(o.Repeat, 1))
	switch o.Kind {
	case model.PointerOperation:
		length += Action(o.Preset).aftermath()
	case model.CameraOperation:
		if Move(o.Preset) == Follow {
			length += smoothing(o) / 2
		}
	case model.TextOperation, model.StaggerOperation:
		length += newSchedule(o, pieces).spread()
		if o.Caret {
			length += caretLinger
		}
	}
	if Endless(o) {
		return mediatime.Range{Start: o.At, End: mediatime.Forever}
	}
	return mediatime.Span(o.At, length)
}

// UsualDuration is that of an operation which is given none. It is 0 for what goes on for ever, or takes its time from elsewhere.
func UsualDuration(o model.Operation) mediatime.Ticks {
	switch preset, move := PresetOf(o), MoveNamed(o.Preset); {
	case preset != nil && preset.Role != Loop:
		return preset.Duration
	case o.Kind == model.CameraOperation && move != nil:
		return move.Duration
	case o.Kind == model.CurveOperation:
		return 1500 * ms
	case o.Kind == model.PointerOperation || o.Kind == model.CarryOperation:
		return 700 * ms
	}
	return 0
}

// Endless reports whether an operation goes on for ever.
func Endless(o model.Operation) bool {
	if o.Kind == model.CameraOperation {
		return o.Duration == 0 && Move(o.Preset) == Follow
	}
	preset := PresetOf(o)
	return o.Duration == 0 && preset != nil && preset.Role == Loop
}
