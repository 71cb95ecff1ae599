package captions

import (
	"strings"
	"testing"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

func TestOnlyHesitationsAreMarked(t *testing.T) {
	// Those to be marked have a star.
	for language, texts := range map[speech.Language][]string{
		"en": {
			"We went, *um, to the ER with a 5 mm cut.", "*Um, a five mm bolt, *er, and a 20 Ah battery", "we *um went to the er *uh twice",
			"*Er... HM Treasury told Dr Um about Umm Kulthum.", "uh huh and uh oh, *mm, give 'er five *um apples",
			"*UM, WE WENT TO THE ER, *UH, TWICE",
			"Hmm? *Hmm.", "Er kommt um acht Uhr.",
		},
		"": {
			"Er kommt, *äh, um acht.", "Um, dois, três.", "Det er *øh godt.", "Wat is er?", "Hann talar um það.",
			"So, *um, I think that *er works.",
			"Er singt um Mitternacht The Wall, und es ist laut.", "*Um, so we start.", "Is er koffie?",
		},
		"de": {"Er, *ähm, um"},
		"pt": {"Ah, um café"},
		"ca": {"un camp erm"},
		"zh": {"*呃，他有呃逆"},
		"ru": {"Я, *э-э, думаю"},
	} {
		for _, text := range texts {
			set := NewSet(id.Counters{})
			words := speech.Spread(speech.Tokenise(strings.ReplaceAll(text, "*", "")), mediatime.Span(0, mediatime.Minute))
			if err := set.Attach(Transcript{Asset: "asset_1", Language: language}, []Line{{Words: words}}); err != nil {
				t.Fatal(err)
			}
			reader := set.Read(nil)
			var said []TimelineWord
			for _, ref := range reader.Words("asset_1") {
				said = append(said, TimelineWord{WordRef: ref})
			}
			for i, marked := range reader.MarkFillers(said) {
				if marked {
					words[i].Text = "*" + words[i].Text
				}
			}
			if got := speech.Join(words); got != text {
				t.Errorf("in %q, got %s\nwant %s", language, got, text)
			}
		}
	}
}
