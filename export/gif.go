package export

import (
	"context"

	"caskfilm/export/preset"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// frameStep is how many frames go by for each that is kept. Browsers slow down a GIF of over 50 fps.
func (p *Plan) frameStep() int {
	if p.File.Muxer != preset.GIFMuxer {
		return 1
	}
	return int((mediatime.Second/50 + p.Format.Rate.Frame() - 1) / p.Format.Rate.Frame())
}

// buildPalette goes through the film once for its colours, and returns the filters that use them.
// In one pass, ffmpeg would hold every frame in memory.
func (x *exportRun) buildPalette(ctx context.Context) (outputFilter, error) {
	path := x.work.Path("palette.png")
	kept := append([]ffmpeg.Filter{ffmpeg.F("framestep=%v", x.plan.frameStep())}, x.plan.Preset.Target.ToRGB()...)
	err := x.compositeAll(ctx, ffmpeg.Command{}, func(g *ffmpeg.Graph, frames ffmpeg.Pad) []string {
		return g.To(g.Pipe(g.Pipe(frames, kept...), "palettegen"), ffmpeg.FileURL(path), ffmpeg.Options{"f": "image2", "update": "1"})
	})
	return func(g *ffmpeg.Graph, frames ffmpeg.Pad) ffmpeg.Pad {
		// An ordered dither stays still where the picture does, which keeps the file small.
		inputs := []ffmpeg.Pad{g.Pipe(frames, kept...), g.Open(ffmpeg.File(path, "image2"), 0)}
		return g.Join(inputs, "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle")
	}, err
}
