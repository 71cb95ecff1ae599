package edl

import (
	"slices"

	"caskfilm/film/interchange/model"
	"caskfilm/media/mediatime"
)

// commonRates are tried in order. Drop-frame timecode rules out the whole ones.
var commonRates = []mediatime.Rate{
	mediatime.PerSecond(24), mediatime.PerSecond(25), mediatime.PerSecond(30), mediatime.NewRate(30000, 1001),
	mediatime.PerSecond(50), mediatime.PerSecond(60), mediatime.NewRate(60000, 1001),
}

// FootageRates are the standard rates at which footage can make a list be read.
var FootageRates = append([]mediatime.Rate{
	mediatime.NewRate(24000, 1001), mediatime.NewRate(48000, 1001), mediatime.PerSecond(48),
}, commonRates...)

// candidateRates are in the order in which they are tried.
func candidateRates(r model.Rates) []mediatime.Rate {
	return slices.Concat([]mediatime.Rate{r.Likely}, CuttingRates(r.Footage), commonRates)
}

// CuttingRates are those at which footage may have been cut, likeliest first. Fast footage is often cut at a half or a quarter of its rate.
func CuttingRates(footage mediatime.Rate) (rates []mediatime.Rate) {
	const slowest, fastest = 24, 60
	for rate := footage; rate.Num != 0 && rate.Nominal() >= slowest; rate = mediatime.NewRate(rate.Num, 2*rate.Den) {
		if rate.Nominal() <= fastest {
			rates = append(rates, rate)
		}
	}
	return rates
}
