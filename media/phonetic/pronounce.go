package phonetic

import (
	"context"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/media/speech"
)

// Pronounce says how words sound in a language. It runs eSpeak NG, which is at a path, for its rules of spelling.
func Pronounce(ctx context.Context, espeak string, language speech.Language, tokens []speech.Token) ([]Word, error) {
	spellings := make([]string, len(tokens))
	for i, token := range tokens {
		spellings[i] = spelling(token.Text, language)
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(spellings)))
	sounds, err := transcribe(ctx, espeak, voiceOf(language), distinct)
	if err != nil {
		return nil, err
	}
	words := make([]Word, len(tokens))
	for i, token := range tokens {
		at, _ := slices.BinarySearch(distinct, spellings[i])
		words[i] = Word{
			Phones:      FromIPA(languageSwitch.ReplaceAllString(sounds[at], "")),
			Loose:       strings.ContainsFunc(token.Text, func(r rune) bool { return unicode.IsNumber(r) || isKanji(r, language) }),
			OpensClause: i == 0 || tokens[i-1].EndsSentence() || tokens[i-1].EndsClause(),
		}
		if len(words[i].Phones) == 0 {
			words[i].Phones, words[i].Loose = FromIPA("ə"), true
		}
		if spellings[i] == "a" && language.Base() == "en" { // by itself it is read as the letter
			words[i].Phones = FromIPA("ə")
		}
	}
	return words, nil
}

// languageSwitch is how eSpeak marks a foreign word, as in (en)wiːkˈɛnd(fr).
var languageSwitch = regexp.MustCompile(`\([\w-]+\)`)

func voiceOf(language speech.Language) string {
	switch tag := strings.ToLower(string(language)); {
	case tag == "en-gb" || tag == "pt-br":
		return tag
	case language.Base() == "en":
		return "en-us"
	case language.Base() == "zh":
		return "cmn-latn-pinyin"
	case language.Base() == "no":
		return "nb"
	}
	return language.Base()
}

func isKanji(r rune, language speech.Language) bool {
	return language.Base() == "ja" && unicode.Is(unicode.Han, r)
}

// spelling leaves what is read aloud of a word.
func spelling(text string, language speech.Language) string {
	const maxLetters = 40
	var letters []rune
	for _, r := range text {
		switch {
		case isKanji(r, language): // eSpeak cannot read it, so it is a syllable of a loose word
			letters = append(letters, 'か')
		case r == '’':
			letters = append(letters, '\'')
		case unicode.In(r, unicode.L, unicode.N, unicode.Sc) || strings.ContainsRune("'.,:%&+@", r):
			letters = append(letters, r)
		case unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r):
			letters = append(letters, r)
		case unicode.IsPunct(r):
			letters = append(letters, ' ')
		}
	}
	word := strings.Trim(string(letters[:min(len(letters), maxLetters)]), "'.,: ")
	if language.Base() == "en" {
		return year.ReplaceAllString(word, "$1 $2")
	}
	return word
}

// year matches those that English says in two halves.
var year = regexp.MustCompile(`^(1[1-9]|20)([1-9]\d)\b`)

// transcribe returns the IPA of each word. eSpeak writes a line for each clause, so a list in which some word makes two is halved.
func transcribe(ctx context.Context, espeak, voice string, words []string) ([]string, error) {
	if len(words) == 0 {
		return nil, nil
	}
	const utf8 = "1"
	var out, complaints strings.Builder
	command := exec.CommandContext(ctx, espeak, "-q", "--ipa", "-b", utf8, "-v", voice)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(strings.Join(words, "\n")+"\n"), &out, &complaints
	if err := process.RunBound(command); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, fault.Invalid("espeak-ng cannot pronounce the language %q (%v): %.200s", voice, err, strings.TrimSpace(complaints.String()))
	}
	if len(words) == 1 {
		return []string{out.String()}, nil
	}
	if lines := slices.Collect(strings.Lines(out.String())); len(lines) == len(words) {
		return lines, nil
	}
	first, err := transcribe(ctx, espeak, voice, words[:len(words)/2])
	if err != nil {
		return nil, err
	}
	second, err := transcribe(ctx, espeak, voice, words[len(words)/2:])
	return append(first, second...), err
}
