package preset

import (
	"cmp"
	"math"
	"strconv"

	"caskfilm/internal/fault"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Encoding is a preset, and what to change in it.
type Encoding struct {
	Preset       Name    `json:"preset,omitempty" doc:"Default web."`
	Width        int     `json:"width,omitempty" min:"16" max:"8192" doc:"Scale to fit this, the height or both."`
	Height       int     `json:"height,omitempty" min:"16" max:"8192"`
	CRF          int     `json:"crf,omitempty" min:"1" max:"51" doc:"Quality: lower is better and larger. Web has 20."`
	MaxMegabytes float64 `json:"max_megabytes,omitempty" min:"0.01" max:"1000000" doc:"Lowers the quality only as far as this needs."`
	Loudness     float64 `json:"loudness_lufs,omitempty" min:"-40" max:"-5"`
	Hardware     bool    `json:"hardware,omitempty" doc:"Use a hardware encoder, if one works."`
	Copy         *bool   `json:"copy,omitempty" doc:"False encodes every frame, for players that trip on spliced files."`
}

// Resolve returns the preset with its changes, and the format to render a film in.
func (e Encoding) Resolve(format mediatime.Format) (Preset, mediatime.Format, error) {
	preset, err := Find(e.Preset)
	if err != nil {
		return Preset{}, format, err
	}
	return e.Apply(preset, format)
}

// Apply is Resolve for a preset that has been found already.
func (e Encoding) Apply(preset Preset, format mediatime.Format) (Preset, mediatime.Format, error) {
	defaultCRF, _ := strconv.Atoi(preset.Picture["crf"])
	takesHardware := defaultCRF != 0 && preset.Follows != FollowsAll && hardwareEncoders[preset.Picture["c:v"]] != nil
	for name, misplaced := range map[string]bool{
		"width or height": e.Width+e.Height > 0 && preset.Picture == nil,
		"crf":             e.CRF > 0 && defaultCRF == 0,
		"loudness_lufs":   e.Loudness != 0 && preset.Files[0].Sound == nil,
		"max_megabytes":   e.MaxMegabytes > 0 && preset.Files[0].IsFolder(),
		"hardware":        e.Hardware && !takesHardware,
	} {
		if misplaced {
			return Preset{}, format, fault.Invalid("the %s preset takes no %s", preset.Name, name)
		}
	}
	if e.CRF > 0 {
		// Six steps halve the size, and so the bit rate at which a source is still worth copying.
		factor := math.Exp2(float64(defaultCRF-e.CRF) / 6)
		crf := ffmpeg.Options{"crf": strconv.Itoa(e.CRF)}
		preset.Picture = preset.Picture.With(crf)
		preset.CopyLimit *= factor
		preset.TypicalBits *= factor
		if preset.AsHEVC != nil {
			preset.AsHEVC = preset.AsHEVC.With(crf)
		}
	}
	if e.Copy != nil && !*e.Copy {
		preset.NoCopy = "copying was switched off"
	}
	preset.Loudness = cmp.Or(e.Loudness, preset.Loudness)
	preset.Hardware = e.Hardware
	preset.MaxBytes = int64(math.Round(e.MaxMegabytes * Megabyte))
	format, err := e.scaleFormat(format, preset.ShorterSide)
	return preset, format, err
}

// scaleFormat keeps the frame's shape. The film is rendered at the new size rather than scaled, so text stays sharp.
func (e Encoding) scaleFormat(format mediatime.Format, shorterSide int) (mediatime.Format, error) {
	scale := math.Inf(1)
	for _, side := range [][2]int{{e.Width, format.Width}, {e.Height, format.Height}} {
		if side[0] > 0 {
			scale = min(scale, float64(side[0]&^1)/float64(side[1]))
		}
	}
	if shorter := min(format.Width, format.Height); math.IsInf(scale, 1) {
		scale = min(float64(cmp.Or(shorterSide, shorter))/float64(shorter), 1)
	}
	even := func(side int) int { return 2 * int(math.Round(scale*float64(side)/2)) }
	format.Width, format.Height = even(format.Width), even(format.Height)
	return format, format.Check()
}
