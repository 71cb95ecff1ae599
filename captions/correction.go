package captions

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// Reword returns, for each of some words, what becomes of it when they are to read as other tokens.
// A word that stays, or is simply swapped for another, keeps its id and its times. New words share the time of those that they replace.
func Reword(words []speech.Word, tokens []speech.Token) [][]speech.Word {
	return reword(words, tokens, func(int) bool { return false })
}

// reword is told which of the words come before one that was cut out. What is added after those shares their time, or it would be cut too.
func reword(words []speech.Word, tokens []speech.Token, beforeCut func(i int) bool) [][]speech.Word {
	become := make([][]speech.Word, len(words))
	from, first := 0, 0
	for _, match := range append(commonWords(words, tokens), [2]int{len(words), len(tokens)}) {
		to, last := match[0], match[1]
		switch fresh := tokens[first:last]; {
		case from < to:
			distributeTokens(words[from:to], fresh, become[from:to])
		case from == 0: // words that were not heard at all take no time from their neighbours
			become[0] = speech.Spread(fresh, mediatime.Span(words[0].Start, 0))
		case len(fresh) > 0 && beforeCut(from-1):
			distributeTokens(words[from-1:from], tokens[first-1:last], become[from-1:from])
		default:
			gap := mediatime.Span(words[from-1].End, 0)
			if to < len(words) && words[to].Start-gap.Start < mediatime.Second {
				gap.End = max(words[to].Start, gap.Start)
			}
			become[from-1] = append(become[from-1], speech.Spread(fresh, gap)...)
		}
		if to < len(words) {
			kept := words[to]
			kept.Token = tokens[last]
			become[to] = append(become[to], kept)
		}
		from, first = to+1, last+1
	}
	return become
}

// distributeTokens deals tokens out among the words that they replace, so that none falls between two, where a cut may be.
func distributeTokens(words []speech.Word, tokens []speech.Token, become [][]speech.Word) {
	for i, word := range words {
		own := tokens[(i*len(tokens)+len(words)-1)/len(words) : ((i+1)*len(tokens)+len(words)-1)/len(words)]
		if len(own) == 0 {
			if i > 0 && become[i-1] != nil && word.Start-words[i-1].End < mediatime.Second/3 {
				become[i-1][len(become[i-1])-1].End = word.End // two that were heard are one
			}
			continue
		}
		become[i] = speech.Spread(own, word.Range)
		for j := range become[i] {
			become[i][j].Attenuation, become[i][j].Uncaptioned = word.Attenuation, word.Uncaptioned
		}
		become[i][0].ID = word.ID
	}
}

// commonWords returns the indexes, in each list, of their longest common subsequence.
func commonWords(words []speech.Word, tokens []speech.Token) (matches [][2]int) {
	plain, longest := make([]string, len(tokens)), make([][]int32, len(words)+1)
	for j, token := range tokens {
		plain[j] = token.Plain()
	}
	longest[len(words)] = make([]int32, len(tokens)+1)
	for i := len(words) - 1; i >= 0; i-- {
		own := words[i].Plain()
		longest[i] = make([]int32, len(tokens)+1)
		for j := len(tokens) - 1; j >= 0; j-- {
			if own == plain[j] {
				longest[i][j] = longest[i+1][j+1] + 1
			} else {
				longest[i][j] = max(longest[i+1][j], longest[i][j+1])
			}
		}
	}
	for i, j := 0, 0; i < len(words) && j < len(tokens); {
		switch {
		case words[i].Plain() == plain[j]:
			matches = append(matches, [2]int{i, j})
			i++
			j++
		case longest[i+1][j] >= longest[i][j+1]:
			i++
		default:
			j++
		}
	}
	return matches
}

// Rewrite makes some words, which may be in several lines, read as a text. Whoever wrote it has checked them, so none is in doubt.
func (s *Set) Rewrite(refs []WordRef, text string) {
	words, tokens := WordsOf(refs), speech.Tokenise(text)
	for i := range words {
		words[i].Uncertainty = 0
	}
	if len(tokens) > 0 {
		tokens[0].NoSpaceBefore = words[0].NoSpaceBefore
	}
	become := reword(words, tokens, func(i int) bool {
		own := refs[i].Line.Words
		next := slices.IndexFunc(own, func(w speech.Word) bool { return w.ID == refs[i].ID }) + 1
		return next < len(own) && i+1 < len(refs) && refs[i+1].ID != own[next].ID
	})
	s.ChangeWords(refs, func(i int) []speech.Word { return become[i] })
}

// ChangeWords puts in the place of each of some words what a function gives for its number.
func (s *Set) ChangeWords(refs []WordRef, become func(i int) []speech.Word) {
	numbers, lines := map[id.Word]int{}, []id.Line{}
	for i, ref := range refs {
		numbers[ref.ID] = i
		if !slices.Contains(lines, ref.Line.ID) {
			lines = append(lines, ref.Line.ID)
		}
	}
	for _, name := range lines {
		line, _ := s.Lines.Get(name)
		var words []speech.Word
		for _, word := range line.Words {
			if i, changes := numbers[word.ID]; changes {
				words = append(words, become(i)...)
			} else {
				words = append(words, word)
			}
		}
		if line.ID != "" {
			line.Words = words
			s.putLine(line)
		}
	}
}

// Replace rewrites each place where a phrase occurs in an asset's words, and returns how many changed. The punctuation around it stays.
func (s *Set) Replace(refs []WordRef, phrase, with string) (count int) {
	done := Find(refs, with)
	for _, at := range Find(refs, phrase) {
		was := speech.Join(refs[at[0]:at[1]])
		now := replacePhrase(was, phrase, with)
		// Where the replacement holds the phrase, what already reads so has been done.
		i := sort.Search(len(done), func(i int) bool { return done[i][1] >= at[1] })
		if now != was && (i == len(done) || done[i][0] > at[0] || !strings.Contains(speech.Join(refs[done[i][0]:done[i][1]]), with)) {
			s.Rewrite(refs[at[0]:at[1]], now)
			count++
		}
	}
	return count
}

func replacePhrase(was, phrase, with string) string {
	if strings.ContainsFunc(phrase, speech.Unspaced) && strings.Contains(was, phrase) {
		return strings.Replace(was, phrase, with, 1)
	}
	core := strings.TrimFunc(speech.TrimEmoji(strings.TrimFunc(was, unicode.IsPunct)), unicode.IsPunct)
	before, after, _ := strings.Cut(was, core)
	typedInLowerCase := with == strings.ToLower(with) && phrase == strings.ToLower(phrase)
	if with != "" && typedInLowerCase && core != strings.ToLower(core) { // it opened a sentence
		first, size := utf8.DecodeRuneInString(with)
		with = string(unicode.ToUpper(first)) + with[size:]
	}
	if with == "" {
		return ""
	}
	return before + with + strings.TrimPrefix(after, with[len(strings.TrimRightFunc(with, unicode.IsPunct)):])
}
