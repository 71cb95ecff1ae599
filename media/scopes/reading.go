package scopes

import (
	"image"
	"math"

	"caskfilm/media/colourspace"
)

// Reading is a picture's exposure and colour as numbers. Levels are of RGB from 0 to 255.
type Reading struct {
	Exposure Exposure `json:"exposure"`
	MeanRGB  []int    `json:"mean_rgb"`
	Cast     Cast     `json:"cast"`
	// Saturation is the mean distance from grey, in percent of that of a pure colour at full strength.
	Saturation float64  `json:"saturation"`
	Clipping   Clipping `json:"clipping"`
}

// Exposure is levels of luma. Black and white leave out the darkest and the brightest 1%.
type Exposure struct {
	Black  int `json:"black"`
	Median int `json:"median"`
	White  int `json:"white"`
}

// Clipping is the percent of the picture that is black, and that has a channel at full.
type Clipping struct {
	Shadows    float64 `json:"shadows"`
	Highlights float64 `json:"highlights"`
}

// Read measures a picture, leaving out its bars.
func Read(picture *image.RGBA) Reading {
	// Coding leaves what was clipped a level or two short.
	const samples, crushed, blown = 20000, 2.5 / 255, 252.5 / 255
	colours := Sample(samples, picture)
	luma, brightest := LevelsOf(colours, colourspace.Colour.Luma), LevelsOf(colours, colourspace.Colour.MaxChannel)
	mean, cast := Mean(colours), FindCast(colours)
	if cast.Confidence == 0 {
		cast = CastOf(mean)
	}
	var chroma float64
	for _, c := range colours {
		chroma += float64(c.MaxChannel()-min(c.R, c.G, c.B)) / float64(len(colours))
	}
	level := func(fraction float64) int { return int(math.Round(255 * fraction)) }
	percent := func(share float64) float64 { return math.Round(1000*share) / 10 }
	hundredths := func(number float64) float64 { return float64(int(math.Round(100*number))) / 100 }
	return Reading{
		Exposure:   Exposure{Black: level(luma.Quantile(0.01)), Median: level(luma.Quantile(0.5)), White: level(luma.Quantile(0.99))},
		MeanRGB:    []int{level(float64(mean.R)), level(float64(mean.G)), level(float64(mean.B))},
		Cast:       Cast{Temperature: hundredths(cast.Temperature), Tint: hundredths(cast.Tint), Confidence: hundredths(cast.Confidence)},
		Saturation: percent(chroma),
		Clipping:   Clipping{Shadows: percent(brightest.ShareBelow(crushed)), Highlights: percent(1 - brightest.ShareBelow(blown))},
	}
}
