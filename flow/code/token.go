package code

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
)

// Limits on a listing.
const (
	MaxLines    = 400
	maxExpanded = 19_000
	// maxLexTime is far more than any real code takes. What is left after it is not coloured.
	maxLexTime = 3 * time.Second
)

// Tidy checks code, and drops the blank lines round it and the spaces at the ends of its lines.
func Tidy(text string) (string, error) {
	if err := limit.CheckText("it, with its tabs as spaces,", Expand(text, maxTabSize), maxExpanded); err != nil {
		return "", err
	}
	lines := strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	text = strings.Trim(strings.Join(lines, "\n"), "\n")
	if count := strings.Count(text, "\n") + 1; count > MaxLines {
		return "", fault.New(fault.OutOfRange, "it has %d lines; the limit is %d", count, MaxLines)
	}
	return text, nil
}

const maxTabSize = 8

// Expand turns each tab into the spaces that reach the next stop.
func Expand(text string, tabSize int) string {
	var expanded strings.Builder
	column := 0
	for _, r := range text {
		switch r {
		case '\t':
			spaces := tabSize - column%tabSize
			expanded.WriteString(strings.Repeat(" ", spaces))
			column += spaces
			continue
		case '\n':
			column = -1
		}
		expanded.WriteRune(r)
		column++
	}
	return expanded.String()
}

// Token is a word or one mark. It is what moves as a whole in an edit.
type Token struct {
	Text string
	// Before is the white space that leads to it.
	Before string
	Role   Role
	// Line counts from 0.
	Line int
}

// Tokenize divides code that has been tidied and has no tabs.
func Tokenize(text string, language Language) (tokens []Token) {
	roles := rolesOf(text, language)
	line, spaceFrom := 0, 0
	for at := 0; at < len(text); {
		first, size := utf8.DecodeRuneInString(text[at:])
		end := at + size
		if unicode.IsSpace(first) {
			if at = end; first == '\n' {
				line++
			}
			continue
		}
		for end < len(text) {
			next, size := utf8.DecodeRuneInString(text[end:])
			if !unicode.IsMark(next) && (!inWord(first) || !inWord(next) || roles[end] != roles[at]) {
				break
			}
			end += size
		}
		tokens = append(tokens, Token{Text: text[at:end], Before: text[spaceFrom:at], Role: roles[at], Line: line})
		at, spaceFrom = end, end
	}
	return tokens
}

// inWord holds for all that is not ASCII, so that no emoji or joined script is divided.
func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && !unicode.IsSpace(r)
}

// rolesOf gives each byte its role. A lexer that fails or goes round in circles leaves the rest plain.
func rolesOf(text string, language Language) []Role {
	roles := make([]Role, len(text))
	if language == "" {
		return roles
	}
	_ = fault.Catch(func() error {
		next, err := registry().Get(string(language)).Tokenise(nil, text+"\n")
		if err != nil {
			return err
		}
		at, deadline := 0, time.Now().Add(maxLexTime)
		for token := next(); token != chroma.EOF && time.Now().Before(deadline); token = next() {
			for end := min(at+len(token.Value), len(text)); at < end; at++ {
				roles[at] = roleOf(token.Type)
			}
		}
		return nil
	})
	markCalls(text, roles)
	return roles
}

// markCalls colours a name before a bracket as a function, as editors do. Few of chroma's lexers tell those from other names.
func markCalls(text string, roles []Role) {
	for at := range len(text) {
		if text[at] != '(' || roles[at] != Punctuation {
			continue
		}
		for i := at - 1; i >= 0 && roles[i] == Plain && inWord(rune(text[i])); i-- {
			roles[i] = Function
		}
	}
}

// metered makes a lexer panic if it takes many steps and gets no further, as some do on code that is not in their language.
func metered(rules chroma.Rules) chroma.Rules {
	type stall struct{ at, steps int }
	const maxStall = 1000
	for _, state := range rules {
		for i, rule := range state {
			state[i].Type = chroma.EmitterFunc(func(groups []string, lexer *chroma.LexerState) chroma.Iterator {
				last, _ := lexer.Get(stall{}).(stall)
				if last.at != lexer.Pos {
					last = stall{at: lexer.Pos}
				}
				if last.steps++; last.steps > maxStall {
					panic("code: the lexer is stuck")
				}
				lexer.Set(stall{}, last)
				if rule.Type == nil {
					return chroma.Literator()
				}
				return rule.Type.Emit(groups, lexer)
			})
		}
	}
	return rules
}
