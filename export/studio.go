package export

import (
	"cmp"
	"context"
	"io"
	"reflect"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/raster"
)

// studio composites some recipes one after another, from frames that ffmpeg decodes.
type studio struct {
	*stage
	ctx context.Context
	// runs are the recipe being painted and those after it.
	runs []Recipe
	// feeds are those of this run. Those of the last are parked until this one has taken what it needs.
	feeds, parked []*feed
	painted       map[Drawing]raster.Frame
}

// paint writes every frame of some recipes as yuv420p.
func (s *stage) paint(ctx context.Context, runs []Recipe, to io.Writer) error {
	in := &studio{stage: s, ctx: ctx, runs: runs, painted: map[Drawing]raster.Frame{}}
	defer func() { closeFeeds(in.feeds) }()
	burner := &burner{studio: in}
	for ; len(in.runs) > 0; in.runs = in.runs[1:] {
		const mostKept = 8
		if len(in.painted) > mostKept {
			clear(in.painted)
		}
		in.feeds, in.parked = nil, in.feeds
		play := in.runs[0].Picture.play(in)
		closeFeeds(in.parked)
		for n := range in.runs[0].Frames {
			frame, err := play(n)
			if showing := captionsFrom(in.runs[0].Captions, n, n+1); err == nil && showing != nil {
				frame, err = burner.burn(frame, showing[0].Cards)
			}
			if err == nil {
				err = cmp.Or(ctx.Err(), frame.WriteRaw(to))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func closeFeeds(feeds []*feed) {
	for _, f := range feeds {
		f.close()
	}
}

func (s *studio) table(name id.Asset) *raster.Table { return s.Sources[SourceID(name)].Table }

// feed returns some footage's frames for this run. A decoder goes on for as many runs as show that footage without a break.
func (s *studio) feed(footage Footage) *feed {
	plain := func(f Footage) Footage {
		f.Modifiers = nil
		return f
	}
	isAfter := func(frames int) func(Footage) bool {
		return func(other Footage) bool {
			return reflect.DeepEqual(*plain(footage).later(frames).Footage, plain(other))
		}
	}
	var found *feed
	if i := slices.IndexFunc(s.parked, func(f *feed) bool { return f.goesOn() && isAfter(0)(*f.footage.later(f.given).Footage) }); i >= 0 {
		found = s.parked[i]
		s.parked = slices.Delete(s.parked, i, i+1)
	} else {
		frames := s.runs[0].Frames
		for _, run := range s.runs[1:] {
			if !slices.ContainsFunc(run.Picture.node().footage(), isAfter(frames)) {
				break
			}
			frames += run.Frames
		}
		found = newFeed(s.ctx, s.stage, plain(footage), s.runs[0].Format.Rate, frames)
	}
	s.feeds = append(s.feeds, found)
	return found
}
