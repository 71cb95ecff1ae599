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
func sortIndex(index *decode.Index) {
	slices.Sort(index.Times)
	index.Times = slices.Compact(index.Times)
	slices.SortFunc(index.Entries, func(a, b decode.SeekPoint) int { return cmp.Compare(a.First, b.First) })
}

// detectRate works out a stream's rate from its frames' times, since what a header says is often wrong.
func detectRate(index decode.Index, stream ffmpeg.Stream) (rate mediatime.Rate, variable bool) {
	var claims []mediatime.Rate
	for _, claim := range []ffmpeg.Ratio{stream.BaseRate, stream.AverageRate} {
		if claim.Known() {
			claims = append(claims, mediatime.NewRate(claim.Num, claim.Den))
		}
	}
	if i := slices.IndexFunc(claims, func(rate mediatime.Rate) bool { return fitsRate(index, rate) }); i >= 0 {
		return claims[i], false
	}
	median := medianInterval(index)
	for _, claim := range claims {
		if (claim.Frame() - median).Abs() <= median/20 {
			return claim, true
		}
	}
	return mediatime.NewRate(max(int64(100*mediatime.Second/median), 1), 100), true
}

func fitsRate(index decode.Index, rate mediatime.Rate) bool {
	for i, at := range index.Times {
		if (at - index.Times[0] - rate.Time(int64(i))).Abs() > library.Tolerance {
			return false
		}
	}
	return true
}

func medianInterval(index decode.Index) mediatime.Ticks {
	if len(index.Times) < 2 {
		return mediatime.Second / 30
	}
	intervals := make([]mediatime.Ticks, len(index.Times)-1)
	for i := range intervals {
		intervals[i] = index.Times[i+1] - index.Times[i]
	}
	slices.Sort(intervals)
	return intervals[len(intervals)/2]
}
