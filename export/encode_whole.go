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

func (x *exportRun) encodeWhole(ctx context.Context, out *atomicfile.Draft) (FrameCounts, error) {
	plan := x.plan
	options := plan.Preset.Picture.With(plan.File.MuxOptions())
	x.progress.addWork(float64(plan.Frames) + plan.soundCost(plan.Mix.Samples))
	x.progress.setStage("rendering")
	extras, err := x.writeExtraStreams(options)
	if err != nil {
		return FrameCounts{}, err
	}
	if plan.Preset.Picture == nil {
		return FrameCounts{}, x.encodeSoundAlone(ctx, out, extras, plan.File.Sound.With(options))
	}
	if plan.File.Sound != nil {
		track, err := x.encodeTrack(ctx)
		if err != nil {
			return FrameCounts{}, err
		}
		extras = append([]ffmpeg.Input{ffmpeg.File(track, "mov")}, extras...)
		options["c:a"] = "copy"
	}
	return FrameCounts{Frames: plan.Frames, Encoded: plan.Frames}, x.encodeFrames(ctx, out, extras, options)
}

func (x *exportRun) encodeSoundAlone(ctx context.Context, out *atomicfile.Draft, extras []ffmpeg.Input, options ffmpeg.Options) error {
	inputs := append([]ffmpeg.Input{ffmpeg.StdinFloats(mix.SampleRate)}, extras...)
	demuxer := x.plan.File.Muxer
	if demuxer == "ipod" {
		demuxer = "mov"
	}
	args := new(ffmpeg.Graph).PassThrough(inputs...).To("", ffmpeg.FileURL(out.Name()), options)
	return x.encodeMix(ctx, ffmpeg.File(out.Name(), demuxer), func(play mixWriter) error {
		return ffmpeg.Feed(ctx, ffmpeg.Command{Args: args}, play)
	})
}

func (x *exportRun) encodeFrames(ctx context.Context, out *atomicfile.Draft, extras []ffmpeg.Input, options ffmpeg.Options) error {
	to, err := x.outputFor(ctx, out)
	if err != nil {
		return err
	}
	reported := 0
	progress := func(done int) {
		x.progress.advance(float64(x.plan.frameStep() * (done - reported)))
		reported = done
	}
	return x.compositeAll(ctx, ffmpeg.Command{Dir: to.dir, OnFrames: progress}, func(g *ffmpeg.Graph, frames ffmpeg.Pad) []string {
		output := to.tags.With(options).With(ffmpeg.Options{"fps_mode": "passthrough"})
		return g.PassThrough(extras...).To(to.finish(g, frames), to.url, output)
	})
}

// frameOutput is how composited frames get into a kind of file.
type frameOutput struct {
	dir, url string
	finish   outputFilter
	tags     ffmpeg.Options
}

// outputFilter adds the last filters before the encoder.
type outputFilter func(*ffmpeg.Graph, ffmpeg.Pad) ffmpeg.Pad

func (x *exportRun) outputFor(ctx context.Context, out *atomicfile.Draft) (frameOutput, error) {
	switch x.plan.File.Muxer {
	case preset.FramesMuxer: // ffmpeg runs in the folder, so that a % in its path is no pattern
		finish := func(g *ffmpeg.Graph, frames ffmpeg.Pad) ffmpeg.Pad {
			return g.Pipe(frames, x.plan.Preset.Target.ToRGB()...)
		}
		return frameOutput{dir: out.Name(), url: ffmpeg.FileURL(destination.FramePattern), finish: finish}, nil
	case preset.GIFMuxer:
		finish, err := x.buildPalette(ctx)
		return frameOutput{url: ffmpeg.FileURL(out.Name()), finish: finish}, err
	}
	untouched := func(_ *ffmpeg.Graph, frames ffmpeg.Pad) ffmpeg.Pad { return frames }
	return frameOutput{url: ffmpeg.FileURL(out.Name()), finish: untouched, tags: x.plan.Encoder}, nil
}

// compositeAll feeds every frame to the command that a function builds around them.
func (x *exportRun) compositeAll(ctx context.Context, command ffmpeg.Command, build func(*ffmpeg.Graph, ffmpeg.Pad) []string) error {
	var recipes []picture.Recipe
	for _, piece := range x.plan.Pieces {
		recipes = append(recipes, piece.Recipe)
	}
	runs := picture.MergeRuns(recipes)
	options := x.renderOptions(x.plan.Catalog, x.plan.Preset.Target, process.Cores(), x.work)
	return options.Run(runs, func(c *picture.Command) error {
		err := c.Composite(ctx, command, runs, build)
		for _, name := range c.Damaged(runs...) {
			x.damage.record(x.plan.Sources[name])
		}
		return err
	})
}
