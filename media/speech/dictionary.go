package speech

import (
	"compress/gzip"
	"embed"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Thai, Lao, Khmer and Burmese are written without spaces, and no rule tells where their words end. That takes a list of them.

//go:embed wordlists/*.txt.gz
var wordLists embed.FS

// dictionary is a script's words, in order.
type dictionary struct {
	script *unicode.RangeTable
	words  func() []string
}

var dictionaries = []dictionary{
	{unicode.Thai, wordList("thai")}, {unicode.Lao, wordList("lao")},
	{unicode.Khmer, wordList("khmer")}, {unicode.Myanmar, wordList("burmese")},
}

func wordList(name string) func() []string {
	return sync.OnceValue(func() []string {
		// The tests divide text by each list, so none can be missing or damaged.
		file, _ := wordLists.Open("wordlists/" + name + ".txt.gz")
		unpacked, _ := gzip.NewReader(file)
		text, _ := io.ReadAll(unpacked)
		return strings.Fields(string(text))
	})
}

// dictionaryOf returns nil for a digit, for punctuation, and for a letter of any other script.
func dictionaryOf(r rune) *dictionary {
	const firstThai = 0x0e00
	for i := 0; r >= firstThai && i < len(dictionaries); i++ {
		if unicode.Is(dictionaries[i].script, r) && (unicode.IsLetter(r) || unicode.IsMark(r)) {
			return &dictionaries[i]
		}
	}
	return nil
}

// WordStarts lists the letters of a text that start a word in one of those scripts with no space before it, or that follow one.
func WordStarts(text []rune) (starts []int) {
	for from, to := 0, 1; from < len(text); from, to = to, to+1 {
		words := dictionaryOf(text[from])
		if words == nil {
			continue
		}
		for to < len(text) && dictionaryOf(text[to]) == words {
			to++
		}
		if from > 0 && dictionaryOf(text[from-1]) == nil && followsWord(text[:from]) {
			starts = append(starts, from)
		}
		for _, start := range words.segment(text[from:to]) {
			starts = append(starts, from+start)
		}
		if to < len(text) && (unicode.IsLetter(text[to]) || unicode.IsDigit(text[to])) {
			starts = append(starts, to)
		}
	}
	return starts
}

// followsWord reports whether some text ends so that a new word comes next. A full stop does not: it is inside abbreviations.
func followsWord(before []rune) bool {
	last := before[len(before)-1]
	return unicode.In(last, unicode.L, unicode.N, unicode.Pe, unicode.Pf, unicode.So) || strings.ContainsRune("\u200b,!?។៕၊။", last)
}

const (
	leadingVowels   = "เแโใไເແໂໃໄ"
	trailingLetters = "ะาำๅๆฯະາຳຽໆຯៗ"
	// stackers put the next consonant under the last, and silencers end a syllable with the consonant that they are on.
	stackers  = "\u17d2\u1039"
	silencers = "\u0e4c\u0ecc\u17cb\u103a\u1039"
)

// mayStart reports whether spelling lets a word start at a letter.
func mayStart(text []rune, at int) bool {
	return !unicode.IsMark(text[at]) && !strings.ContainsRune(trailingLetters, text[at]) &&
		!strings.ContainsRune(leadingVowels+stackers, text[at-1]) && (at+1 == len(text) || !strings.ContainsRune(silencers, text[at+1]))
}

// segment returns where all but the first of the fewest words start. What is in no word, such as a name, is kept in one piece.
func (d *dictionary) segment(text []rune) (starts []int) {
	// An unknown letter costs more than a word. One or two of them are an ending, or a slip, and stay with the word before.
	const perWord, perUnknown, stray = 2, 3, 2
	type step struct {
		cost, next int
		known      bool
	}
	words, best := d.words(), make([]step, len(text)+1)
	edge := func(at int) bool { return at == len(text) || mayStart(text, at) }
	for from, following := len(text)-1, len(text); from >= 0; from-- {
		if from > 0 && !edge(from) {
			continue
		}
		best[from] = step{cost: perUnknown*(following-from) + best[following].cost, next: following}
		for to := from + 1; to <= len(text); to++ {
			word := string(text[from:to])
			at, found := slices.BinarySearch(words, word)
			if at == len(words) || !strings.HasPrefix(words[at], word) {
				break
			}
			end := to
			for end < len(text) && strings.ContainsRune("ๆฯໆຯៗ", text[end]) { // these repeat a word, or shorten it
				end++
			}
			if cost := perWord + best[end].cost; found && edge(end) && cost <= best[from].cost {
				best[from] = step{cost: cost, next: end, known: true}
			}
		}
		following = from
	}
	for from, to := 0, 0; from < len(text); from = to {
		for to = best[from].next; !best[from].known && to < len(text) && !best[to].known; {
			to = best[to].next
		}
		if from > 0 && (best[from].known || to-from > stray) {
			starts = append(starts, from)
		}
	}
	return starts
}
