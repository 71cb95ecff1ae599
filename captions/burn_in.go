package captions

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"caskfilm/media/burnin"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// BurnIn is a caption with one state of its highlight, and the time for which that is on screen.
type BurnIn struct {
	burnin.Caption
	Span mediatime.Range
}

// rightToLeftMark keeps a line that starts with a Latin word or a number in the direction of the rest of its caption.
const rightToLeftMark = "\u200f"

// BurnIns returns a card for each word that is highlighted in turn, or only one if the style has no emphasis.
func (t Track) BurnIns(caption Caption) (cards []BurnIn) {
	card := burnin.Caption{Style: t.Style.Resolved(), Language: caption.Language}
	if caption.Top {
		card.Style.Position = burnin.Top
	}
	cased, opening := card.Style.Casing(t.Language), ""
	if draw.RightToLeft(caption.Text()) {
		opening = rightToLeftMark
	}
	for _, line := range caption.Lines {
		card.Text += opening
		for i, word := range line {
			if i > 0 && !word.NoSpaceBefore {
				card.Text += " "
			}
			from := utf8.RuneCountInString(card.Text)
			card.Text += norm.NFC.String(cased(word.Text))
			cards = append(cards, BurnIn{
				Caption: burnin.Caption{Highlighted: [2]int{from, utf8.RuneCountInString(card.Text)}},
				Span:    mediatime.Range{Start: word.Start, End: caption.Span.End},
			})
		}
		card.Text += "\n"
	}
	card.Text = strings.TrimSuffix(card.Text, "\n")
	if card.Style.Emphasis == burnin.NoEmphasis {
		return []BurnIn{{Caption: card, Span: caption.Span}}
	}
	for i := range cards {
		card.Highlighted = cards[i].Highlighted
		if card.Style.Emphasis == burnin.Karaoke {
			card.Highlighted[0] = 0
		}
		cards[i].Caption = card
		if i > 0 {
			cards[i-1].Span.End = min(cards[i].Span.Start, caption.Span.End)
		}
	}
	return cards
}
