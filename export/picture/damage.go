package picture

import (
	"context"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// reading is the frames of a source that one input of a command shows.
type reading struct {
	source *decode.Source
	// span is on the stream's own clock. A still has none.
	span mediatime.Range
}

func newReading(source *decode.Source, first, last mediatime.Ticks) reading {
	if source.Media.Kind == library.Image {
		return reading{source: source}
	}
	zero := source.Media.Picture.Zero + source.Index.Lead()
	return reading{source: source, span: mediatime.Range{Start: zero + first, End: zero + last + 1}}
}

// Damaged lists those sources of some recipes that could not be wholly decoded.
func (c *Command) Damaged(recipes ...Recipe) []decode.SourceID {
	return c.damagedAmong(c.sourcesOf(recipes))
}

func (c *Command) damagedAmong(sources []decode.SourceID) (damaged []decode.SourceID) {
	for _, name := range sources {
		if _, found := c.damaged.Load(name); found {
			damaged = append(damaged, name)
		}
	}
	return damaged
}

func (c *Command) findLostBytes(ctx context.Context) {
	for _, input := range c.inputs {
		if input.source.HasLostBytes(ctx, input.span) {
			c.damaged.Store(input.source.ID, true)
		}
	}
}

// judge notes the sources that ffmpeg's complaints show to be damaged.
func (c *Command) judge(ctx context.Context, complaints ffmpeg.Warnings) {
	for _, input := range complaints.Undecodable {
		// Bytes that follow a still, such as a phone's trailer or the cache's checksum, are taken for a second picture.
		// A broadcast may be entered among packets that were never meant to be decoded.
		if source := c.inputs[input].source; source.Media.Kind != library.Image && !source.IsBroadcast() {
			c.damaged.Store(source.ID, true)
		}
	}
	if !complaints.Concealed && !complaints.Corrupt {
		return
	}
	c.damageUnattributed = len(c.inputs) > 1
	if len(c.inputs) != 1 {
		return
	}
	if only := c.inputs[0]; !only.source.IsBroadcast() || only.source.ConcealsFromKeyFrame(ctx, only.span) {
		c.damaged.Store(only.source.ID, true)
	}
}

// attributeDamage decodes each of some recipes that need no compositing by itself, to learn whose damage was concealed.
func (c *Command) attributeDamage(ctx context.Context, runs []Recipe) error {
	for _, recipe := range runs {
		alone := &Command{Options: c.Options}
		if err := alone.run(ctx, ffmpeg.Command{}, alone.addDirect(recipe), "-", ffmpeg.Options{"f": "null"}); err != nil {
			return err
		}
	}
	return nil
}
