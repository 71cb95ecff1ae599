package timelines

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"caskfilm/captions"
	"caskfilm/engine/session"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/internal/process"
	"caskfilm/media/colourspace"
	"caskfilm/media/draw"
	"caskfilm/media/dsp"
	"caskfilm/media/effect"
	"caskfilm/media/grading"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/media/transition"
	"caskfilm/timeline"
)

// Cut is what happens where one shot gives way to the next.
type Cut struct {
	At edit.Seconds `json:"at"`
	// From and To are empty for a gap.
	From       id.Clip         `json:"from,omitempty"`
	To         id.Clip         `json:"to,omitempty"`
	Transition transition.Kind `json:"transition,omitempty"`
	// The jumps are in percent of white, and in dB.
	Brightness int     `json:"brightness_jump"`
	Level      float64 `json:"level_jump_db"`
	// Colour is in 8-bit levels, and leaves out what is only a change of subject.
	Colour int `json:"colour_jump"`
	// The words on either side, if there are any near.
	Before   string   `json:"words_before,omitempty"`
	After    string   `json:"words_after,omitempty"`
	Findings []string `json:"findings,omitempty"`

	// zone is the time that the cut takes.
	zone mediatime.Range
	// speechChanges means that words are heard just on one side of it, so the level is bound to change.
	speechChanges bool
}

// Review is a picture of some cuts, and what was measured at each.
type Review struct {
	edit.Picture
	Cuts []Cut `json:"cuts"`
	session.Paging
}

// maxReviewCuts is as many as fit in one picture at a useful size.
const maxReviewCuts = 6

// cutWindow is how much is heard on each side of a cut.
const cutWindow = 400 * mediatime.Millisecond

