package picture

import (
	"cmp"
	"context"
	"io"
	"reflect"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/colourspace"
	"caskfilm/media/paint"
	"caskfilm/media/raster"
)

// compositor composites some recipes one after another, from frames that ffmpeg decodes.
type compositor struct {
	*Command
	work *raster.Workspace
	// runs are the recipe being composited and those after it.
	runs []Recipe
	// decoders are those of this run. Those of the last are parked until this one has taken what it needs.
	decoders, parked []*decoder
	drawings         map[Drawing]*raster.Frame
	// painters go on from run to run, since each keeps what it has painted. This run has taken the first few.
	painters []*paint.Painter
	taken    int
	images   *imageSource
	written  int
}

// writeFrames writes every frame of some recipes in the target's composited format.
func (c *Command) writeFrames(ctx context.Context, runs []Recipe, to io.Writer) error {
	comp := &compositor{Command: c, runs: runs, drawings: map[Drawing]*raster.Frame{}, images: c.newImages(ctx)}
	defer comp.images.close()
	if comp.needsOnlyPainter() {
		return comp.writePainted(ctx, to)
	}
	comp.work = raster.NewWorkspace(c.Target.Colour)
	defer func() { closeDecoders(comp.decoders) }()
	burner := &captionBurner{compositor: comp}
	raw, unturn := c.Target.compositedFormat().raw(runs[0].Format.Size()), library.Orientation{}.Relative(c.Target.Orientation)
	for ; len(comp.runs) > 0; comp.runs = comp.runs[1:] {
		const maxDrawings = 8
		if len(comp.drawings) > maxDrawings {
			clear(comp.drawings)
		}
		comp.decoders, comp.parked = nil, comp.decoders
		comp.taken = 0
		next := comp.runs[0].Picture.frames(ctx, comp)
		closeDecoders(comp.parked)
		for n := range comp.runs[0].Frames {
			comp.work.Reset()
			frame, err := next(n)
			if err != nil {
				return err
			}
			if showing := CaptionsIn(comp.runs[0].Captions, n, n+1); showing != nil {
				if frame, err = burner.burn(frame, showing[0].Captions); err != nil {
					return err
				}
			}
			if err := orient(frame, unturn).Write(to, raw); err != nil {
				return cmp.Or(ctx.Err(), err) // a cancellation also breaks the pipe
			}
			if err := comp.endFrame(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// endFrame notices a cancellation, and now and then stops the painters' decoders that are no longer read.
func (c *compositor) endFrame(ctx context.Context) error {
	const idleFrames = 120
	if c.written++; c.written%idleFrames == 0 {
		c.images.stopIdle()
	}
	return ctx.Err()
}

// painter returns one that nothing else in this run uses.
func (c *compositor) painter() *paint.Painter {
	if c.taken == len(c.painters) {
		c.painters = append(c.painters, paint.New(c.images, c.Threads))
	}
	c.taken++
	return c.painters[c.taken-1]
}

func closeDecoders(decoders []*decoder) {
	for _, f := range decoders {
		f.close()
	}
}

func (c *compositor) lut(name id.Asset) *colourspace.LUT { return c.LUTs[decode.SourceID(name)] }

// decoder returns some footage's frames for this run. A decoder goes on for as many runs as show that footage without a break.
func (c *compositor) decoder(ctx context.Context, footage Footage) *decoder {
	plain := func(f Footage) Footage {
		f.Modifiers = nil
		return f
	}
	isAfter := func(frames int) func(Footage) bool {
		return func(other Footage) bool {
			return reflect.DeepEqual(*plain(footage).later(frames).Footage, plain(other))
		}
	}
	var found *decoder
	resumes := func(d *decoder) bool { return d.hasMore() && isAfter(0)(*d.footage.later(d.delivered).Footage) }
	if i := slices.IndexFunc(c.parked, resumes); i >= 0 {
		found = c.parked[i]
		c.parked = slices.Delete(c.parked, i, i+1)
	} else {
		frames := c.runs[0].Frames
		for _, run := range c.runs[1:] {
			if !slices.ContainsFunc(run.Picture.AllFootage(), isAfter(frames)) {
				break
			}
			frames += run.Frames
		}
		found = newDecoder(ctx, c, plain(footage), c.runs[0].Format.Rate, frames)
	}
	c.decoders = append(c.decoders, found)
	return found
}
