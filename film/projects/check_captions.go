package projects

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"caskfilm/captions"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/fault"
	"caskfilm/media/burnin"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/typeset"
	"caskfilm/timeline"
)

// CheckCaptions looks for captions that cannot be read, or may be wrong.
func CheckCaptions(c edit.Call, part transcripts.CaptionRangeArg, page session.Page) (result CheckResult, err error) {
	captioner, tracks, span, err := transcripts.ResolveCaptions(c, part)
	if err != nil {
		return result, err
	}
	if len(tracks) == 0 {
		_, err := transcripts.FindCaptions(edit.ViewOfSubject(captioner.Subject), transcripts.CaptionsArg{})
		return result, err
	}
	ck := &checker{Subject: captioner.Subject, fonts: c.Renderer.Fonts}
	for _, track := range tracks {
		shown, measurer, err := captioner.Shown(track, span)
		if err != nil {
			return result, err
		}
		if len(shown) == 0 && track.Timeline == captioner.Timeline.ID {
			ck.add(Finding{Kind: "no_captions", Fix: "clip_transcribe, or cue_add"}, "%s has nothing to show.", track.ID)
		}
		if lack := (graphic.Drawing{Missing: measurer.Missing()}).MissingGlyphWarning(); lack != "" {
			ck.add(Finding{Kind: "missing_glyphs", Fix: "captions_set_style with a font"}, "In %s, %s.", track.ID, lack)
		}
		for _, caption := range shown {
			ck.checkReadability(track, caption)
			if slices.Contains(track.Delivery, captions.Burned) {
				ck.checkPlacement(track, caption, measurer)
			}
		}
	}
	return ck.result(page), nil
}

func captionFinding(caption captions.Caption, kind FindingKind, fix string) Finding {
	when := edit.TimeRange{Start: edit.ToMillis(caption.Span.Start), End: edit.ToMillis(caption.Span.End)}
	return Finding{Kind: kind, Cue: caption.ID, TimeRange: &when, Fix: fix}
}

func (ck *checker) checkReadability(track captions.Track, caption captions.Caption) {
	const doubtful, fewWords = 60, 6
	const quickestWord = 90 * mediatime.Millisecond
	text, time := caption.Text(), caption.Span.Length()
	// A few words at a time are followed with the voice, and not read as a whole.
	followed := len(caption.Spoken) > 0 && track.FullWrap().Words <= fewWords
	switch speed := float64(uniseg.StringWidth(strings.ReplaceAll(text, "\n", " "))) / time.Over(mediatime.Second); {
	case caption.Span.Start >= ck.Duration():
		ck.add(captionFinding(caption, "past_the_end", "cue_set or cue_remove"), "%.60q starts after the film has ended.", text)
	case time < ck.Timeline.Format.Rate.Frame() || !followed && time < captions.MinDuration:
		ck.add(captionFinding(caption, "too_brief", "captions_set_wrap with more words or lines, or cue_set"),
			"%.60q is on screen for only %s.", text, edit.FormatTime(time))
	case followed && len(caption.Spoken) > 1 && time < mediatime.Ticks(len(caption.Spoken))*quickestWord:
		ck.add(captionFinding(caption, "too_fast", "transcript_fix_line if they are not all said there, or a lower speed"),
			"%.60q shows %d words in %s, which nobody can follow.", text, len(caption.Spoken), edit.FormatTime(time))
	case !followed && speed > captions.MaxReadingSpeed:
		ck.add(captionFinding(caption, "too_fast", "cue_set with fewer words or more time"),
			"%.60q needs %.0f characters a second; most people read %d at most.", text, speed, captions.MaxReadingSpeed)
	}
	unsure := slices.DeleteFunc(slices.Clone(caption.Spoken), func(word captions.TimelineWord) bool { return word.Uncertainty < doubtful })
	if len(unsure) > 0 {
		words := fault.List(unsure, 10, func(word captions.TimelineWord) string { return fmt.Sprintf("%q (%s)", word.Text, word.ID) })
		ck.add(captionFinding(caption, "doubtful_words", "transcript_fix_line or cue_set, even if only to confirm them"),
			"In %.80q the recogniser was unsure of %s.", text, words)
	}
}

// checkPlacement lays out only the captions that may not fit or that share the screen with a title,
// since all of a long film's would take seconds.
func (ck *checker) checkPlacement(track captions.Track, caption captions.Caption, measurer *typeset.Measurer) {
	var titles []timeline.Placed
	for _, lane := range ck.State.Timelines.TracksOf(ck.Timeline.ID) {
		for _, clip := range ck.State.Timelines.ClipsIn(lane.ID, caption.Span) {
			if clip.Title != nil && clip.Outputs(effect.Picture, lane) {
				titles = append(titles, clip)
			}
		}
	}
	frame, burnIn := edit.FrameSize(ck.Subject), track.BurnIns(caption)[0].Caption
	if len(titles) == 0 && len(caption.Lines) <= track.FullWrap().Lines && burnIn.Fits(measurer, frame) {
		return
	}
	layout, err := burnin.LayOut([]burnin.Caption{burnIn}, ck.fonts, ck.FontFile, frame)
	if err != nil {
		return // the measurer has the same font, and would have failed first
	}
	area, shrunk := layout.Extent(burnIn, frame)
	if shrunk < 0.8 {
		ck.add(captionFinding(caption, "outside_safe_area", "captions_set_style with a smaller size"),
			"%.60q would pass the safe area, so it is set at %.0f%% of its size.", caption.Text(), 100*shrunk)
	} else if len(caption.Lines) > track.FullWrap().Lines {
		ck.add(captionFinding(caption, "too_many_lines", "cue_set, or captions_set_style with a smaller size"),
			"%.60q takes %d lines.", caption.Text(), len(caption.Lines))
	}
	for _, clip := range titles {
		drawing, _ := edit.ViewOfSubject(ck.Subject).DrawTitle(ck.fonts, *clip.Title, edit.FrameSize(ck.Subject))
		if !drawing.Ink().Intersect(area).Empty() {
			ck.add(captionFinding(caption, "covers_title", "title_set or captions_set_style with another position"),
				"%.60q lies over %s.", caption.Text(), clip.ID)
		}
	}
}
