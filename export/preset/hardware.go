package preset

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// hardwareEncoders can stand in for software ones. They are those that take frames from ordinary memory.
var hardwareEncoders = map[string][]string{
	x264Encoder: {"h264_videotoolbox", "h264_nvenc", "h264_qsv", "h264_amf"},
	x265Encoder: {"hevc_videotoolbox", "hevc_nvenc", "hevc_qsv", "hevc_amf"},
}

// OnHardware returns the preset with the first hardware encoder that passes a trial at the film's size.
// ffmpeg lists them whether or not the machine has them.
func (p Preset) OnHardware(ctx context.Context, format mediatime.Format) (_ Preset, found bool) {
	// They share no measure of quality but the bit rate, and need more of it than software does.
	const generosity, trialFrames = 1.5, 8
	bits := generosity * p.TypicalBits * float64(format.Width*format.Height) * float64(format.Rate.Num) / float64(format.Rate.Den)
	graph := ffmpeg.F("color=s=%vx%v:r=%v", format.Width, format.Height, format.Rate)
	trial := ffmpeg.Input{URL: string(graph), Options: ffmpeg.Options{"f": "lavfi"}}
	built, _ := ffmpeg.Encoders(ctx) // if that fails, so will the export
	for _, name := range hardwareEncoders[p.Picture["c:v"]] {
		if !slices.Contains(built, name) {
			continue
		}
		options, made := ffmpeg.Options{"c:v": name, "b:v": fmt.Sprintf("%.0f", bits)}, 0
		args := trial.To("-", options.With(ffmpeg.Options{"f": "null", "frames:v": fmt.Sprint(trialFrames)}))
		_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: args, OnFrames: func(n int) { made = n }})
		if err == nil && made == trialFrames {
			if tag := p.Picture["tag:v"]; tag != "" {
				options["tag:v"] = tag
			}
			p.Picture, p.CopyLimit = options, 0
			return p, true
		}
	}
	return p, false
}
