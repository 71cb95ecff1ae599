package analyses

import (
	"slices"

	"caskfilm/engine/session"
	"caskfilm/library/analysis"
	"caskfilm/library/loudness"
	"caskfilm/media/mediatime"
)

// Beats is the pulse of a file. Without a steady one, it has no tempo and no beats.
type Beats struct {
	Tempo      float64             `json:"bpm,omitempty"`
	Confidence float64             `json:"confidence"`
	Beats      []mediatime.Seconds `json:"beats"`
	Note       string              `json:"note,omitempty"`
	session.Paging
}

// ShowBeats puts a page of the beats within a span in the form of an answer.
func ShowBeats(found analysis.Beats, within mediatime.Range, page session.Page) Beats {
	shown := Beats{Tempo: found.Tempo, Confidence: found.Confidence}
	if found.Tempo == 0 {
		shown.Note = "This sound has no steady beat."
	}
	times := slices.DeleteFunc(slices.Clone(found.Times), func(at mediatime.Ticks) bool { return !within.Contains(at) })
	shown.Beats, shown.Paging = session.PageOf(times, page, func(at mediatime.Ticks) mediatime.Seconds { return mediatime.Seconds(at) })
	return shown
}

// Loudness is a file's level as EBU R128 measures it.
type Loudness struct {
	Integrated float64 `json:"integrated_lufs"`
	Range      float64 `json:"range_lu"`
	TruePeak   float64 `json:"true_peak_dbtp"`
	Note       string  `json:"note,omitempty"`
}

// ShowLoudness puts a measurement in the form of an answer.
func ShowLoudness(found loudness.Measurement) Loudness {
	return Loudness{Integrated: found.Integrated, Range: found.Range, TruePeak: found.TruePeak}
}
