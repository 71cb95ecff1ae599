package subject

import (
	"context"
	"image"
	"slices"

	"golang.org/x/image/draw"

	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// watchLips finds who is speaking, wherever there is more than one face to choose from.
func (s Study) watchLips(ctx context.Context, run analysis.Run, source *decode.Source) error {
	for _, span := range s.seenBy(2) {
		if span.Length() < grace {
			continue
		}
		var inView []*Person
		var key []Person
		for i, p := range s.People {
			if p.Span.Overlaps(span) {
				inView, key = append(inView, &s.People[i]), append(key, Person{Track: p.Track})
			}
		}
		movements, err := cached(run, "lips", source, []any{span, key}, func() ([]anim.Keys, error) {
			return measureLips(ctx, source, span, key)
		})
		if err != nil {
			return err
		}
		for i, p := range inView {
			p.Speaking = append(p.Speaking, speaking(movements[i])...)
		}
	}
	return nil
}

// measureLips returns how much each person's mouth moves from one moment to the next.
func measureLips(ctx context.Context, source *decode.Source, span mediatime.Range, people []Person) ([]anim.Keys, error) {
	const longSide = 640
	movements := make([]anim.Keys, len(people))
	var previous *image.Gray
	sampling := decode.Sampling{Span: span, Interval: mediatime.Second / 8, Size: source.SmallSize(longSide)}
	err := source.SmallFrames(ctx, sampling, func(frame decode.SmallFrame) error {
		for i, p := range people {
			if previous != nil && p.Span.Contains(frame.Time) {
				box := p.BoxAt(frame.Time)
				moved := lipMovement(patchOf(previous, box), patchOf(frame.Grey, box))
				movements[i] = append(movements[i], anim.Key{Time: frame.Time, Value: moved})
			}
		}
		previous = frame.Grey
		return nil
	})
	return movements, err
}

// A patch is a face at a fixed size, with a margin in which to find where it has moved to.
const patchFace, patchMargin = 32, 4

func patchOf(frame *image.Gray, box raster.Rect) plane {
	const side = patchFace + 2*patchMargin
	area := raster.RectOf(frame.Rect).SubRect(box.SubRect(raster.Unit.Outset(float64(patchMargin) / patchFace)))
	scaled := image.NewGray(image.Rect(0, 0, side, side))
	draw.ApproxBiLinear.Scale(scaled, scaled.Rect, frame, area.RoundOut().Intersect(frame.Rect), draw.Src, nil)
	patch := plane{side: side}
	for _, level := range scaled.Pix {
		patch.levels = append(patch.levels, float32(level))
	}
	return patch
}

// lipMovement is how many more levels the mouth has changed by than the eyes and the nose, which move only with the head.
func lipMovement(before, after plane) float64 {
	margin := image.Pt(patchMargin, patchMargin)
	eyes, mouth := image.Rect(4, 3, 28, 18).Add(margin), image.Rect(9, 19, 23, 30).Add(margin)
	shift := bestShift(before, after, eyes, patchMargin)
	return float64(difference(before, after, mouth, shift) - difference(before, after, eyes, shift))
}

// speaking averages movements over about a second, and takes much more than a camera's noise for speech.
func speaking(movements anim.Keys) anim.Keys {
	const around, noise, halfSure = 4, 0.3, 1.0
	sure := slices.Clone(movements)
	for i := range sure {
		near, sum := movements[max(i-around, 0):min(i+around+1, len(movements))], 0.0
		for _, key := range near {
			sum += key.Value
		}
		level := max(sum/float64(len(near))-noise, 0)
		sure[i].Value = level / (level + halfSure)
	}
	return sure
}
