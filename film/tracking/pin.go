package tracking

import (
	"cmp"
	"context"
	"math"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/library/tracking"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// planPin gives a title, a call-out or any other overlay a transform that moves it with a thing in the footage under it.
func planPin(ctx context.Context, a edit.Analysis, args AddModifierArgs) (change, error) {
	pinned, err := args.clip(a.View)
	if err != nil {
		return nil, err
	}
	if _, err := args.draft(a.ClipOwner(pinned)); err != nil {
		return nil, err
	}
	find := followUnder
	if args.PinTo != "" {
		find = modifierUnder
	}
	target, err := find(ctx, a, args, pinned)
	if err != nil {
		return nil, err
	}
	frame := a.Timelines.FrameOf(pinned.Clip)
	first := slices.MinFunc(target.under, func(a, b screen) int { return cmp.Compare(a.shown().Start, b.shown().Start) })
	box := target.boxAt(first, max(first.shown().Start, pinned.Start))
	origin := box
	if args.FollowFrom != nil {
		s, from, err := args.showing(target.under)
		if err != nil {
			return nil, err
		}
		origin = target.boxAt(s, s.timeOf(from))
	}
	keys, reach := tracking.Keys{}, withHandles(pinned.Span(), frame)
	for at := reach.Start; at < reach.End; at += frame {
		if i := slices.IndexFunc(target.under, func(s screen) bool { return s.shown().Contains(at) }); i >= 0 {
			box = target.boxAt(target.under[i], at)
		}
		addPinKeys(keys, pinned, pinned.KeyTime(at), origin, box)
	}
	return func(e *edit.Edit) error {
		e.Report.Lost = showLost(target.unseen, guessed, held)
		if pinned.Shape != nil && pinned.Shape.Kind == graphic.Spotlight {
			args = cutHole(e, pinned, args)
		}
		return args.addWithKeys(e, func(m effect.Modifier) effect.Modifier { return pin(m, keys, origin) })
	}, nil
}

// addPinKeys moves an overlay as a thing has moved from its origin. A shape that goes round the thing also grows with it.
func addPinKeys(keys tracking.Keys, pinned timeline.Placed, time mediatime.Ticks, origin, box raster.Rect) {
	const maxMove, maxScale = 10, 10
	move, grown := box.Centre().Sub(origin.Centre()), box.Size().Div(origin.Size())
	scale := 1.0
	if pinned.Shape != nil && pinned.Shape.Kind != graphic.Arrow && grown.MinSide() > 0 {
		scale = min(math.Sqrt(grown.X*grown.Y), maxScale)
	}
	if pinned.Shape != nil && pinned.Shape.Kind == graphic.Spotlight {
		size := raster.Point{X: scale, Y: scale}
		keys.AddBox(time, raster.ScaleRotate(origin.Centre(), size, 0).Then(raster.Translation(move)).Bounds(pinned.Shape.Area()))
		return
	}
	if cell := pinned.Fit.Cell; cell != nil {
		move = move.Div(cell.Size())
	}
	keys.Add("x", time, min(max(move.X, -maxMove), maxMove))
	keys.Add("y", time, min(max(move.Y, -maxMove), maxMove))
	if pinned.Shape != nil {
		keys.Add("scale", time, scale)
	}
}

// pin gives a modifier its keys. A transform's own x, y and scale still count, as an offset from the thing.
func pin(m effect.Modifier, keys tracking.Keys, origin raster.Rect) effect.Modifier {
	if m.Kind != effect.Transform {
		return keys.Thinned().On(m)
	}
	all := tracking.Keys{}
	for name, track := range keys {
		for _, key := range track {
			if name == "scale" {
				all.Add(name, key.Time, key.Value*m.At(name, 0))
			} else {
				all.Add(name, key.Time, key.Value+m.At(name, 0))
			}
		}
	}
	if keys["scale"] == nil {
		return all.Thinned().On(m)
	}
	all.Add("anchor_x", 0, min(max(origin.Centre().X, -2), 3))
	all.Add("anchor_y", 0, min(max(origin.Centre().Y, -2), 3))
	m = all.Thinned().On(m)
	m.Params["anchor_in"] = effect.Text("frame")
	return m
}

// cutHole makes a spotlight a fill, and returns the mask that is its hole. Moved whole, it would leave the frame's edge undimmed.
func cutHole(e *edit.Edit, spotlight timeline.Placed, args AddModifierArgs) AddModifierArgs {
	e.Timelines.Change(spotlight.ID, func(c *timeline.Clip) { c.Shape = new(c.Shape.Surround()) })
	e.Note("The spotlight is now a fill, with a mask that follows the thing.")
	args.Kind, args.Params = effect.Mask, effect.Values{"shape": effect.Text("rectangle"), "keep": effect.Text("outside")}
	return args
}
