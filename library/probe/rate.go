package probe

import (
	"cmp"
	"slices"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// sortIndex sorts what was collected in decoding order.
func sortIndex(x *decode.Index) {
	slices.Sort(x.Times)
	x.Times = slices.Compact(x.Times)
	slices.SortFunc(x.Entries, func(a, b decode.SeekPoint) int { return cmp.Compare(a.First, b.First) })
}

// detectRate works out a stream's rate from its frames' times, since what a header says is often wrong.
func detectRate(x decode.Index, stream ffmpeg.Stream) (rate mediatime.Rate, variable bool) {
	var claims []mediatime.Rate
	for _, claim := range []ffmpeg.Ratio{stream.BaseRate, stream.AverageRate} {
		if claim.Known() {
			claims = append(claims, mediatime.NewRate(claim.Num, claim.Den))
		}
	}
	if i := slices.IndexFunc(claims, func(rate mediatime.Rate) bool { return fitsRate(x, rate) }); i >= 0 {
		return claims[i], false
	}
	usual := medianInterval(x)
	for _, claim := range claims {
		if (claim.Frame() - usual).Abs() <= usual/20 {
			return claim, true
		}
	}
	return mediatime.NewRate(max(int64(100*mediatime.Second/usual), 1), 100), true
}

func fitsRate(x decode.Index, rate mediatime.Rate) bool {
	for i, at := range x.Times {
		if (at - x.Times[0] - rate.Time(int64(i))).Abs() > library.Tolerance {
			return false
		}
	}
	return true
}

func medianInterval(x decode.Index) mediatime.Ticks {
	if len(x.Times) < 2 {
		return mediatime.Second / 30
	}
	intervals := make([]mediatime.Ticks, len(x.Times)-1)
	for i := range intervals {
		intervals[i] = x.Times[i+1] - x.Times[i]
	}
	slices.Sort(intervals)
	return intervals[len(intervals)/2]
}
