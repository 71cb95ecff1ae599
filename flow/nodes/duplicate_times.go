package nodes

import (
	"math"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/media/mediatime"
)

// timeStep is how much later a copy is than its original: some beats of a tempo, which may be uneven, or else a length.
type timeStep struct {
	length mediatime.Ticks
	tempo  model.Tempo
	beats  float64
}

// stepOf reads offset_time. Seconds that all but equal some beats, or the original's own length, are taken to mean that,
// since the difference would add up to a blank frame or a doubled one between two copies.
func stepOf(e *edit.Edit, original *model.Node, given edit.Length) (step timeStep, err error) {
	if given == "" {
		return step, nil
	}
	const longest = 60 * mediatime.Minute
	if step.length, err = e.Length("offset_time", given, -longest, longest); err != nil {
		return step, err
	}
	step.tempo = e.Composition().Tempo
	if beats, musical := given.Beats(step.tempo); musical {
		step.beats = beats
		return step, nil
	}
	if step.beats = wholeBeats(step.tempo, original.Start, step.length); step.beats != 0 {
		e.Note("offset_time was taken as %v beats, so that the copies stay on the beat.", step.beats)
		return step, nil
	}
	own := original.End - original.Start
	if miss := (step.length - own).Abs(); original.End > 0 && miss > 0 && miss < min(e.Composition().Format.Rate.Frame(), own/20) {
		step.length = own
		e.Note("offset_time was taken as %v, so that each copy starts as the one before ends.", own)
	}
	return step, nil
}

// wholeBeats is how many beats a length is, if it is whole ones from a time that is on a beat. Otherwise it is 0.
func wholeBeats(tempo model.Tempo, from, length mediatime.Ticks) float64 {
	const tolerance = 0.04 // of a beat
	isWhole := func(beats float64) bool { return math.Abs(beats-math.Round(beats)) <= tolerance }
	if tempo.BPM == 0 {
		return 0
	}
	first := tempo.BeatAt(from)
	if !isWhole(first) && tempo.Beat(math.Round(first)) != from {
		return 0
	}
	for _, beats := range []float64{float64(length) / tempo.BeatLength(), tempo.BeatAt(from+length) - first} {
		if isWhole(beats) {
			return math.Round(beats)
		}
	}
	return 0
}

func (s timeStep) times(count int) timeStep {
	s.length *= mediatime.Ticks(count)
	s.beats *= float64(count)
	return s
}

func (s timeStep) after(t mediatime.Ticks) mediatime.Ticks {
	if s.beats == 0 {
		return t + s.length
	}
	return s.tempo.Later(t, s.beats)
}

// applyTo moves a node in time. One that was always there stays so.
func (s timeStep) applyTo(node model.Node) model.Node {
	if node.Start != 0 || node.End != 0 {
		node.Start = max(s.after(node.Start), 0)
	}
	if node.End != 0 {
		if node.End = s.after(node.End); node.End <= 0 {
			node.End = -1 // 0 would mean never
		}
	}
	for name, stored := range node.Tracks {
		keys, earliest := slices.Clone(stored), -mediatime.Forever
		for i := range keys {
			keys[i].Time = max(s.after(keys[i].Time), earliest)
			earliest = keys[i].Time + 1
		}
		node.Tracks = node.Tracks.With(name, keys)
	}
	node.Operations = slices.Clone(node.Operations)
	for i, o := range node.Operations {
		node.Operations[i] = o.Shifted(s.after(o.At) - o.At)
	}
	return node
}
