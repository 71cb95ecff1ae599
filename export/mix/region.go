package mix

import (
	"math"
	"sort"

	"caskfilm/library/decode"
	"caskfilm/media/dsp"
)

// Region is an unbroken stretch of a source, which passes through its filters once however it has been split.
type Region struct {
	Source decode.SourceID `json:"source"`
	// Nested is the mix that the source stands for, if it is not a file.
	Nested *Mix `json:"nested,omitempty"`
	// NestedFrom is the sample of its timeline at which that starts. It is not in a hash, which names only what is heard.
	NestedFrom int64 `json:"-"`
	// It is heard from Start to End. Its filters get Preroll more at each end.
	Start   int64 `json:"start"`
	End     int64 `json:"end"`
	Preroll int64 `json:"roll,omitempty"`
	// WarmUp is how much of its start only its bus's filter hears, so as to stand as another's did that played this before it.
	WarmUp int64 `json:"warm_up,omitempty"`
	// SoftStart and SoftEnd mark edges that need no declick. LoopRestart means that it follows a loop's last pass.
	SoftStart   bool `json:"soft_start,omitempty"`
	SoftEnd     bool `json:"soft_end,omitempty"`
	LoopRestart bool `json:"again,omitempty"`
	// All that takes the source's samples from From to To.
	From    int64    `json:"from"`
	To      int64    `json:"to"`
	Retime  Retime   `json:"retime,omitzero"`
	Filters []Filter `json:"filters,omitempty"`
	// Levels are those of its clips, in order. Crossfades are at equal power, and Tail is linear.
	Levels     []Level `json:"levels"`
	Crossfades []Ramp  `json:"crossfades,omitempty"`
	Tail       Ramp    `json:"tail,omitzero"`
}

// Level is a clip's gain in dB and its fades.
type Level struct {
	Until int64   `json:"until"`
	Gain  float64 `json:"gain,omitempty"`
	In    Ramp    `json:"in,omitzero"`
	Out   Ramp    `json:"out,omitzero"`
}

// Ramp goes from silence at one sample to full level at another, which may be earlier. The zero value is always full.
type Ramp struct{ Silent, Full int64 }

func (r Ramp) at(n int64) float64 {
	if r.Silent == r.Full {
		return 1
	}
	return min(max(float64(n-r.Silent)/float64(r.Full-r.Silent), 0), 1)
}

// gain is the region's level at a sample.
func (v *Region) gain(n int64) float64 {
	level := v.Levels[sort.Search(len(v.Levels)-1, func(i int) bool { return v.Levels[i].Until > n })]
	gain := level.In.at(n) * level.Out.at(n) * v.Tail.at(n)
	for _, crossfade := range v.Crossfades {
		gain *= math.Sin(crossfade.at(n) * math.Pi / 2)
	}
	if level.Gain != 0 {
		gain *= dsp.Amplitude(level.Gain)
	}
	return gain
}

// declick fades those of some samples, numbered from a first, that are beside a cut.
func (v *Region) declick(samples []dsp.Sample, first int64) {
	for i := int64(0); i < int64(len(samples)); i++ {
		if edge := v.distanceToCut(first + i); edge < declickSamples {
			samples[i] = samples[i].Times((float32(edge) + 0.5) / declickSamples)
		} else {
			i = max(i, v.End-declickSamples-1-first) // there is nothing more to fade before the end
		}
	}
}

// distanceToCut is how many samples lie between one and the nearest edge that needs a declick, up to the length of that.
func (v *Region) distanceToCut(n int64) int64 {
	edge := int64(declickSamples)
	if !v.SoftStart {
		edge = min(edge, n-v.Start)
	}
	if !v.SoftEnd {
		edge = min(edge, v.End-1-n)
	}
	return edge
}
