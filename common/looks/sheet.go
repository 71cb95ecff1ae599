package looks

import (
	"cmp"

	"caskfilm/media/mediatime"
)

// SheetArg says how many frames a sheet has.
type SheetArg struct {
	Count int `json:"count,omitempty" min:"1" max:"12" doc:"Frames. Default 12."`
}

// DefaultSheetFrames is how many frames a sheet has unless it is told.
const DefaultSheetFrames = 12

// Times returns the middle frames of equal parts of a span.
func (s SheetArg) Times(span mediatime.Range, rate mediatime.Rate) []mediatime.Ticks {
	frames := max(rate.Count(span.Length()), 1)
	times := make([]mediatime.Ticks, min(int64(cmp.Or(s.Count, DefaultSheetFrames)), frames))
	for i := range times {
		times[i] = span.Start + rate.Time(frames*int64(2*i+1)/int64(2*len(times)))
	}
	return times
}
