package analyses

import (
	"slices"

	"caskfilm/engine/session"
	"caskfilm/library/loudness"
	"caskfilm/media/mediatime"
	"caskfilm/media/music"
)

// Beats is the pulse of a file. Without a steady one, it has no tempo and no beats.
type Beats struct {
	Tempo      float64             `json:"bpm,omitempty"`
	Confidence float64             `json:"confidence"`
	PerBar     int                 `json:"beats_per_bar,omitempty"`
	Beats      []mediatime.Seconds `json:"beats"`
	// Downbeats are those of the page's beats that begin bars.
	Downbeats []mediatime.Seconds `json:"downbeats,omitempty"`
	Note      string              `json:"note,omitempty"`
	session.Paging
}

// ShowBeats puts a page of the beats within a span in the form of an answer.
func ShowBeats(found music.Beats, within mediatime.Range, page session.Page) Beats {
	shown := Beats{Tempo: found.Tempo, Confidence: found.Confidence, PerBar: found.PerBar}
	if found.Tempo == 0 {
		shown.Note = "This sound has no steady beat."
	}
	times := slices.DeleteFunc(slices.Clone(found.Times), func(at mediatime.Ticks) bool { return !within.Contains(at) })
	shown.Beats, shown.Paging = session.PageOf(times, page, func(at mediatime.Ticks) mediatime.Seconds { return mediatime.Seconds(at) })
	bars := found.BarTimes()
	for _, beat := range shown.Beats {
		if _, begins := slices.BinarySearch(bars, beat.Ticks()); begins {
			shown.Downbeats = append(shown.Downbeats, beat)
		}
	}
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
