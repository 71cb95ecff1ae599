package projects

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"caskfilm/captions"
	"caskfilm/engine/session"
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
	"caskfilm/media/burnin"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// CheckCaptions looks for captions that cannot be read, or may be wrong.
func CheckCaptions(c edit.Call, part transcripts.CaptionRangeArg, page session.Page) (checked CheckResult, err error) {
	captioner, tracks, span, err := transcripts.ResolveCaptions(c, part)
	if err != nil {
		return checked, err
	} else if len(tracks) == 0 {
		_, err := transcripts.FindCaptions(edit.ViewOfSubject(captioner.Subject), transcripts.CaptionsArg{})
		return checked, err
	}
	x := &checker{Subject: captioner.Subject, fonts: c.Renderer.Fonts}
	for _, track := range tracks {
		shown, ruler, err := captioner.Shown(track, span)
		if err != nil {
			return checked, err
		} else if len(shown) == 0 && track.Timeline == captioner.Timeline.ID {
			x.add(Finding{Kind: "no_captions", Fix: "clip_transcribe, or cue_add"}, "%s has nothing to show.", track.ID)
		}
		if lack := (graphic.Drawing{Missing: ruler.Missing()}).MissingGlyphWarning(); lack != "" {
			x.add(Finding{Kind: "missing_glyphs", Fix: "captions_set_style with a font"}, "In %s, %s.", track.ID, lack)
		}
		for _, caption := range shown {
			x.checkReadability(track, caption)
			if slices.Contains(track.Delivery, captions.Burned) {
				x.checkPlacement(track, caption, ruler)
			}
		}
	}
	checked.OK, checked.Duration = len(x.findings) == 0, edit.Seconds(x.Duration())
	checked.Findings, checked.Paging = session.PageOf(x.findings, page, lists.Identity)
	return checked, nil
}

func captionFinding(caption captions.Caption, kind FindingKind, fix string) Finding {
	return Finding{Kind: kind, Cue: caption.ID, TimeRange: &edit.TimeRange{Start: edit.ToMillis(caption.Span.Start), End: edit.ToMillis(caption.Span.End)}, Fix: fix}
}

func (x *checker) checkReadability(track captions.Track, caption captions.Caption) {
	const doubtful, fewWords = 60, 6
	text, time := caption.Text(), caption.Span.Length()
	// A few words at a time are followed with the voice, and not read as a whole.
	followed := len(caption.Spoken) > 0 && track.FullWrap().Words <= fewWords
	switch speed := float64(uniseg.StringWidth(strings.ReplaceAll(text, "\n", " "))) / time.Over(mediatime.Second); {
	case caption.Span.Start >= x.Duration():
		x.add(captionFinding(caption, "past_the_end", "cue_set or cue_remove"), "%.60q starts after the film has ended.", text)
	case time < x.Timeline.Format.Rate.Frame() || !followed && time < captions.MinDuration:
		x.add(captionFinding(caption, "too_brief", "captions_set_wrap with more words or lines, or cue_set"), "%.60q is on screen for only %s.", text, edit.FormatTime(time))
	case !followed && speed > captions.MaxReadingSpeed:
		x.add(captionFinding(caption, "too_fast", "cue_set with fewer words or more time"), "%.60q needs %.0f characters a second; most people read %d at most.", text, speed, captions.MaxReadingSpeed)
	}
	if unsure := slices.DeleteFunc(slices.Clone(caption.Spoken), func(s captions.TimelineWord) bool { return s.Doubt < doubtful }); len(unsure) > 0 {
		x.add(captionFinding(caption, "doubtful_words", "transcript_fix_line or cue_set, even if only to confirm them"), "In %.80q the recogniser was unsure of %s.",
			text, fault.List(unsure, 10, func(s captions.TimelineWord) string { return fmt.Sprintf("%q (%s)", s.Text, s.ID) }))
	}
}

// checkPlacement sets only the captions that may not fit or that share the screen with a title, since setting all of a long film's takes seconds.
func (x *checker) checkPlacement(track captions.Track, caption captions.Caption, ruler *draw.Measurer) {
	var titles []timeline.Placed
	for _, lane := range x.State.Timelines.TracksOf(x.Timeline.ID) {
		titles = append(titles, slices.DeleteFunc(x.State.Timelines.ClipsIn(lane.ID, caption.Span), func(c timeline.Placed) bool { return c.Title == nil || !c.Outputs(effect.Picture, lane) })...)
	}
	frame, card := edit.FrameSize(x.Subject), track.Cards(caption)[0].Caption
	if len(titles) == 0 && len(caption.Lines) <= track.FullWrap().Lines && card.Fits(ruler, frame) {
		return
	}
	layout, err := burnin.LayOut([]burnin.Caption{card}, x.fonts, x.FontFile, frame)
	if err != nil {
		return // the ruler has the same font, and would have failed first
	}
	area, shrunk := layout.Extent(card, frame)
	if shrunk < 0.8 {
		x.add(captionFinding(caption, "outside_safe_area", "captions_set_style with a smaller size"), "%.60q would pass the safe area, so it is set at %.0f%% of its size.", caption.Text(), 100*shrunk)
	} else if len(caption.Lines) > track.FullWrap().Lines {
		x.add(captionFinding(caption, "too_many_lines", "cue_set, or captions_set_style with a smaller size"), "%.60q takes %d lines.", caption.Text(), len(caption.Lines))
	}
	for _, clip := range titles {
		drawing, _ := clips.DrawTitle(edit.ViewOfSubject(x.Subject), x.fonts, *clip.Title, x.Timeline.Format)
		if sharp := slices.DeleteFunc(drawing.Shapes, func(m draw.Shape) bool { return m.Blur > 0 }); !sharp.Bounds().Intersect(area).Empty() {
			x.add(captionFinding(caption, "covers_title", "title_set or captions_set_style with another position"), "%.60q lies over %s.", caption.Text(), clip.ID)
		}
	}
}
