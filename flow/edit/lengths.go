package edit

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// Length is a length of time in an argument: seconds, or such as "1 beat", "1/2 beat" or "2 bars".
type Length string

var musicalLength = regexp.MustCompile(`^(-?\d{0,7}\.?\d{1,9})(?:/([1-9]\d?))?\s*(beat|bar)s?$`)

// Beats returns how many beats of a tempo it is, if it was given in beats or bars.
func (l Length) Beats(tempo model.Tempo) (beats float64, musical bool) {
	parts := musicalLength.FindStringSubmatch(strings.ToLower(strings.TrimSpace(string(l))))
	if parts == nil {
		return 0, false
	}
	count, _ := strconv.ParseFloat(parts[1], 64) // the pattern has checked both
	divisor, _ := strconv.ParseFloat(cmp.Or(parts[2], "1"), 64)
	if parts[3] == "bar" {
		count *= float64(tempo.BeatsPerBar)
	}
	return count / divisor, true
}

// Length resolves an argument, which an error calls by its name, and holds it to some limits.
func (v View) Length(name string, given Length, least, most mediatime.Ticks) (mediatime.Ticks, error) {
	tempo := v.Composition().Tempo
	length, err := parseSeconds(strings.TrimSpace(string(given)))
	beats, musical := given.Beats(tempo)
	switch {
	case musical && tempo.BPM == 0:
		return 0, fault.Invalid("%s: there is no tempo to count beats by; set one with audio_set_tempo", name)
	case musical:
		length = mediatime.Ticks(math.Round(beats * tempo.BeatLength()))
	case err != nil:
		return 0, fault.Invalid(`%s cannot be %.80q; give seconds, or such as "1 beat", "1/2 beat" or "2 bars"`, name, given)
	}
	if length < least || length > most {
		return 0, fault.New(fault.OutOfRange, "%s is %v; it must be from %v to %v", name, length, least, most)
	}
	return length, nil
}