// ReviewCuts shows the frames on both sides of the cuts in a part of a film, a few at a time.
func ReviewCuts(ctx context.Context, c edit.Call, part edit.RangeArg, offset int, framing edit.PictureArg) (review Review, err error) {
	subject, span, err := c.FindRange(part)
	if err != nil {
		return review, err
	}
	v, frame := edit.ViewOfSubject(subject), subject.Timeline.Format.Rate.Frame()
	page := session.Page{Offset: offset, Limit: maxReviewCuts}
	review.Cuts, review.Paging = session.PageOf(cutsIn(v, subject.Timeline.ID, span), page, lists.Identity)
	if len(review.Cuts) == 0 {
		return review, fault.New(fault.NothingToDo, "there are %d cuts in %s, and none from offset %d on", review.Total, span, offset)
	}
	var times []mediatime.Ticks
	for _, cut := range review.Cuts {
		times = append(times, max(cut.zone.Start-frame, 0), min(cut.zone.End, subject.Duration()-frame))
	}
	sheet := draw.NewGrid(len(times), 4, edit.FrameSize(subject), cmp.Or(framing.Width, 1000))
	looks, err := c.Renderer.Look(ctx, subject, times, edit.WholeView(edit.FrameSize(subject), sheet.CellSize))
	if err != nil {
		return review, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(process.Cores())
	var cells []draw.Cell
	reader := v.Reader()
	for i := range review.Cuts {
		cut, before, after := &review.Cuts[i], looks.Frames[2*i].Image, looks.Frames[2*i+1].Image
		cells = append(cells,
			draw.Cell{Image: before, Title: "before " + edit.FormatTime(cut.At.Ticks()), Detail: cmp.Or(string(cut.From), "gap")},
			draw.Cell{Image: after, Title: "after", Detail: cmp.Or(string(cut.To), "gap") + "  " + string(cut.Transition)})
		reviewPicture(v, cut, before, after)
		reviewWords(v, cut, reader, subject.Timeline)
		group.Go(func() error { return reviewSound(ctx, c, subject, cut) })
	}
	if err := group.Wait(); err != nil && !fault.Is(err, fault.Offline) { // which the looks have warned of
		return review, err
	}
	review.Picture, err = c.Picture(sheet.Draw(c.Renderer.Fonts, cells), framing, looks.Warnings...)
	return review, err
}

func cutsIn(v edit.View, film id.Timeline, span mediatime.Range) (cuts []Cut) {
	segments := v.Timelines.Topmost(film)
	for i := 1; i < len(segments); i++ {
		at := segments[i].Span.Start
		if at < span.Start || at > span.End {
			continue
		}
		cut := Cut{At: edit.Seconds(at), To: segments[i].Clip, zone: mediatime.Span(at, 0)}
		if first, ok := v.Timelines.Clip(segments[i-1].Clip); ok {
			last, _ := v.Timelines.ClipAt(first.Track, at-1)
			cut.From = last.ID
			if last.Transition != nil && last.End() == at {
				cut.Transition, cut.zone = last.Transition.Kind, last.Transition.Around(at)
			}
		}
		cuts = append(cuts, cut)
	}
	return cuts
}

func reviewPicture(v edit.View, cut *Cut, before, after *image.RGBA) {
	// In percent of white. Two pictures are alike when their pixels differ this little on average.
	const maxBrightnessJump, maxSameShotDifference = 30, 6
	var change, difference float64
	for i := 0; i < len(before.Pix); i += 4 {
		luma := func(p []uint8) float64 {
			return float64(colourspace.RGB{float32(p[0]), float32(p[1]), float32(p[2])}.Luma())
		}
		step := (luma(after.Pix[i:]) - luma(before.Pix[i:])) / 255 * 100 / float64(len(before.Pix)/4)
		change += step
		difference += math.Abs(step)
	}
	from, _ := v.Timelines.Clip(cut.From)
	to, _ := v.Timelines.Clip(cut.To)
	cut.Brightness = int(math.Round(change))
	if cut.From != "" && cut.To != "" && !from.IsGraphic() && !to.IsGraphic() {
		cut.Colour = int(math.Round(grading.Jump(before, after)))
	}
	switch {
	case cut.Transition != "":
	case cut.From == "" || cut.To == "":
		cut.Findings = append(cut.Findings, "One side is a gap.")
	case math.Abs(change) > maxBrightnessJump:
		cut.Findings = append(cut.Findings, "The brightness jumps; match it with a colour modifier, or dissolve.")
	}
	if cut.Colour >= grading.VisibleJump && cut.Transition == "" {
		cut.Findings = append(cut.Findings, fmt.Sprintf("The colour jumps; give %s the preset match, with %s as its reference.", cut.To, cut.From))
	}
	sameFile := from.Asset != "" && from.Asset == to.Asset && from.FreezeAt == nil && to.FreezeAt == nil
	if sameFile && difference < maxSameShotDifference && cut.Transition == "" {
		cut.Findings = append(cut.Findings, "A jump cut within one shot; a punch_in on one side or a cutaway hides it.")
	}
}

func reviewWords(v edit.View, cut *Cut, reader *captions.Reader, film timeline.Timeline) {
	const near, quoted = 3 * mediatime.Second, 5
	at, frame := cut.At.Ticks(), film.Format.Rate.Frame()
	var before, after []captions.TimelineWord
	for _, said := range reader.Speech(film.ID) {
		if middle := (said.Span.Start + said.Span.End) / 2; middle < at && middle > at-near {
			before = append(before, said)
		} else if middle >= at && middle < at+near {
			after = append(after, said)
		}
	}
	heard := func(said []captions.TimelineWord) bool {
		return slices.ContainsFunc(said, func(word captions.TimelineWord) bool {
			return word.Span.Overlaps(mediatime.Span(at-cutWindow, 2*cutWindow))
		})
	}
	cut.speechChanges = heard(before) != heard(after)
	cut.Before = speech.Join(before[max(len(before)-quoted, 0):])
	cut.After = speech.Join(after[:min(len(after), quoted)])
	for _, track := range v.Timelines.TracksOf(film.ID) {
		sides := v.Timelines.ClipsIn(track.ID, mediatime.Range{Start: at - 1, End: at + 1})
		for _, clip := range sides {
			unbroken := clip.Start < at && at < clip.End() || len(sides) == 2 && sides[0].ContinuesInto(sides[1])
			if track.Kind == timeline.Music || !clip.Outputs(effect.Sound, track) || unbroken {
				continue
			}
			// Cuts fall on frames, so one that is within a frame of a word's end has not cut the word.
			time := clip.SourceTime(at)
			words := reader.Words(clip.Asset)
			cutThrough := func(word captions.WordRef) bool { return word.Start+frame < time && time < word.End-frame }
			if i := slices.IndexFunc(words, cutThrough); i >= 0 {
				cut.Findings = append(cut.Findings, fmt.Sprintf("%s cuts through %q (%s); trim it to %s or %s in its source.",
					clip.ID, words[i].Text, words[i].ID, edit.FormatTime(words[i].Start), edit.FormatTime(words[i].End)))
			}
		}
	}
}

func reviewSound(ctx context.Context, c edit.Call, subject compile.Subject, cut *Cut) error {
	// In dB. A jump does not count where even the louder side is faint.
	const maxLevelJump, minLevel = 10, -45
	span := mediatime.Range{Start: max(cut.zone.Start-cutWindow, 0), End: min(cut.zone.End+cutWindow, subject.Duration())}
	heard, err := c.Renderer.Samples(ctx, subject, span)
	if err != nil {
		return err
	}
	sample := func(t mediatime.Ticks) int {
		return min(int(mediatime.PerSecond(dsp.SampleRate).Count(t-span.Start)), len(heard))
	}
	before, after := dsp.RMSLevel(heard[:sample(cut.zone.Start)]), dsp.RMSLevel(heard[sample(cut.zone.End):])
	cut.Level = math.Round(10*(max(after, -60)-max(before, -60))) / 10
	jumps := math.Abs(cut.Level) > maxLevelJump && max(before, after) > minLevel
	if jumps && cut.Transition == "" && !cut.speechChanges {
		cut.Findings = append(cut.Findings, "The sound level jumps; unless speech starts or ends here, even it with clip_set_gain or a fade.")
	}
	return nil
}
