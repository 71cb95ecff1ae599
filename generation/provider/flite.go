package provider

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"

	"caskfilm/generation"
	"caskfilm/internal/remote"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

var fliteAPI = api{localSpeech, func(hosted) Provider { return flite{program{Helper: fliteProgram}} }}

var fliteProgram = library.Helper{
	Program:      "flite",
	For:          "Scratch voices in English",
	HowToInstall: "`sudo apt-get install flite` or `brew install flite`",
}

// flite prints when each phone ends, but not which word it is of. A second run, with each word by itself, tells that.
type flite struct{ program }

func (f flite) Prepare(_ context.Context, task generation.Task, _ []remote.Body) (Submit, error) {
	r := task.Request
	text := task.Model.Spoken(r.Prompt)
	return func(ctx context.Context) (Outcome, error) {
		sound, timed, err := f.speak(ctx, toASCII(text), func(textPath, soundPath string) []string {
			stretch := fmt.Sprint("duration_stretch=", 1/speedOf(r))
			return []string{"-voice", r.Voice, "--setf", stretch, "-psdur", "-f", textPath, "-o", soundPath}
		})
		if err != nil {
			return Outcome{}, err
		}
		tokens := speech.Tokenise(text)
		apart := make([]string, len(tokens))
		for i, token := range tokens {
			apart[i] = cmp.Or(strings.Join(strings.Fields(toASCII(token.Text)), " "), "--")
		}
		_, spelled, err := f.speak(ctx, strings.Join(apart, "\n\n"), func(textPath, soundPath string) []string {
			return []string{"-voice", "kal", "-psdur", "-f", textPath, "-o", soundPath} // its quickest voice
		})
		said := joinUtterances(parseUtterances(timed), lengthOfWAV(sound))
		return Outcome{File: sound, Words: alignWords(tokens, parseUtterances(spelled), said)}, err
	}, nil
}

var asciiMarks = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "—", ", ", "–", "-", "ß", "ss", "æ", "ae", "œ", "oe", "ø", "o")

// toASCII takes off accents and curls, since flite skips all but ASCII.
func toASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, asciiMarks.Replace(norm.NFKD.String(text)))
}

type phone struct {
	name string
	mediatime.Range
}

func (p phone) pause() bool { return p.name == "pau" }

// parseUtterances reads lines like "pau:0.164 hh:0.233", each of which counts from its own start.
func parseUtterances(printed string) (all [][]phone) {
	for line := range strings.Lines(printed) {
		var phones []phone
		var span mediatime.Range
		for _, field := range strings.Fields(line) {
			name, end, _ := strings.Cut(field, ":")
			span.Start = span.End
			span.End, _ = mediatime.ParseSeconds(end)
			phones = append(phones, phone{name, span})
		}
		if phones != nil {
			all = append(all, phones)
		}
	}
	return all
}

// joinUtterances joins utterances without their pauses. Each one's sound is a few milliseconds short of its phones, which would add up.
func joinUtterances(all [][]phone, length mediatime.Ticks) (said []phone) {
	excess := -length
	var start mediatime.Ticks
	for _, phones := range all {
		excess += phones[len(phones)-1].End
	}
	for _, phones := range all {
		for _, p := range phones {
			said = append(said, phone{p.name, p.Shifted(start)})
		}
		start += (phones[len(phones)-1].End - excess/mediatime.Ticks(len(all))).Round(mediatime.Millisecond)
	}
	return slices.DeleteFunc(said, phone.pause)
}

// lengthOfWAV reads the plain header that flite writes.
func lengthOfWAV(file []byte) mediatime.Ticks {
	const header, bytesASecond = 44, 28
	if len(file) < header {
		return 0
	}
	return mediatime.PerSecond(max(int64(binary.LittleEndian.Uint32(file[bytesASecond:])), 1)).Time(int64(len(file) - header))
}

// alignWords deals the phones that were said out to the words. A word can sound otherwise in company, as Dr. does,
// so each ends where the phones on both sides match best.
func alignWords(tokens []speech.Token, alone [][]phone, said []phone) (words []speech.Word) {
	const reach = 12 // phones
	if len(alone) != len(tokens) || len(said) == 0 {
		return nil
	}
	for i := range alone {
		alone[i] = slices.DeleteFunc(alone[i], phone.pause)
	}
	spelling := phoneAlphabet{}
	expected, heard := spelling.encode(slices.Concat(alone...)), spelling.encode(said)
	differ := func(a, b []rune) int { return levenshtein.ComputeDistance(string(a), string(b)) }
	head := func(phones []rune) []rune { return phones[:min(len(phones), reach)] }
	tail := func(phones []rune) []rune { return phones[max(len(phones)-reach, 0):] }
	at := said[0].Start
	for i, token := range tokens {
		own := len(alone[i])
		taken, least := min(own, len(heard)), -1
		for count := max(own-reach, 0); count <= min(own+reach, len(heard)) && own > 0; count++ {
			cost := differ(tail(expected[:own]), tail(heard[:count])) + differ(head(expected[own:]), head(heard[count:]))
			if least < 0 || cost < least {
				taken, least = count, cost
			}
		}
		span := mediatime.Span(at, 0)
		if taken > 0 {
			span = mediatime.Range{Start: said[0].Start, End: said[taken-1].End}
		}
		words = append(words, speech.Word{Token: token, Range: span})
		expected, heard, said = expected[own:], heard[taken:], said[taken:]
		at = span.End
	}
	return words
}

// phoneAlphabet gives each kind of phone a letter.
type phoneAlphabet map[string]rune

func (s phoneAlphabet) encode(phones []phone) (letters []rune) {
	for _, p := range phones {
		if s[p.name] == 0 {
			s[p.name] = 'A' + rune(len(s))
		}
		letters = append(letters, s[p.name])
	}
	return letters
}
