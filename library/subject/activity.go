package subject

import (
	"context"
	"image"
	"math"

	"caskfilm/library/decode"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
)

// Activity is where things happen in one frame, along each [framing.Axis].
type Activity struct {
	At mediatime.Ticks
	// Motion is the share of the picture that moves, apart from the camera.
	Motion [2]Profile
	// Contrast is how much the picture stands out from its own average, in detail and in colour.
	Contrast [2]Profile
	// Dissolving is above 0 near the middle of a dissolve.
	Dissolving float32
}

// Profile is an amount in each of some equal strips of the picture.
type Profile [strips]float32

const (
	strips           = 48
	activityInterval = mediatime.Second / 5
)

func measureActivity(ctx context.Context, source *decode.Source, span mediatime.Range) (measured []Activity, err error) {
	sampling := decode.Sampling{Span: span, Interval: activityInterval, Size: image.Pt(2*strips, 2*strips), RGB: true}
	var recent []plane
	err = source.SmallFrames(ctx, sampling, func(frame decode.SmallFrame) error {
		luma := lumaOf(frame.RGB)
		activity := Activity{At: frame.Time, Contrast: contrastOf(frame.RGB, luma)}
		if len(recent) > 0 {
			activity.Motion = motionBetween(recent[len(recent)-1], luma)
		}
		if len(recent) == 2*dissolveReach {
			measured[len(measured)-dissolveReach].Dissolving = dissolving(recent[0], recent[dissolveReach], luma)
			recent = recent[1:]
		}
		measured, recent = append(measured, activity), append(recent, luma)
		return nil
	})
	return measured, err
}

// plane is a square picture's brightness.
type plane struct {
	side   int
	levels []float32
}

func (p plane) at(x, y int) float32 { return p.levels[y*p.side+x] }

func lumaOf(picture *image.RGBA) plane {
	p := plane{side: picture.Rect.Dx()}
	for y := range p.side {
		for x := range p.side {
			c := picture.RGBAAt(x, y)
			p.levels = append(p.levels, 0.3*float32(c.R)+0.6*float32(c.G)+0.1*float32(c.B))
		}
	}
	return p
}

func abs(v float32) float32 { return max(v, -v) }

func add(profiles *[2]Profile, x, y, side int, amount float32) {
	profiles[framing.Horizontal][x*strips/side] += amount
	profiles[framing.Vertical][y*strips/side] += amount
}

// difference is the mean one in an area, between a picture and an earlier one that is shifted.
func difference(before, after plane, area image.Rectangle, shift image.Point) float32 {
	var sum float32
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			sum += abs(after.at(x, y) - before.at(x+shift.X, y+shift.Y))
		}
	}
	return sum / float32(area.Dx()*area.Dy())
}

// bestShift walks downhill to the shift that makes an area of two pictures most alike.
func bestShift(before, after plane, area image.Rectangle, reach int) (best image.Point) {
	least := difference(before, after, area, best)
	for range reach {
		from := best
		for _, step := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if tried := difference(before, after, area, from.Add(step)); tried < least {
				best, least = from.Add(step), tried
			}
		}
		if best == from {
			break
		}
	}
	return best
}

// motionBetween counts the pixels that have changed by more than the camera's move and its exposure explain.
func motionBetween(before, after plane) (motion [2]Profile) {
	const reach, noticeable, everything = 6, 12, 0.35
	area := image.Rect(0, 0, after.side, after.side).Inset(reach + 1)
	shift := bestShift(before, after, area, reach)
	var sumBefore, sumAfter float32 = 1, 1
	for i := range after.levels {
		sumBefore, sumAfter = sumBefore+before.levels[i], sumAfter+after.levels[i]
	}
	inBoth := image.Rect(0, 0, after.side, after.side).Inset(1)
	inBoth = inBoth.Intersect(inBoth.Sub(shift))
	share, moved := 1/float32(len(after.levels)), float32(0)
	for y := inBoth.Min.Y; y < inBoth.Max.Y; y++ {
		for x := inBoth.Min.X; x < inBoth.Max.X; x++ {
			// A level that lies among those half a pixel around is only the camera's doing.
			bx, by := x+shift.X, y+shift.Y
			was := before.at(bx, by)
			left, right, up, down := before.at(bx-1, by), before.at(bx+1, by), before.at(bx, by-1), before.at(bx, by+1)
			low, high := (was+min(was, left, right, up, down))/2, (was+max(was, left, right, up, down))/2
			now := after.at(x, y)
			if exposed := now * sumBefore / sumAfter; max(now, exposed) < low-noticeable || min(now, exposed) > high+noticeable {
				add(&motion, x, y, after.side, share)
				moved += share
			}
		}
	}
	if moved > everything { // a cut, a flash or a whip of the camera
		return [2]Profile{}
	}
	return motion
}

// contrastOf favours the middle of the picture, where whoever shot it will have put the subject.
func contrastOf(picture *image.RGBA, luma plane) (contrast [2]Profile) {
	const forColour, atCorners = 0.15, 0.25
	var mean [3]float32
	for i, level := range picture.Pix {
		if i%4 < 3 {
			mean[i%4] += float32(level) / float32(len(luma.levels))
		}
	}
	for y := 1; y < luma.side-1; y++ {
		for x := 1; x < luma.side-1; x++ {
			c := picture.RGBAAt(x, y)
			colour := abs(float32(c.R)-mean[0]) + abs(float32(c.G)-mean[1]) + abs(float32(c.B)-mean[2])
			detail := abs(luma.at(x+1, y)-luma.at(x-1, y)) + abs(luma.at(x, y+1)-luma.at(x, y-1))
			dx, dy := (float64(x)+0.5)/float64(luma.side)-0.5, (float64(y)+0.5)/float64(luma.side)-0.5
			strength := detail + forColour*colour
			add(&contrast, x, y, luma.side, strength*strength*float32(math.Pow(atCorners, 2*(dx*dx+dy*dy))))
		}
	}
	return contrast
}
