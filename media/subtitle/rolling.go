package subtitle

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// In rolling captions, as YouTube and live captioners write them, each cue repeats the end of the last before it adds to it.
//
//	cue 1  good morning      cue 2  good morning      cue 3  today we bake
//	                                today we bake            some bread

const (
	// A cue that follows the last within maxRollGap can carry its text on.
	maxRollGap = 100 * mediatime.Millisecond
	// A cue that lasts no more than maxScrollCue is only there to scroll.
	maxScrollCue = 20 * mediatime.Millisecond
)

// continuation is how a cue takes up the text of the one before.
type continuation int

const (
	fresh    continuation = iota
	scrolled              // its first lines are the other's last, and a new line follows
	grown                 // the other's last line goes on
	repeated              // it adds nothing
)

// continuationOf returns how a cue takes up another's text, and how many bytes of its own that is.
func continuationOf(before, cue Cue) (how continuation, length int) {
	if cue.Span.Start > before.Span.End+maxRollGap || cue.Span.Start < before.Span.Start || cue.Speaker != before.Speaker {
		return fresh, 0
	}
	text, old := strings.ReplaceAll(cue.Text, "\n", " "), strings.ReplaceAll(before.Text, "\n", " ")
	from := 0
	for line := range strings.Lines(before.Text) {
		tail := old[from:]
		from += len(line)
		if !strings.HasPrefix(text, tail) {
			continue
		}
		switch next, _ := utf8.DecodeRuneInString(cue.Text[len(tail):]); {
		case len(tail) == len(text):
			how, length = repeated, len(tail)
		case how == repeated && cue.Span.Length() <= maxScrollCue:
		case next == '\n':
			return scrolled, len(tail)
		case how == fresh && (next == ' ' || unicode.IsPunct(next) || speech.Unspaced(next)):
			return grown, len(tail)
		}
	}
	return how, length
}

// unroll gives each word of rolling captions once, in the cue that brought it, and says whether their lines scrolled.
// Other cues come back as they are: a file must roll for the most part, since people do repeat themselves.
func unroll(cues []Cue) (once []Cue, scrolls bool) {
	var counts [repeated + 1]int
	hasInstants := false
	for i := 1; i < len(cues); i++ {
		how, _ := continuationOf(cues[i-1], cues[i])
		counts[how]++
		hasInstants = hasInstants || how == repeated && cues[i].Span.Length() <= maxScrollCue
	}
	rolling := counts[scrolled] + counts[grown]
	if !hasInstants && (rolling <= counts[fresh] || counts[scrolled] == 0 && counts[grown] < 2) {
		return cues, false
	}
	once = []Cue{cues[0]}
	for i := 1; i < len(cues); i++ {
		how, length := continuationOf(cues[i-1], cues[i])
		last := &once[len(once)-1]
		added := cues[i].dropLetters(countLetters(cues[i].Text[:length]))
		switch {
		case how == fresh, how == repeated && hasInstants && added.Span.Length() > maxScrollCue && !strings.Contains(cues[i].Text, "\n"):
			once = append(once, cues[i])
		case how == repeated:
			last.Span.End = max(last.Span.End, added.Span.End)
		case how == grown && len(last.Text)+len(added.Text) < maxText:
			parts := slices.Clone(added.allParts())
			if cues[i].Text[length] == ' ' {
				parts[0].Text = " " + parts[0].Text
			}
			last.Parts = slices.Concat(last.allParts(), parts)
			last.Text += cues[i].Text[length:]
			last.Span.End = max(last.Span.End, added.Span.End)
		default:
			once = append(once, added)
		}
	}
	return once, hasInstants || counts[scrolled] > 0
}

var highlight = regexp.MustCompile(`(?i)<(u|b|i|font\s[^<>]*)>`)

// highlightStart numbers, from 1, the letter at which a cue's one marked stretch starts. Whisper and its kin mark the word being spoken.
func highlightStart(marked string) int {
	found := highlight.FindAllStringIndex(marked, 2)
	if len(found) != 1 {
		return 0
	}
	return countLetters(norm.NFC.String(stripMarkup(marked[:found[0][0]]))) + 1
}

// mergeHighlights makes one cue of those that show the same text with each word marked in turn. The marks give the words' times.
func mergeHighlights(cues []Cue) (once []Cue) {
	for from, to := 0, 1; from < len(cues); from, to = to, to+1 {
		whole, reached := cues[from], cues[from].highlightAt
		parts := []Part{{Start: whole.Span.Start, Text: whole.Text, Speaker: whole.Speaker}}
		for ; to < len(cues) && cues[to].Text == whole.Text && cues[to].Span.Start <= whole.Span.End+maxRollGap; to++ {
			if cue := cues[to]; cue.highlightAt > reached {
				rest := skipLetters(whole.Text, cue.highlightAt-1)
				last := &parts[len(parts)-1]
				last.Text = strings.TrimSuffix(last.Text, rest)
				parts = append(parts, Part{Start: cue.Span.Start, Text: rest, Speaker: whole.Speaker})
				reached = cue.highlightAt
			} else if cue.highlightAt > 0 || reached == 0 { // between words, none is marked
				break
			}
			whole.Span.End = cues[to].Span.End
		}
		if len(parts) > 1 {
			whole.Parts = tidyParts(parts, whole.Span)
		}
		once = append(once, whole)
	}
	return once
}
