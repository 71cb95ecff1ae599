package align

import (
	"unicode"

	"github.com/abadojack/whatlanggo"

	"caskfilm/media/speech"
)

// commonLanguages are those that a text is taken to be in unasked. With more, short texts are put down to rare ones.
var commonLanguages = whatlanggo.Options{Whitelist: map[whatlanggo.Lang]bool{
	whatlanggo.Eng: true, whatlanggo.Spa: true, whatlanggo.Por: true, whatlanggo.Fra: true, whatlanggo.Deu: true, whatlanggo.Ita: true,
	whatlanggo.Nld: true, whatlanggo.Swe: true, whatlanggo.Dan: true, whatlanggo.Nob: true, whatlanggo.Fin: true, whatlanggo.Pol: true,
	whatlanggo.Ces: true, whatlanggo.Hun: true, whatlanggo.Ron: true, whatlanggo.Hrv: true, whatlanggo.Tur: true, whatlanggo.Ind: true,
	whatlanggo.Vie: true, whatlanggo.Rus: true, whatlanggo.Ukr: true, whatlanggo.Bul: true, whatlanggo.Arb: true, whatlanggo.Pes: true,
	whatlanggo.Urd: true, whatlanggo.Hin: true, whatlanggo.Heb: true,
}}

// likelyLanguages returns the language that is given, or else the one that some words are in. Where that is in doubt, English comes too.
func likelyLanguages(given speech.Language, tokens []speech.Token) []speech.Language {
	const enough = 2000 // words
	if given != "" {
		return []speech.Language{given}
	}
	guess := whatlanggo.DetectWithOptions(speech.Join(tokens[:min(len(tokens), enough)]), commonLanguages)
	language := speech.Language(guess.Lang.Iso6391())
	if guess.Lang == whatlanggo.Pes { // it has no short code there
		language = "fa"
	}
	switch {
	case language == "" || language == "en":
		return []speech.Language{"en"}
	case guess.IsReliable() || guess.Script != unicode.Latin:
		return []speech.Language{language}
	}
	return []speech.Language{"en", language}
}
