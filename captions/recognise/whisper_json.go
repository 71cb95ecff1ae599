package recognise

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"sort"
	"strconv"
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
	Language     string
	LanguageCode string `json:"language_code"`
	Result       struct{ Language string }

	Transcription []segment
	Segments      []segment
	Words         []entry
	Text          string
}

type segment struct {
	entry
	Words  []entry
	Tokens tokens
}

// entry is a segment, a word or a token.
type entry struct {
	Text, Word json.RawMessage
	Speaker    speaker
	SpeakerID  speaker `json:"speaker_id"`
	// Offsets are in milliseconds, and the others in seconds.
	Offsets    *struct{ From, To int32 }
	Start, End *mediatime.Seconds
	// The programs differ in what they call a probability.
	P, Probability, Score, Confidence float64
}

// speaker is a name, or from some services a number.
type speaker string

func (s *speaker) UnmarshalJSON(data []byte) error {
	if _, err := strconv.Atoi(string(data)); err == nil {
		*s = "Speaker " + speaker(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

// tokens are whisper.cpp's. OpenAI's are bare numbers, and are of no use.
type tokens []entry

func (t *tokens) UnmarshalJSON(data []byte) error {
	if !bytes.ContainsRune(data, '{') {
		return nil
	}
	return json.Unmarshal(data, (*[]entry)(t))
}

// text keeps bytes that are not UTF-8 by themselves, which encoding/json would replace.
func (e entry) text() (text string) {
	raw := e.Text
	if raw == nil {
		raw = e.Word
	}
	if !utf8.Valid(raw) {
		return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(strings.TrimSuffix(strings.TrimPrefix(string(raw), `"`), `"`))
	}
	_ = json.Unmarshal(raw, &text) // anything but a string is no text
	return speech.NormaliseSpaces(norm.NFC.String(text))
}

func (e entry) fragment() fragment {
	p := fragment{text: e.text(), speaker: string(cmp.Or(e.Speaker, e.SpeakerID))}
	p.timed = e.Offsets != nil || e.Start != nil && e.End != nil
	p.span = mediatime.Between(e.Start.Or(0), e.End.Or(0))
	if e.Offsets != nil {
		from, to := mediatime.Ticks(e.Offsets.From), mediatime.Ticks(e.Offsets.To)
		p.span = mediatime.Between(from*mediatime.Millisecond, to*mediatime.Millisecond)
	}
	if sure := cmp.Or(e.P, e.Probability, e.Score, e.Confidence); sure > 0 && sure <= 1 {
		p.uncertainty = uint8(math.Round(100 * (1 - sure)))
	}
	return p
}

// specialToken matches whisper.cpp's tokens that are not text, such as [_BEG_] and [_TT_150].
var specialToken = regexp.MustCompile(`^\[_[A-Za-z0-9_]*\]$|^<\|.*\|>$`)

// entryFragments gives every entry a time within a span. Unless one has its own, it returns none.
func entryFragments(entries []entry, span mediatime.Range) (fragments []fragment) {
	for _, e := range entries {
		if p := e.fragment(); !specialToken.MatchString(p.text) {
			fragments = append(fragments, p)
		}
	}
	if !slices.ContainsFunc(fragments, func(p fragment) bool { return p.timed }) {
		return nil
	}
	fillTimes(fragments, span)
	return fragments
}

// ReadWhisper reads the JSON of any kind of Whisper. Estimated is true if the words of some line had no times of their own.
func ReadWhisper(data []byte) (result Result, estimated bool, err error) {
	var file whisperJSON
	if err := json.Unmarshal(strictJSON(data), &file); err != nil {
		return result, false, fault.New(fault.BadMedia, "it is not Whisper's JSON: %v", err)
	}
	if file.Transcription == nil && file.Segments == nil && file.Words == nil && (file.Text != "" || file.Language == "") {
		return result, false, fault.New(fault.BadMedia, `it has no "segments", "words" or "transcription", and so no times`)
	}
	result.Language = fromWhisper(cmp.Or(file.Result.Language, file.Language, file.LanguageCode))
	convertMilliseconds(file.Words)
	for _, u := range append(file.tokenUtterances(), file.wordUtterances()...) {
		result.Lines = append(result.Lines, u.lines()...)
		estimated = estimated || u.fragments == nil && len(speech.Tokenise(u.text)) > 1
	}
	return result, estimated, nil
}

// convertMilliseconds mends the times of words that count milliseconds under the same names, as AssemblyAI's do.
// Most would otherwise last minutes.
func convertMilliseconds(words []entry) {
	const longerThanAnyWord = 20 * mediatime.Second
	long := 0
	for _, word := range words {
		if word.Start != nil && word.End.Or(0)-word.Start.Or(0) > longerThanAnyWord {
			long++
		}
	}
	if 2*long <= len(words) {
		return
	}
	for _, word := range words {
		for _, time := range []*mediatime.Seconds{word.Start, word.End} {
			if time != nil {
				*time /= 1000
			}
		}
	}
}

// utterance is a segment, and the running text of its timed fragments if it has any.
type utterance struct {
	fragment
	fragments []fragment
}

// lines take their spelling from the segment, which has the punctuation that an API's words lack.
func (u utterance) lines() []captions.Line {
	text := strings.ToValidUTF8(u.text, "")
	if u.fragments != nil && (text == "" || strings.TrimSpace(textOf(u.fragments)) == strings.TrimSpace(text)) {
		return linesOf(u.fragments, u.speaker)
	}
	if fragments, ok := applySpelling(u.fragments, text); ok {
		return linesOf(fragments, u.speaker)
	}
	const maxComparisons = 10_000_000
	words, tokens := wordsOf(u.fragments), speech.Tokenise(text)
	if len(words) == 0 {
		words = speech.Spread(tokens, u.span)
	} else if len(tokens) > 0 && len(tokens)*len(words) < maxComparisons {
		words = slices.Concat(captions.Reword(words, tokens)...)
	}
	return []captions.Line{{Speaker: u.speaker, Words: words}}
}

// tokenUtterances reads whisper.cpp's segments. Told to keep them short, it ends them in the middle of words and of characters.
func (f whisperJSON) tokenUtterances() (all []utterance) {
	const maxTokenBytes = 12
	var open []utterance
	flush := func() {
		if len(open) > 1 {
			open[0].fragments = slices.Clone(open[0].fragmentsOrWhole())
			for _, u := range open[1:] {
				open[0].fragments = append(open[0].fragments, u.fragmentsOrWhole()...)
			}
			open[0].text = ""
		}
		all = append(all, open[:min(len(open), 1)]...)
		open = nil
	}
	for _, s := range f.Transcription {
		u := utterance{fragment: s.fragment()}
		u.fragments = entryFragments(s.Tokens, u.span)
		if len(open) > 0 && u.text != "" {
			last := open[len(open)-1]
			oneToken := u.text[0] != ' ' && len(u.fragments) <= 1 && len(u.text) <= maxTokenBytes && u.span.Start == last.span.End
			if utf8.RuneStart(u.text[0]) && !oneToken || u.speaker != last.speaker {
				flush()
			}
		}
		if u.text != "" || u.fragments != nil {
			open = append(open, u)
		}
	}
	flush()
	return all
}

func (u utterance) fragmentsOrWhole() []fragment {
	if u.fragments == nil {
		return []fragment{u.fragment}
	}
	return u.fragments
}

// wordUtterances reads the other programs' segments. Words that are listed apart go to the last segment that starts by their middle.
func (f whisperJSON) wordUtterances() (all []utterance) {
	apart := addSpaces(entryFragments(f.Words, mediatime.Range{}))
	if f.Segments == nil && apart != nil {
		return []utterance{{fragment: fragment{text: speech.NormaliseSpaces(norm.NFC.String(f.Text))}, fragments: apart}}
	}
	for i, s := range f.Segments {
		u := utterance{fragment: s.fragment()}
		u.fragments = addSpaces(entryFragments(s.Words, u.span))
		if s.Words == nil && len(apart) > 0 {
			count := len(apart)
			if i+1 < len(f.Segments) {
				next := f.Segments[i+1].Start.Or(0)
				count = sort.Search(count, func(j int) bool { return apart[j].span.Start+apart[j].span.End >= 2*next })
			}
			u.fragments = append(u.fragments, apart[:count]...)
			apart = apart[count:]
		}
		all = append(all, u)
	}
	return all
}

// notANumber is what Python and C++ write for a figure that could not be worked out.
var notANumber = regexp.MustCompile(`^-?(NaN|nan|Infinity|inf)`)

// strictJSON makes those null. It also takes out control characters: whisper.cpp escapes only quotes and backslashes.
func strictJSON(data []byte) []byte {
	strict, quoted := make([]byte, 0, len(data)), false
	for i := 0; i < len(data); i++ {
		switch b := data[i]; {
		case b == '"':
			quoted = !quoted
		case quoted && b == '\\' && i+1 < len(data):
			strict = append(strict, b)
			i++
		case !quoted && strings.IndexByte("-NnIi", b) >= 0:
			if found := notANumber.Find(data[i:]); found != nil {
				strict = append(strict, "null"...)
				i += len(found) - 1
				continue
			}
		}
		strict = append(strict, max(data[i], ' '))
	}
	return strict
}
