package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// Seconds is a time in an answer, or a length of time in an argument.
type Seconds = mediatime.Seconds

// Time is a moment in an argument: seconds, a marker's name, "beat 8", "bar 3", "start" or "end", each with an optional +0.2 or -0.2.
type Time string

// TimeDoc is how a tool's description says that.
const TimeDoc = `A time is seconds, a marker's name, "beat 8", "bar 3" or "end", with an optional +0.2 or -0.2.`

var (
	timeWithOffset = regexp.MustCompile(`^(.*\S)\s*([+-])\s*([0-9.]+\s*s?)$`)
	musicalTime    = regexp.MustCompile(`^(beat|bar)[\s:_]*(\d{1,7}(?:\.\d*)?)$`)
)

// Time resolves an argument, which an error calls by its name. The time is 0 or later, and is not rounded to a frame.
func (v View) Time(name string, given Time) (mediatime.Ticks, error) {
	time, err := v.resolve(strings.TrimSpace(string(given)))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	if time < 0 || time > model.MaxTime {
		return 0, fault.New(fault.OutOfRange, "%s is %v; it must be from 0 to %v", name, time, model.MaxTime)
	}
	return time, nil
}

// TimeOr is Time for an argument that may be left out.
func (v View) TimeOr(name string, given Time, fallback mediatime.Ticks) (mediatime.Ticks, error) {
	if given == "" {
		return fallback, nil
	}
	return v.Time(name, given)
}

// RangeArg is a stretch of time.
type RangeArg struct {
	Start Time `json:"start,omitempty" doc:"Seconds, a marker or a beat."`
	End   Time `json:"end,omitempty"`
}

// Range resolves both ends. One that is left out comes from a default.
func (v View) Range(given RangeArg, fallback mediatime.Range) (span mediatime.Range, err error) {
	if span.Start, err = v.TimeOr("start", given.Start, fallback.Start); err != nil {
		return span, err
	}
	if span.End, err = v.TimeOr("end", given.End, fallback.End); err != nil {
		return span, err
	}
	if span.End < span.Start {
		return span, fault.New(fault.OutOfRange, "end (%v) is before start (%v)", span.End, span.Start)
	}
	return span, nil
}

// Whole is the composition's time.
func (v View) Whole() mediatime.Range { return mediatime.Range{End: v.Composition().Duration} }

// resolve tries the whole text first, since a marker's name may end like an offset: scene-2.
func (v View) resolve(text string) (mediatime.Ticks, error) {
	time, err := v.moment(text)
	parts := timeWithOffset.FindStringSubmatch(text)
	if err == nil || parts == nil {
		return time, err
	}
	offset, offsetErr := parseSeconds(parts[2] + parts[3])
	if offsetErr != nil {
		return 0, err
	}
	time, err = v.moment(parts[1])
	return time + offset, err
}

func parseSeconds(text string) (mediatime.Ticks, error) {
	return mediatime.ParseSeconds(strings.TrimSpace(strings.TrimSuffix(text, "s")))
}

func (v View) moment(text string) (mediatime.Ticks, error) {
	if time, err := parseSeconds(text); err == nil {
		return time, nil
	}
	composition, word := v.Composition(), strings.ToLower(text)
	for _, name := range []string{text, strings.TrimSpace(strings.TrimPrefix(word, "marker:"))} {
		if i := composition.MarkerIndex(name); i >= 0 {
			return composition.Markers[i].Time, nil
		}
	}
	switch parts := musicalTime.FindStringSubmatch(word); {
	case word == "start":
		return 0, nil
	case word == "end":
		return composition.Duration, nil
	case parts != nil:
		number, _ := strconv.ParseFloat(parts[2], 64) // the pattern has checked it
		return v.musicalTime(parts[1], number)
	}
	names := lists.Map(composition.Markers, func(marker model.Marker) string { return marker.Name })
	if nearest, ok := fault.Nearest(text, slices.Values(names)); ok {
		return 0, fault.New(fault.NotFound, "there is no marker %.80q; the nearest is %q. %s", text, nearest, TimeDoc)
	}
	return 0, fault.Invalid("%.80q is not a time, and there are no markers. %s", text, TimeDoc)
}

func (v View) musicalTime(unit string, number float64) (mediatime.Ticks, error) {
	tempo := v.Composition().Tempo
	switch {
	case tempo.BPM == 0:
		return 0, fault.Invalid("there is no tempo to count %ss by; set one with audio_set_tempo", unit)
	case unit == "bar":
		return tempo.Bar(number), nil
	}
	return tempo.Beat(number), nil
}

// ReadsAsTime reports whether a text means a time without any marker, and so cannot be one's name.
func ReadsAsTime(text string) bool {
	_, err := parseSeconds(text)
	return err == nil || musicalTime.MatchString(strings.ToLower(text))
}
