package mix

import (
	"math"
	"slices"

	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

// Retime is a region's speed and direction. With Varispeed its pitch follows its speed.
type Retime struct {
	Speed mediatime.Speed `json:"speed,omitzero"`
	// Curve, where the speed varies, takes its place. It has the source time of each sample, from the first of the preroll.
	Curve     mediatime.Clock `json:"curve,omitzero"`
	Reverse   bool            `json:"reverse,omitempty"`
	Varispeed bool            `json:"varispeed,omitempty"`
}

func (r Retime) curved() bool { return r.Curve.Warp != nil }

func (r Retime) asShot() bool { return r.Speed.Normal() && !r.curved() && !r.Reverse }

func (r Retime) pace() dsp.Pace {
	if !r.curved() {
		return dsp.Steady(r.Speed.Factor())
	}
	return func(n int64) float64 { return (r.Curve.Time(int(n)) - r.Curve.At).Abs().Over(Samples.Frame()) }
}

// Consumes returns how many samples of the source go into the first so many that are played.
func (r Retime) Consumes(samples int64) int64 { return int64(math.Round(r.pace()(samples))) }

func (r Retime) apply(stream dsp.Stream) dsp.Stream {
	switch {
	case r.Speed.Normal() && !r.curved():
		return stream
	case r.Varispeed:
		return dsp.Resample(stream, r.pace())
	}
	return dsp.TimeStretch(stream, r.pace())
}

// sameAs reports whether two are the same but for where on their curve they start.
func (r Retime) sameAs(other Retime) bool {
	if r.curved() && other.curved() && slices.Equal(r.Curve.Warp.Map.Curve, other.Curve.Warp.Map.Curve) {
		other.Curve = r.Curve
	}
	return r == other
}
