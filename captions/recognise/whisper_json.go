package recognise

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// whisperJSON is what whisper.cpp writes (transcription), or OpenAI's Whisper, its API and their imitators (segments and words).
type whisperJSON struct {
	Language string
	Result   struct{ Language string }

	Transcription []struct {
		piece
		Speaker string
		Tokens  []piece
	}
	Segments []struct {
		piece
		Speaker string
		Words   []piece
	}
	Words []piece
	Text  string
}

// piece is some text with its time: a segment, a word, or a token, which may be part of a word or even of a character.
type piece struct {
	Text, Word json.RawMessage
	// Offsets are in milliseconds, and the others in seconds.
	Offsets    *struct{ From, To int32 }
	Start, End *mediatime.Seconds
	// The programs differ in what they call a probability.
	P, Probability, Score float64
}

// text keeps bytes that are not UTF-8 by themselves, which encoding/json would replace.
func (p piece) text() (text string) {
	raw := append(slices.Clone(p.Text), p.Word...)
	if !utf8.Valid(raw) {
		return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(strings.TrimSuffix(strings.TrimPrefix(string(raw), `"`), `"`))
	}
	_ = json.Unmarshal(raw, &text) // anything but a string is no text
	return norm.NFC.String(text)
}

func (p piece) span() (span mediatime.Range, timed bool) {
	if p.Offsets != nil {
		return mediatime.Range{Start: mediatime.Ticks(p.Offsets.From) * mediatime.Millisecond, End: mediatime.Ticks(p.Offsets.To) * mediatime.Millisecond}, true
	}
	return mediatime.Range{Start: p.Start.Or(0), End: p.End.Or(0)}, p.Start != nil && p.End != nil
}

// ReadWhisper reads any of those. Estimated is true if some words had no times of their own.
func ReadWhisper(data []byte) (heard Heard, estimated bool, err error) {
	// whisper.cpp escapes only quotes and backslashes. Between values, these are white space anyway.
	data = slices.Clone(data)
	for i, b := range data {
		data[i] = max(b, ' ')
	}
	var file whisperJSON
	if err := json.Unmarshal(data, &file); err != nil {
		return heard, false, fault.New(fault.BadMedia, "it is not Whisper's JSON: %v", err)
	} else if file.Transcription == nil && file.Segments == nil && file.Words == nil && (file.Text != "" || file.Language == "") {
		return heard, false, fault.New(fault.BadMedia, `it has no "segments", "words" or "transcription", and so no times`)
	}
	heard.Language, _ = speech.ParseLanguage(cmp.Or(file.Result.Language, file.Language)) // one that is not known is left open
	add := func(segment piece, speaker string, words []speech.Word) {
		tokens := speech.Tokenise(strings.ToValidUTF8(segment.text(), ""))
		if span, _ := segment.span(); len(words) == 0 {
			words, estimated = speech.Spread(tokens, mediatime.Between(span.Start, span.End)), estimated || len(tokens) > 1
		} else if len(tokens) > 0 && len(tokens)*len(words) < 1e7 { // the segment has the punctuation that an API's words lack
			words = slices.Concat(captions.Reword(words, tokens)...)
		}
		heard.Lines = append(heard.Lines, captions.Line{Speaker: speaker, Words: words})
	}
	for _, segment := range file.Transcription {
		add(segment.piece, segment.Speaker, wordsOf(slices.DeleteFunc(segment.Tokens, func(p piece) bool { return special.MatchString(p.text()) })))
	}
	for i, segment := range file.Segments {
		// Words that are listed apart go to the last segment that starts by their middle.
		if segment.Words == nil {
			count := len(file.Words)
			if i+1 < len(file.Segments) {
				count = sort.Search(count, func(j int) bool {
					return file.Words[j].Start.Or(0)+file.Words[j].End.Or(0) >= 2*file.Segments[i+1].Start.Or(0)
				})
			}
			segment.Words, file.Words = file.Words[:count:count], file.Words[count:]
		}
		add(segment.piece, segment.Speaker, wholeWords(segment.Words))
	}
	if file.Segments == nil && len(file.Words) > 0 {
		text, _ := json.Marshal(file.Text)
		add(piece{Text: text}, "", wholeWords(file.Words))
	}
	return heard, estimated, nil
}

// special matches whisper.cpp's tokens that are not text, such as [_BEG_] and [_TT_150].
var special = regexp.MustCompile(`^\[_[A-Za-z0-9_]*\]$|^<\|.*\|>$`)

func wholeWords(pieces []piece) (words []speech.Word) {
	for _, p := range pieces {
		words = append(words, wordsOf([]piece{p})...)
	}
	return words
}

// wordsOf divides the running text of some pieces into words, each with the time of the pieces that its bytes came from.
func wordsOf(pieces []piece) (words []speech.Word) {
	var text []byte
	var owners []int
	for i, p := range pieces {
		if _, timed := p.span(); !timed {
			return nil
		}
		text, owners = append(text, p.text()...), append(owners, slices.Repeat([]int{i}, len(p.text()))...)
	}
	time := func(at, edge int) mediatime.Ticks {
		from, _ := slices.BinarySearch(owners, owners[at])
		to, _ := slices.BinarySearch(owners, owners[at]+1)
		span, _ := pieces[owners[at]].span()
		if text[from] == ' ' && at > from { // the space before a word takes none of its time
			from++
		}
		return span.Start + max(span.Length(), 0).Scaled(mediatime.Ticks(at+edge-from), mediatime.Ticks(to-from))
	}
	at := 0
	for _, token := range speech.Tokenise(strings.ToValidUTF8(string(text), "")) {
		from := min(at+max(bytes.Index(text[at:], []byte(token.Text)), 0), len(text)-1)
		at = min(from+len(token.Text), len(text))
		word := speech.Word{Token: token, Range: mediatime.Between(time(from, 0), time(at-1, 1))}
		for _, p := range pieces[owners[from] : owners[at-1]+1] {
			if sure := cmp.Or(p.P, p.Probability, p.Score); sure > 0 && sure <= 1 {
				word.Doubt = max(word.Doubt, uint8(math.Round(100*(1-sure))))
			}
		}
		words = append(words, word)
	}
	return words
}
