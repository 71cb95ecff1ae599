package align

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
)

var (
	plainEndings     = []string{"", ".txt", ".text", ".md", ".markdown", ".fountain"}
	formattedEndings = []string{".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf"}
)

// IsScript reports whether a file is named as a text without times is.
func IsScript(path string) bool {
	return slices.Contains(slices.Concat(plainEndings, formattedEndings), strings.ToLower(filepath.Ext(path)))
}

// Script is what someone is meant to say.
type Script []ScriptWord

// ScriptWord is a word of a script.
type ScriptWord struct {
	speech.Token
	// Passage is shared by the words that are of one.
	Passage *subtitle.Passage
}

// ReadScript reads a plain-text file of up to 8 MB.
func ReadScript(path, encoding string) (Script, error) {
	const maxBytes = 8 << 20
	data, err := textfile.Bytes(path, maxBytes)
	if err != nil {
		return nil, err
	}
	if slices.Contains(formattedEndings, strings.ToLower(filepath.Ext(path))) || bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return nil, fault.Invalid("%s is a formatted document; save the script as plain text (.txt)", path)
	}
	text, err := textfile.Decode(data, encoding)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	script := parseScript(text)
	switch {
	case len(script) == 0:
		return nil, fault.New(fault.BadMedia, "%s has no words", path)
	case len(script) > captions.MaxWords:
		return nil, fault.New(fault.OutOfRange, "%s has %d words, and a transcript has at most %d", path, len(script), captions.MaxWords)
	}
	return script, nil
}

// parseScript gives each mark that stands alone, such as a dash, to the word before it, or if it opens something to the word after.
func parseScript(text string) (script Script) {
	for _, passage := range subtitle.ParseScript(textfile.WithLineFeeds(text)) {
		opening := ""
		for _, token := range splitAtDashes(speech.Tokenise(passage.Text)) {
			first, _ := utf8.DecodeRuneInString(token.Text)
			switch last := len(script) - 1; {
			case strings.ContainsFunc(token.Text, isSpoken):
				token.Text, opening = opening+token.Text, ""
				script = append(script, ScriptWord{Token: token, Passage: &passage})
			case unicode.In(first, unicode.Ps, unicode.Pi):
				opening = token.Text + " "
			case last >= 0 && script[last].Passage == &passage && len(script[last].Text) < maxWordBytes:
				script[last].Text = speech.Join([]speech.Token{script[last].Token, token})
			}
		}
	}
	return script
}

// dashed matches a word that has a dash or some dots after it, and no space before the next.
var dashed = regexp.MustCompile(`^(.*?\pL\pP?(?:—|--|…|\.\.\.))\pP?\pL`)

// splitAtDashes divides "you—ask", since a speaker may pause there.
func splitAtDashes(tokens []speech.Token) (split []speech.Token) {
	for _, token := range tokens {
		for found := dashed.FindStringSubmatch(token.Text); found != nil; found = dashed.FindStringSubmatch(token.Text) {
			split = append(split, speech.Token{Text: found[1], NoSpaceBefore: token.NoSpaceBefore})
			token = speech.Token{Text: token.Text[len(found[1]):], NoSpaceBefore: true}
		}
		split = append(split, token)
	}
	return split
}

// maxWordBytes ends a row of marks, such as dashes that rule a line.
const maxWordBytes = 60

func isSpoken(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.Sc) || strings.ContainsRune("&%+@", r)
}

func tokensOf[W interface{ Written() speech.Token }](words []W) []speech.Token {
	tokens := make([]speech.Token, len(words))
	for i, word := range words {
		tokens[i] = word.Written()
	}
	return tokens
}
