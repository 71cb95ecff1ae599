package captions

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"caskfilm/media/burnin"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// TimedCard is a card and its time.
type TimedCard struct {
	burnin.Caption
	Span mediatime.Range
}

// rightToLeftMark keeps a line that starts with a Latin word or a number in the direction of the rest of its caption.
const rightToLeftMark = "\u200f"

// Cards returns a caption as it changes with the words that are spoken.
func (t Track) Cards(caption Caption) (cards []TimedCard) {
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
			if i > 0 && !word.Glued {
				card.Text += " "
			}
			from := utf8.RuneCountInString(card.Text)
			card.Text += norm.NFC.String(cased(word.Text))
			cards = append(cards, TimedCard{burnin.Caption{Highlighted: [2]int{from, utf8.RuneCountInString(card.Text)}}, mediatime.Range{Start: word.Start, End: caption.Span.End}})
		}
		card.Text += "\n"
	}
	if card.Text = strings.TrimSuffix(card.Text, "\n"); card.Style.Emphasis == burnin.NoEmphasis {
		return []TimedCard{{card, caption.Span}}
	}
	for i := range cards {
		if card.Highlighted = cards[i].Highlighted; card.Style.Emphasis == burnin.Karaoke {
			card.Highlighted[0] = 0
		}
		if cards[i].Caption = card; i > 0 {
			cards[i-1].Span.End = min(cards[i].Span.Start, caption.Span.End)
		}
	}
	return cards
}
