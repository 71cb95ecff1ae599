package captions

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"caskfilm/media/burnin"
	"caskfilm/media/mediatime"
	"caskfilm/media/typeset"
)

// BurnIn is a caption with one state of its highlight, and the time for which that is on screen.
type BurnIn struct {
	burnin.Caption
	Span mediatime.Range
}

// rightToLeftMark keeps a line that starts with a Latin word or a number in the direction of the rest of its caption.
const rightToLeftMark = "\u200f"

// BurnIns returns a state for each word that is highlighted in turn, or only one if the style has no emphasis.
func (t Track) BurnIns(caption Caption) (burnIns []BurnIn) {
	shown := burnin.Caption{Style: t.ShownStyle(), Language: caption.Language}
	if caption.Top {
		shown.Style.Position, shown.Style.Y = burnin.Top, nil
	}
	cased, opening := shown.Style.Casing(t.Language), ""
	if typeset.RightToLeft(caption.Text()) {
		opening = rightToLeftMark
	}
	for _, line := range caption.Lines {
		shown.Text += opening
		for i, word := range line {
			if i > 0 && !word.NoSpaceBefore {
				shown.Text += " "
			}
			from := utf8.RuneCountInString(shown.Text)
			shown.Text += norm.NFC.String(cased(word.Text))
			burnIns = append(burnIns, BurnIn{
				Caption: burnin.Caption{Highlighted: [2]int{from, utf8.RuneCountInString(shown.Text)}},
				Span:    mediatime.Range{Start: word.Start, End: caption.Span.End},
			})
		}
		shown.Text += "\n"
	}
	shown.Text = strings.TrimSuffix(shown.Text, "\n")
	if shown.Style.Emphasis == burnin.NoEmphasis {
		return []BurnIn{{Caption: shown, Span: caption.Span}}
	}
	for i := range burnIns {
		shown.Highlighted = burnIns[i].Highlighted
		if shown.Style.Emphasis == burnin.Karaoke {
			shown.Highlighted[0] = 0
		}
		burnIns[i].Caption = shown
		if i > 0 {
			burnIns[i-1].Span.End = min(burnIns[i].Span.Start, caption.Span.End)
		}
	}
	return burnIns
}
