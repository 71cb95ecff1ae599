package subtitle

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"caskfilm/media/mediatime"
)

// timeOrVoiceTag is a WebVTT tag that gives what follows it a time or a voice.
var timeOrVoiceTag = regexp.MustCompile(`<(?:(\d{1,4}):)?(\d\d):(\d\d\.\d{1,3})>|` + voiceTag.String())

// partsOf divides a cue's marked-up text at those tags.
func partsOf(text string, start mediatime.Ticks) (parts []Part) {
	if !strings.Contains(text, "<") {
		return nil
	}
	tags, part := timeOrVoiceTag.FindAllStringSubmatch(text, -1), Part{Start: start}
	for i, piece := range timeOrVoiceTag.Split(text, -1) {
		if i > 0 && tags[i-1][4] != "" {
			part.Speaker = stripMarkup(strings.TrimSpace(tags[i-1][4]))
			piece = " " + piece
		} else if i > 0 {
			// The pattern admits only digits, and the hours may be left out.
			hours, _ := strconv.Atoi(tags[i-1][1])
			minutes, _ := strconv.Atoi(tags[i-1][2])
			seconds, _ := mediatime.ParseSeconds(tags[i-1][3])
			part.Start = mediatime.Ticks(60*hours+minutes)*mediatime.Minute + seconds
		}
		part.Text = stripMarkup(piece)
		parts = append(parts, part)
	}
	return parts
}

// tidyParts keeps parts in order within their cue, and joins those that tell nothing apart. Where that leaves one, it returns none.
func tidyParts(parts []Part, span mediatime.Range) (tidy []Part) {
	if len(parts) > maxText {
		return nil
	}
	earliest := max(span.Start, 0)
	for _, part := range parts {
		part.Text = norm.NFC.String(strings.ReplaceAll(part.Text, wordJoiner, ""))
		part.Speaker = norm.NFC.String(part.Speaker)
		if part.Start < earliest || part.Start >= span.End {
			part.Start = earliest
		}
		last := len(tidy) - 1
		switch {
		case last >= 0 && (countLetters(part.Text) == 0 || part.Start == tidy[last].Start && part.Speaker == tidy[last].Speaker):
			tidy[last].Text += part.Text
		case countLetters(part.Text) > 0:
			tidy = append(tidy, part)
			earliest = part.Start
		}
	}
	if len(tidy) == 1 && tidy[0].Start == max(span.Start, 0) {
		return nil
	}
	return tidy
}

// countLetters counts all but spaces, which a cue's text and its parts do not have alike.
func countLetters(text string) (count int) {
	for _, r := range text {
		if !unicode.IsSpace(r) {
			count++
		}
	}
	return count
}

// skipLetters returns what follows so many letters of a text.
func skipLetters(text string, count int) string {
	for i, r := range text {
		if count <= 0 {
			return text[i:]
		}
		if !unicode.IsSpace(r) {
			count--
		}
	}
	return ""
}

// dropLetters returns the cue without its first letters.
func (c Cue) dropLetters(count int) Cue {
	c.Text = strings.TrimSpace(skipLetters(c.Text, count))
	var parts []Part
	for _, part := range c.Parts {
		own := countLetters(part.Text)
		if own > count {
			part.Text = skipLetters(part.Text, count)
			parts = append(parts, part)
		}
		count -= own
	}
	c.Parts = parts
	return c
}

// allParts is Parts, or the whole cue as one part.
func (c Cue) allParts() []Part {
	if c.Parts == nil {
		return []Part{{Start: c.Span.Start, Text: c.Text, Speaker: c.Speaker}}
	}
	return c.Parts
}

func (c Cue) shifted(by mediatime.Ticks) Cue {
	c.Span = c.Span.Shifted(by)
	c.Parts = slices.Clone(c.Parts)
	for i := range c.Parts {
		c.Parts[i].Start += by
	}
	return c
}
