package export

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"slices"
	"sort"

	"caskfilm/export/picture"
	"caskfilm/media/mediatime"
)

// Decoding a whole film to look for black or frozen footage would cost more than exporting it. But a frame that repeats the last
// is tiny, or in a codec that stores frames apart is the same size, so only such stretches are looked at.

// minFreezeLength is the shortest stretch that is worth a warning.
const minFreezeLength = 2 * mediatime.Second

// freezeCandidates returns where footage is meant to move, and yet the frames' sizes say that it may not.
func (p *Plan) freezeCandidates(sizes []int) (stretches []mediatime.Range) {
	const keyFrames = 300 * mediatime.Millisecond // which are large whatever they show
	tiny := 40 + p.Format.Width*p.Format.Height/4000
	frame := p.Format.Rate.Frame() * mediatime.Ticks(p.frameStep())
	for i := 1; i < len(sizes); i++ {
		if sizes[i] <= tiny || sizes[i] == sizes[i-1] {
			stretches = mediatime.AppendMerged(stretches, mediatime.Span(p.Span.Start+mediatime.Ticks(i)*frame, frame), keyFrames)
		}
	}
	var still, moving []mediatime.Range
	for _, piece := range p.Pieces {
		if !slices.ContainsFunc(piece.Recipe.Picture.AllFootage(), func(f picture.Footage) bool { return f.Clock.Step != 0 }) {
			still = mediatime.AppendMerged(still, mediatime.Span(piece.Start, p.Format.Rate.Time(int64(piece.Recipe.Frames))), 0)
		}
	}
	short := func(r mediatime.Range) bool { return r.Length() < minFreezeLength }
	for _, stretch := range slices.DeleteFunc(stretches, short) {
		moving = append(moving, slices.DeleteFunc(stretch.Intersect(p.Span).Without(still), short)...)
	}
	return moving
}

// frameAt returns the recipe of one frame, without its captions.
func (p *Plan) frameAt(at mediatime.Ticks) picture.Recipe {
	piece := p.Pieces[sort.Search(len(p.Pieces), func(i int) bool { return p.Pieces[i].Start > at })-1]
	return picture.Recipe{Format: p.Format, Frames: 1, Picture: piece.Recipe.Picture.Later(int(p.Format.Rate.Count(at - piece.Start)))}
}

// freezeWarnings warns of black and frozen footage, given the size of each frame.
func (x *exportRun) freezeWarnings(ctx context.Context, sizes []int) (warnings []string) {
	const maxStretches, maxLooks = 6, 6
	stretches, frame := x.plan.freezeCandidates(sizes), x.plan.Format.Rate.Frame()
	slices.SortStableFunc(stretches, func(a, b mediatime.Range) int { return cmp.Compare(b.Length(), a.Length()) })
	var times []mediatime.Ticks
	var recipes []picture.Recipe
	var runsOn []bool
	for _, stretch := range mediatime.Union(stretches[:min(len(stretches), maxStretches)]) {
		steps := min(stretch.Length()/minFreezeLength+1, maxLooks-1)
		for i := range steps + 1 {
			at := (stretch.Start + (stretch.Length()-frame)*i/steps).Floor(frame)
			times = append(times, at)
			recipes = append(recipes, x.plan.frameAt(at))
			runsOn = append(runsOn, i > 0)
		}
	}
	view := picture.View{Region: image.Rectangle{Max: x.plan.Format.Size()}, Size: image.Pt(192, 108)}
	looks, _, err := picture.Options{Catalog: x.plan.Catalog, Fonts: x.Fonts, ImageCache: x.Images}.Stills(ctx, x.Cache, recipes, view)
	if err != nil {
		return []string{"The film could not be searched for black or frozen stretches: " + err.Error()}
	}
	var black, frozen []mediatime.Range
	for i := range looks {
		if !runsOn[i] || !pixelsMatch(looks[i-1].Pix, looks[i].Pix, 4) {
			continue
		}
		span := mediatime.Range{Start: times[i-1], End: times[i] + frame}
		if isBlack(looks[i]) {
			black = mediatime.AppendMerged(black, span, 0)
		} else {
			frozen = mediatime.AppendMerged(frozen, span, 0)
		}
	}
	if black != nil {
		warnings = append(warnings, "The footage is black from "+formatSpans(black, 0)+".")
	}
	if frozen != nil {
		warnings = append(warnings, "The footage does not move from "+formatSpans(frozen, 0)+".")
	}
	return warnings
}

func isBlack(frame *image.RGBA) bool {
	return pixelsMatch(frame.Pix, bytes.Repeat([]byte{0, 0, 0, 255}, len(frame.Pix)/4), 12)
}

func pixelsMatch(a, b []byte, within byte) bool {
	return slices.EqualFunc(a, b, func(a, b byte) bool { return max(a, b)-min(a, b) <= within })
}
