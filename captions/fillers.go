package captions

import (
	"slices"
	"strings"
	"unicode"

	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

var (
	fillers = strings.Fields("uh uhh uhhh uhm umm ummm ehm hm hmm hmmm mmm äh ähm öh öhm øh øhm euh yyy " +
		"ээ эээ э-э эм えー えーと えーっと えっと 呃")
	// These are real words in other languages.
	englishFillers = strings.Fields("um er erm ah mm")

	// units are also written so, as is the emergency room by a recogniser that writes no capitals.
	units = strings.Fields("mm hm ah er")
	// countWords are the English words that a unit or a noun follows.
	countWords = strings.Fields("a an the per few several many half square cubic one two three four five six seven eight nine ten eleven " +
		"twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety " +
		"hundred thousand")
	// idioms mean something, though a word of each is a filler by itself.
	idioms = []string{"uh huh", "uh oh", "uh uh", "mm hmm", "mm hm", "ah ha", "呃 逆"}

	// Common words of English alone, and of the languages in which "um" or "er" is one:
	// German, Dutch, the Nordic ones, Portuguese and Turkish.
	englishMarkers = strings.Fields("the and you that this with what it it's i'm have they there think know like just but not " +
		"are would can about going yes yeah well hello good today everyone we're don't that's really because from your our when then")
	// These are in some of the others too, so they count only beside a word that is set off as a filler is.
	weakEnglishMarkers = strings.Fields("i we he she so is was to of in a my me okay ok right now let's")
	nonEnglishMarkers  = strings.Fields("der das und ist nicht ich sie ein eine es den zu mit auf wir uhr kommt geht hat sich auch " +
		"het een niet ik zijn van dat geen wat og och ikke det jeg jag en på til að ekki það ég hvað " +
		"que não é uma de para com eu você dois foi tem mais muito bir ve bu")
)

// HesitationText stands for one that was found by ear.
const HesitationText = "…uh…"

// Hesitation is the word for one that was found by ear. It is in the script, but not in captions.
func Hesitation(span mediatime.Range, attenuation uint8) speech.Word {
	return speech.Word{Token: speech.Token{Text: HesitationText}, Range: span, Attenuation: attenuation, Uncaptioned: true}
}

// MarkFillers marks the words of some speech that are only sounds made while thinking. Where there is doubt, a word is not marked.
func (r *Reader) MarkFillers(spoken []TimelineWord) []bool {
	marked := make([]bool, len(spoken))
	for i, word := range spoken {
		sound := strings.ToLower(trimPunctuation(word.Text))
		if slices.Contains(fillers, sound) || slices.Contains(englishFillers, sound) && r.isEnglish(word.WordRef) {
			marked[i] = word.Text == HesitationText || !isRealWord(word.WordRef)
		}
	}
	return marked
}

// SoundsLikeFiller reports whether a word is spelt as a filler is, in any language.
func SoundsLikeFiller(word speech.Token) bool {
	return slices.Contains(fillers, word.Plain()) || slices.Contains(englishFillers, word.Plain())
}

// trimPunctuation leaves on an apostrophe, as in 'er, and a question mark, since "Hmm?" asks something.
func trimPunctuation(text string) string {
	return strings.TrimRight(strings.TrimLeft(speech.TrimEmoji(text), "….—–"), `,.;:!…—–-、。，"”`)
}

// isEnglish goes by the words nearby, since a transcript may have no language, or a passage in another.
func (r *Reader) isEnglish(word WordRef) bool {
	const reach = 12 // words
	transcript, _ := r.TranscriptOf(word.Line.Asset)
	if transcript.Language != "" && transcript.Language.Base() != "en" {
		return false
	}
	before, _ := neighbours(word)
	setOff := endsInPause(word.Token) && (before.Text == "" || endsInPause(before))
	lead := func(words []WordRef) (english int) {
		for _, other := range words {
			plain := strings.ToLower(strings.ReplaceAll(strings.TrimFunc(other.Text, unicode.IsPunct), "’", "'"))
			if slices.Contains(englishMarkers, plain) || setOff && slices.Contains(weakEnglishMarkers, plain) {
				english++
			} else if slices.Contains(nonEnglishMarkers, plain) {
				english--
			}
		}
		return english
	}
	if own := lead(word.Line.Refs()); own < 0 || transcript.Language != "" {
		return own >= 0
	}
	all := r.Words(word.Line.Asset)
	at := wordsBefore(all, word.Middle())
	return lead(all[max(at-reach, 0):min(at+reach, len(all))]) > 0
}

// neighbours are empty at the ends of the word's line.
func neighbours(word WordRef) (before, after speech.Token) {
	words := word.Line.Words
	at := slices.IndexFunc(words, func(other speech.Word) bool { return other.ID == word.ID })
	if at > 0 {
		before = words[at-1].Token
	}
	if at+1 < len(words) {
		after = words[at+1].Token
	}
	return before, after
}

// isRealWord reports whether what looks like a filler is a unit, an abbreviation, a name or half of an idiom.
func isRealWord(word WordRef) bool {
	before, after := neighbours(word)
	text, plain := trimPunctuation(word.Text), word.Plain()
	// A filler is set off by punctuation, where the writer has used any.
	followsOn, runsOn := before.Text != "" && !endsInPause(before), after.Text != "" && !endsInPause(word.Token)
	switch {
	case followsOn && slices.Contains(idioms, before.Plain()+" "+plain), runsOn && slices.Contains(idioms, plain+" "+after.Plain()):
		return true
	case followsOn && endsInDigit(before.Text):
		return slices.Contains(units, plain) || plain == "um" // micrometres
	case followsOn && slices.Contains(units, plain) && slices.Contains(countWords, before.Plain()):
		return true
	case text == strings.ToLower(text):
		return false
	case text == strings.ToUpper(text): // an abbreviation, unless all is in capitals, as broadcast captions are
		line := speech.Join(word.Line.Words)
		return line != strings.ToUpper(line) || followsOn && slices.Contains(units, plain)
	}
	startsName := runsOn && after.Text != strings.ToLower(after.Text) && after.Plain() != "i" && !strings.ContainsAny(after.Text, "'’")
	return followsOn && !word.EndsClause() || startsName
}

func endsInPause(t speech.Token) bool {
	return t.EndsClause() || t.EndsSentence() || strings.HasSuffix(t.Text, "-")
}

func endsInDigit(text string) bool { return strings.TrimRightFunc(text, unicode.IsNumber) != text }
