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
	"caskfilm/media/raster"
)

// compositor composites some recipes one after another, from frames that ffmpeg decodes.
type compositor struct {
	*Command
	ctx  context.Context
	work *raster.Workspace
	// runs are the recipe being painted and those after it.
	runs []Recipe
	// decoders are those of this run. Those of the last are parked until this one has taken what it needs.
	decoders, parked []*decoder
	drawings         map[Drawing]*raster.Frame
}

// writeFrames writes every frame of some recipes in the painted form of the target.
func (s *Command) writeFrames(ctx context.Context, runs []Recipe, to io.Writer) error {
	in := &compositor{Command: s, ctx: ctx, work: raster.NewWorkspace(s.Target.Colour), runs: runs, drawings: map[Drawing]*raster.Frame{}}
	defer func() { closeDecoders(in.decoders) }()
	burner := &captionBurner{compositor: in}
	raw, unturn := s.Target.compositedFormat().raw(runs[0].Format.Size()), library.Orientation{}.Relative(s.Target.Orientation)
	for ; len(in.runs) > 0; in.runs = in.runs[1:] {
		const mostKept = 8
		if len(in.drawings) > mostKept {
			clear(in.drawings)
		}
		in.decoders, in.parked = nil, in.decoders
		play := in.runs[0].Picture.frames(in)
		closeDecoders(in.parked)
		for n := range in.runs[0].Frames {
			in.work.Reset()
			frame, err := play(n)
			if showing := CaptionsIn(in.runs[0].Captions, n, n+1); err == nil && showing != nil {
				frame, err = burner.burn(frame, showing[0].Cards)
			}
			if err == nil {
				err = cmp.Or(ctx.Err(), orient(frame, unturn).Write(to, raw))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func closeDecoders(decoders []*decoder) {
	for _, f := range decoders {
		f.close()
	}
}

func (s *compositor) lut(name id.Asset) *raster.LUT { return s.LUTs[decode.SourceID(name)] }

// decoder returns some footage's frames for this run. A decoder goes on for as many runs as show that footage without a break.
func (s *compositor) decoder(footage Footage) *decoder {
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
	if i := slices.IndexFunc(s.parked, func(f *decoder) bool { return f.hasMore() && isAfter(0)(*f.footage.later(f.delivered).Footage) }); i >= 0 {
		found = s.parked[i]
		s.parked = slices.Delete(s.parked, i, i+1)
	} else {
		frames := s.runs[0].Frames
		for _, run := range s.runs[1:] {
			if !slices.ContainsFunc(run.Picture.AllFootage(), isAfter(frames)) {
				break
			}
			frames += run.Frames
		}
		found = newDecoder(s.ctx, s, plain(footage), s.runs[0].Format.Rate, frames)
	}
	s.decoders = append(s.decoders, found)
	return found
}
