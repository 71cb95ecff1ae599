package edit

import (
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// WirePrecision is that of the times in answers.
const WirePrecision = mediatime.Millisecond / 1000

// SnapRange moves both ends to the nearest frames. There must be a frame between them.
func SnapRange(start, end mediatime.Ticks, rate mediatime.Rate) (mediatime.Range, error) {
	span := mediatime.Range{Start: rate.Snap(start), End: rate.Snap(end)}
	if span.Start < 0 || span.Empty() {
		return span, fault.New(fault.OutOfRange, "%s holds no frames; start is 0 or more, and end at least one frame (%s) later",
			mediatime.Range{Start: start, End: end}, rate.Frame())
	}
	return span, nil
}

// ToMillis rounds a time to a millisecond.
func ToMillis(t mediatime.Ticks) Seconds { return Seconds(t.Round(mediatime.Millisecond)) }

// ParseFPS reads an fps argument.
func ParseFPS(text string) (mediatime.Rate, error) {
	rate, err := mediatime.ParseRate(text)
	if err != nil {
		return rate, fault.Invalid("fps: %v", err)
	}
	return rate, nil
}

// Seconds is a time on the wire.
type Seconds = mediatime.Seconds

// FormatTime writes a time for a caption, with just enough digits to name its frame.
func FormatTime(t mediatime.Ticks) string { return t.Round(mediatime.Millisecond).String() }
