package picture

import (
	"context"
	"image"
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/transition"
)

// Transition goes from one picture to another of the same size. It is over when the clock reaches its length.
type Transition struct {
	Style  transition.Style `json:"style"`
	From   Picture          `json:"from"`
	To     Picture          `json:"to"`
	Clock  mediatime.Clock  `json:"clock"`
	Length mediatime.Ticks  `json:"length"`
}

func (t Transition) later(frames int) Picture {
	t.From, t.To, t.Clock = t.From.Later(frames), t.To.Later(frames), t.Clock.From(frames)
	return Picture{Transition: &t}
}

func (t Transition) footage() []Footage {
	return slices.Concat(t.From.AllFootage(), t.To.AllFootage())
}

func (t Transition) size() image.Point { return t.From.node().size() }

func (t Transition) opaque() bool { return t.From.node().opaque() && t.To.node().opaque() }

func (t Transition) frames(ctx context.Context, c *compositor) frameSource {
	outgoing, incoming := t.From.frames(ctx, c), t.To.frames(ctx, c)
	return func(n int) (*raster.Frame, error) {
		from, err := outgoing(n)
		if err != nil {
			return nil, err
		}
		to, err := incoming(n)
		if err != nil {
			return nil, err
		}
		return t.Style.Paint(from, to, min(max(t.Clock.Time(n).Over(t.Length), 0), 1)), nil
	}
}
