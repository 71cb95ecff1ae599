package model

import (
	"math"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// MaxBeats is the most of a track's beats that a tempo keeps. It is steady after them.
const MaxBeats = 20_000

// slack is how far after a downbeat a track can be trimmed, and still begin with it.
const slack = 30 * mediatime.Millisecond

// Tempo is the beat to cut against. The zero value is none.
type Tempo struct {
	BPM float64 `json:"bpm" min:"10" max:"1000"`
	// Offset is the time of beat 1, which begins bar 1.
	Offset      mediatime.Ticks `json:"offset,omitempty" min:"-86400" max:"172800"`
	BeatsPerBar int             `json:"beats_per_bar" min:"1" max:"32"`

	// Sound is the track that it follows, if any.
	Sound id.Sound `json:"sound,omitempty" ref:"true"`
	// Beats are the times of that music's own beats in its asset, since players drift. First is the index of beat 1.
	Beats []mediatime.Ticks `json:"beats,omitempty"`
	First int               `json:"first,omitempty" min:"0" max:"1e7"`
}

// Valid reports whether its beats are in order, and within the limit.
func (t Tempo) Valid() bool {
	for i := 1; i < len(t.Beats); i++ {
		if t.Beats[i] <= t.Beats[i-1] {
			return false
		}
	}
	return len(t.Beats) <= MaxBeats && (t.Sound == "" || len(t.Beats) > 0) && (t.BPM == 0 || t.BeatsPerBar > 0)
}

// Beat returns the time of a beat, counted from 1.
func (t Tempo) Beat(number float64) mediatime.Ticks {
	first := float64(t.First)
	time := t.Offset + t.sourceTime(first+number-1) - t.sourceTime(first)
	if time >= -slack {
		return max(time, 0)
	}
	return time
}

// Bar returns the time of a bar, counted from 1.
func (t Tempo) Bar(number float64) mediatime.Ticks {
	return t.Beat((number-1)*float64(t.BeatsPerBar) + 1)
}

// BeatAt is the reverse of Beat.
func (t Tempo) BeatAt(time mediatime.Ticks) float64 {
	first := float64(t.First)
	return t.indexAt(time-t.Offset+t.sourceTime(first)) - first + 1
}

// BeatLength is that of a steady beat, in ticks.
func (t Tempo) BeatLength() float64 { return float64(mediatime.Minute) / t.BPM }

// Later returns the time that is some beats after another. What is on a beat or a part of one lands exactly on another.
func (t Tempo) Later(time mediatime.Ticks, beats float64) mediatime.Ticks {
	const parts = 12
	from := t.BeatAt(time)
	if nearest := math.Round(from*parts) / parts; (t.Beat(nearest) - time).Abs() <= mediatime.Millisecond {
		from = nearest
	}
	return t.Beat(from + beats)
}

// Following puts beat 1 on the first downbeat that a track plays.
func (t Tempo) Following(sound Sound) Tempo {
	phase := t.First % t.BeatsPerBar
	bars := math.Ceil((t.indexAt(sound.In-slack) - float64(phase)) / float64(t.BeatsPerBar))
	t.Sound = sound.ID
	t.First = phase + max(int(bars), 0)*t.BeatsPerBar
	t.Offset = sound.TimeOf(t.sourceTime(float64(t.First)))
	return t
}

// sourceTime is the time of an index into Beats, which may lie between them or outside them.
func (t Tempo) sourceTime(index float64) mediatime.Ticks {
	i := int(min(max(index, 0), float64(max(len(t.Beats)-1, 0))))
	from, length := t.beatFrom(i, index < 0)
	return from + mediatime.Ticks(math.Round((index-float64(i))*length))
}

// indexAt is the reverse of sourceTime.
func (t Tempo) indexAt(source mediatime.Ticks) float64 {
	passed, _ := slices.BinarySearch(t.Beats, source+1)
	i := max(passed-1, 0)
	from, length := t.beatFrom(i, passed == 0)
	return float64(i) + float64(source-from)/length
}

// beatFrom returns when one of Beats begins, and its length in ticks. Before the first and after the last, that is the steady one.
func (t Tempo) beatFrom(i int, beforeFirst bool) (start mediatime.Ticks, length float64) {
	steady := t.BeatLength()
	switch {
	case len(t.Beats) == 0:
		return 0, steady
	case beforeFirst || i == len(t.Beats)-1:
		return t.Beats[i], steady
	}
	return t.Beats[i], float64(t.Beats[i+1] - t.Beats[i])
}
