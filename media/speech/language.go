package speech

import (
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"caskfilm/internal/fault"
)

// Language is a BCP 47 tag, like en or pt-BR. It is empty where it is not known.
type Language string

// ParseLanguage takes a tag, or a language's English name.
func ParseLanguage(text string) (Language, error) {
	text = strings.TrimSpace(text)
	if text == "" || strings.EqualFold(text, "auto") {
		return "", nil
	}
	if tag, err := language.Parse(text); err == nil && tag != language.Und {
		return Language(tag.String()), nil
	}
	for _, base := range language.Supported.BaseLanguages() {
		if strings.EqualFold(display.English.Languages().Name(base), text) {
			return Language(base.String()), nil
		}
	}
	return "", fault.Invalid(`%.40q is not a language; give a code like "en", "ja" or "pt-BR"`, text)
}

// Base is the language without its region or script.
func (l Language) Base() string {
	base, _, _ := strings.Cut(string(l), "-")
	return base
}

// ISO3 is the three-letter code that containers use.
func (l Language) ISO3() string {
	base, _ := language.ParseBase(l.Base())
	return base.ISO3()
}
