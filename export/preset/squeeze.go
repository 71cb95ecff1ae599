package preset

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"caskfilm/export/ratecontrol"
	"caskfilm/media/ffmpeg"
)

// Megabyte is the smaller of the two in use, so that a limit holds whichever is meant.
const Megabyte = 1_000_000

const (
	// stepsPerHalving is that of x264's CRF. Bit rates are given the same scale.
	stepsPerHalving = 6
	minSoundRate    = 32_000
)

// Scale returns the steps by which a kind of file can be squeezed, if it has a quality to lower.
func (p Preset) Scale(file File) (_ ratecontrol.Scale, ok bool) {
	const bestCRF, worstCRF, worstVP9CRF, fine = 4, 51, 63, 0.125
	scale := ratecontrol.Scale{Grain: fine, PerHalving: stepsPerHalving}
	switch crf := p.CRF(); {
	case p.Picture["c:v"] == vp9Encoder:
		scale = ratecontrol.Scale{Lowest: min(bestCRF-crf, 0), Highest: worstVP9CRF - crf, Grain: 1, PerHalving: 9}
	case crf != 0:
		scale.Lowest, scale.Highest = min(bestCRF-crf, 0), worstCRF-crf
	case p.Picture["b:v"] != "":
		scale.Lowest, scale.Highest = -2*stepsPerHalving, 7*stepsPerHalving
	case p.Picture == nil && file.LossySound():
		scale.Highest = math.Floor(stepsPerHalving * math.Log2(file.SoundRate()/minSoundRate))
	default:
		return scale, false
	}
	return scale, true
}

// CRF is the picture's quality, or 0 if it has no such measure.
func (p Preset) CRF() float64 {
	crf, _ := strconv.ParseFloat(p.Picture["crf"], 64)
	return crf
}

// SoundRate is the bits a second of lossy sound, or 0.
func (f File) SoundRate() float64 {
	kilobits, _ := strconv.ParseFloat(strings.TrimSuffix(f.Sound["b:a"], "k"), 64)
	return 1000 * kilobits
}

// LeastSoundShare is the share of that below which it is never squeezed.
func (f File) LeastSoundShare() float64 { return minSoundRate / max(f.SoundRate(), minSoundRate) }

// Squeezed returns the preset some steps down its [Preset.Scale], for one kind of file, with a share of its sound's bit rate.
// Nothing is copied, since one quality throughout looks best for the size.
func (p Preset) Squeezed(file File, step, soundShare float64) Preset {
	scale, _ := p.Scale(file)
	factor := math.Exp2(-step / stepsPerHalving)
	rate := soundShare * file.SoundRate()
	switch {
	case p.Picture == nil:
		rate *= factor
	case p.CRF() != 0:
		p.Picture = p.Picture.With(ffmpeg.Options{"crf": strconv.FormatFloat(p.CRF()+step, 'f', -1, 64)})
	default:
		bits, _ := strconv.ParseFloat(p.Picture["b:v"], 64)
		p.Picture = p.Picture.With(ffmpeg.Options{"b:v": strconv.Itoa(int(bits * factor))})
	}
	// Where the picture has little left to give, the sound goes down with it.
	const lastSteps = 8
	if part := 1 - (scale.Highest-step)/lastSteps; p.Picture != nil && part > 0 {
		rate += part * (minSoundRate - rate)
	}
	if kilobits := int(max(rate, minSoundRate) / 1000); file.LossySound() {
		file.Sound = file.Sound.With(ffmpeg.Options{"b:a": strconv.Itoa(kilobits) + "k"})
	}
	if file.Sound["c:a"] == "libmp3lame" { // whose constant rates are too far apart
		file.Sound["abr"] = "1"
	}
	p.Files = slices.Clone(p.Files)
	p.Files[slices.Index(p.Extensions(), file.Ending)] = file
	p.NoCopy = "the film must be made smaller"
	return p
}
