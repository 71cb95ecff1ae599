package recognise

import (
	"cmp"
	"strings"

	"caskfilm/media/speech"
)

// whisperCodes are Whisper's, where they are not today's tags.
var whisperCodes = map[string]string{"fil": "tl", "jv": "jw", "nb": "no", "cmn": "zh"}

// whisperNames are those that its services answer with, where they are not Unicode's.
var whisperNames = map[string]string{"tagalog": "fil", "myanmar": "my", "nynorsk": "nn", "norwegian": "no", "bengali": "bn", "maori": "mi"}

func toWhisper(language speech.Language) string {
	return cmp.Or(whisperCodes[language.Base()], language.Base())
}

// fromWhisper leaves open a language that is not known.
func fromWhisper(name string) speech.Language {
	language, _ := speech.ParseLanguage(cmp.Or(whisperNames[strings.ToLower(name)], name))
	return language
}
