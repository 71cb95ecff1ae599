package export

import (
	"context"

	"caskfilm/export/destination"
	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/export/preset"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/process"
	"caskfilm/media/ffmpeg"
)

// A film that is not made of pieces goes from the compositor through one ffmpeg, which encodes and muxes it.

func (x *run) encodeWhole(ctx context.Context, out *atomicfile.Draft) (Tally, error) {
	plan := x.plan
	options := plan.Preset.Picture.With(plan.File.MuxOptions())
	x.meter.expect(float64(plan.Frames) + plan.soundCost(plan.Mix.Samples))
	x.meter.enter("rendering")
	carried, err := x.textStreams(options)
	if err != nil {
		return Tally{}, err
	}
	if plan.Preset.Picture == nil {
		return Tally{}, x.encodeSoundAlone(ctx, out, carried, plan.File.Sound.With(options))
	}
	if plan.File.Sound != nil {
		track, err := x.encodeTrack(ctx)
		if err != nil {
			return Tally{}, err
		}
		carried, options["c:a"] = append([]ffmpeg.Input{ffmpeg.File(track, "mov")}, carried...), "copy"
	}
	return Tally{Frames: plan.Frames, Encoded: plan.Frames}, x.encodeFrames(ctx, out, carried, options)
}

func (x *run) encodeSoundAlone(ctx context.Context, out *atomicfile.Draft, carried []ffmpeg.Input, options ffmpeg.Options) error {
	inputs, demuxer := append([]ffmpeg.Input{ffmpeg.StdinFloats(mix.SampleRate)}, carried...), x.plan.File.Muxer
	if demuxer == "ipod" {
		demuxer = "mov"
	}
	args := new(ffmpeg.Graph).PassThrough(inputs...).To("", ffmpeg.FileURL(out.Name()), options)
	return x.encodeMix(ctx, ffmpeg.File(out.Name(), demuxer), func(play player) error {
		return ffmpeg.Feed(ctx, ffmpeg.Command{Args: args}, play)
	})
}

func (x *run) encodeFrames(ctx context.Context, out *atomicfile.Draft, carried []ffmpeg.Input, options ffmpeg.Options) error {
	to, err := x.outletTo(ctx, out)
	if err != nil {
		return err
	}
	reported := 0
	progress := func(done int) {
		x.meter.advance(float64(x.plan.stride() * (done - reported)))
		reported = done
	}
	return x.paintAll(ctx, ffmpeg.Command{Dir: to.dir, OnFrames: progress}, func(g *ffmpeg.Graph, frames ffmpeg.Pad) []string {
		return g.PassThrough(carried...).To(to.finish(g, frames), to.url, to.tags.With(options).With(ffmpeg.Options{"fps_mode": "passthrough"}))
	})
}

// outlet is how painted frames get into a kind of file.
type outlet struct {
	dir, url string
	finish   finisher
	tags     ffmpeg.Options
}

// finisher adds the last filters before the encoder.
type finisher func(*ffmpeg.Graph, ffmpeg.Pad) ffmpeg.Pad

func (x *run) outletTo(ctx context.Context, out *atomicfile.Draft) (outlet, error) {
	switch x.plan.File.Muxer {
	case preset.FramesMuxer: // ffmpeg runs in the folder, so that a % in its path is no pattern
		finish := func(g *ffmpeg.Graph, frames ffmpeg.Pad) ffmpeg.Pad { return g.Pipe(frames, picture.ToRGB()...) }
		return outlet{dir: out.Name(), url: ffmpeg.FileURL(destination.FramePattern), finish: finish}, nil
	case preset.GIFMuxer:
		finish, err := x.findPalette(ctx)
		return outlet{url: ffmpeg.FileURL(out.Name()), finish: finish}, err
	}
	untouched := func(_ *ffmpeg.Graph, frames ffmpeg.Pad) ffmpeg.Pad { return frames }
	return outlet{url: ffmpeg.FileURL(out.Name()), finish: untouched, tags: x.plan.Encoder}, nil
}

// paintAll feeds every frame to the command that a function builds around them.
func (x *run) paintAll(ctx context.Context, command ffmpeg.Command, build func(*ffmpeg.Graph, ffmpeg.Pad) []string) error {
	var recipes []picture.Recipe
	for _, piece := range x.plan.Pieces {
		recipes = append(recipes, piece.Recipe)
	}
	runs := picture.Runs(recipes)
	options := picture.Options{Catalog: x.plan.Catalog, Target: x.plan.Preset.Target, Fonts: x.Fonts, Threads: process.Cores(), Scratch: x.work.Dir}
	return options.Run(runs, func(c *picture.Command) error {
		err := c.Composite(ctx, command, runs, build)
		for _, name := range c.Damaged(runs...) {
			x.damage.note(x.plan.Sources[name])
		}
		return err
	})
}
