package compile

import (
	"cmp"
	"image"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// A crop that follows is an ordinary one while it stands, which ffmpeg makes by itself. Only its moves go through the compositor.

// pan is a follow during some time in which it moves.
type pan struct {
	follow effect.Modifier
	clock  mediatime.Clock
	span   mediatime.Range
}

// follow gives a clip's fit the focus that its follow has now, and returns the pan that is under way, if one is.
func (c *composer) follow(
	clip timeline.Placed, follows effect.Stack, clock mediatime.Clock, shape, frame image.Point,
) (timeline.Fit, *pan) {
	fit, active := clip.Fit, c.activeModifiers(follows, clock)
	if _, crops := fit.Window(shape, frame); len(active) == 0 || !crops {
		return fit, nil
	}
	m := active[len(active)-1]
	fit.Focus = new(m.Focus(clock.At))
	span, moving := stretchAt(m, clock.At, effect.MapSpan(clip.Span(), clip.KeyTime))
	c.limitTo(clock, span)
	if !moving {
		return fit, nil
	}
	return fit, &pan{follow: m, clock: clock, span: span}
}

// stretchAt returns the hold or the run of moves that a time lies in. Moves that do not touch the clip count for nothing.
func stretchAt(follow effect.Modifier, at mediatime.Ticks, clip mediatime.Range) (stretch mediatime.Range, moving bool) {
	// Each stretch opens the file anew, which a short hold would not repay.
	const minHold = 4 * mediatime.Second
	changes := slices.Concat(follow.Keys["x"].Changes(), follow.Keys["y"].Changes())
	slices.SortFunc(changes, func(a, b mediatime.Range) int { return cmp.Compare(a.Start, b.Start) })
	var runs []mediatime.Range
	for _, change := range changes {
		last := len(runs) - 1
		joins := last >= 0 && !change.Empty() && !runs[last].Empty() && change.Start-runs[last].End < minHold &&
			change.Overlaps(clip) && runs[last].Overlaps(clip)
		if joins || last >= 0 && change.Start < runs[last].End {
			runs[last] = runs[last].Hull(change)
		} else {
			runs = append(runs, change)
		}
	}
	stretch = effect.Always
	for _, run := range runs {
		switch {
		case run.Contains(at):
			return run, true
		case run.End <= at:
			stretch.Start = run.End
		default:
			stretch.End = run.Start
			return stretch, false
		}
	}
	return stretch, false
}

// step returns what moves a layer that has all of a picture. If nothing else moves it, it is cut to what the pan passes over.
func (p pan) step(layer *picture.Layer, what content, fit timeline.Fit, frame image.Point, staysPut bool) picture.Step {
	placedAt := func(focus raster.Point) timeline.Placement {
		fit.Focus = &focus
		return fit.Place(what.shape, frame)
	}
	// A still crop lies on even pixels, and the pan must start and end exactly there.
	placing := placedAt(raster.Unit.Centre())
	whole, first, last := raster.PointOf(placing.Whole), p.follow.Focus(p.span.Start), p.follow.Focus(p.span.End)
	follow := p.follow.Refocused(p.span, func(focus raster.Point) raster.Point {
		even := raster.RectOf(placedAt(focus).Kept).Centre().Div(whole)
		if focus.X == first.X || focus.X == last.X {
			focus.X = even.X
		}
		if focus.Y == first.Y || focus.Y == last.Y {
			focus.Y = even.Y
		}
		return focus
	})
	layer.Box = placing.Uncropped()
	if footage := layer.Picture.Footage; footage != nil && !what.scalable && !what.alphaVideo && staysPut && footage.Modifiers == nil {
		bounds := follow.FocusBounds()
		const margin = 4 // for rounding, and for the resampler's reach
		passed := placedAt(bounds.Min).Kept.Union(placedAt(bounds.Max).Kept).Inset(-margin).Intersect(image.Rectangle{Max: placing.Whole})
		footage.Whole, footage.Kept, footage.Size = placing.Whole, passed, passed.Size()
		layer.Box = raster.RectToRect(raster.RectOf(placing.Kept), raster.RectOf(placing.Box)).Bounds(raster.RectOf(passed))
		toPassed := raster.RectToRect(raster.RectOf(passed), raster.Unit)
		follow = follow.Refocused(p.span, func(focus raster.Point) raster.Point { return toPassed.Apply(focus.Mul(whole)) })
	}
	return picture.Step{Clock: p.clock, Modifiers: effect.Stack{follow}}
}
