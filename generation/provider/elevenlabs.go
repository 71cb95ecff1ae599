package provider

import (
	"cmp"
	"context"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"caskfilm/generation"
	"caskfilm/internal/remote"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

var elevenLabsAPI = api{
	generation.Protocol{Kinds: []generation.Kind{generation.Speech, generation.Sound}},
	func(h hosted) Provider { return elevenLabs{h.withAuthHeader("Xi-Api-Key", "")} },
}

// elevenLabs makes speech, for which a model's params are the voice's settings, and sound effects.
type elevenLabs struct{ hosted }

// elevenLabsFormat is the best that every plan has.
const elevenLabsFormat = "?output_format=mp3_44100_128"

func (e elevenLabs) Prepare(_ context.Context, task generation.Task, _ []remote.Body) (Submit, error) {
	r := task.Request
	fields := generation.Fields{"model_id": task.Endpoint(), "text": r.Prompt}.With(task.Fields(nil))
	if r.Kind == generation.Sound {
		if r.Length > 0 {
			fields["duration_seconds"] = r.Length
		}
		return func(ctx context.Context) (Outcome, error) {
			file, err := e.Do(ctx, http.MethodPost, e.At("v1/sound-generation"+elevenLabsFormat), remote.JSON(task.Settings().With(fields)))
			return Outcome{File: file}, err
		}, nil
	}
	if r.Seed != nil {
		fields["seed"] = *r.Seed
	}
	if len(r.Params) > 0 {
		fields["voice_settings"] = task.Settings()
	}
	return func(ctx context.Context) (Outcome, error) {
		address := e.At("v1/text-to-speech/" + url.PathEscape(r.Voice) + "/with-timestamps" + elevenLabsFormat)
		answer, err := remote.DoJSON[struct {
			File      []byte    `json:"audio_base64"`
			Alignment alignment `json:"alignment"`
		}](ctx, e.Service, http.MethodPost, address, remote.JSON(fields))
		return Outcome{File: answer.File, Words: answer.Alignment.words(task)}, err
	}, nil
}

// alignment has the times of each character of the text as it was sent.
type alignment struct {
	Characters []string  `json:"characters"`
	Starts     []float64 `json:"character_start_times_seconds"`
	Ends       []float64 `json:"character_end_times_seconds"`
}

// words returns none unless every word of the text is found.
func (a alignment) words(task generation.Task) (words []speech.Word) {
	if len(a.Starts) != len(a.Characters) || len(a.Ends) != len(a.Characters) {
		return nil
	}
	var characterAt []int
	for i, character := range a.Characters {
		characterAt = append(characterAt, slices.Repeat([]int{i}, len(character))...)
	}
	at := func(times []float64, offset int) mediatime.Ticks {
		return mediatime.Ticks(math.Round(1000*times[characterAt[offset]])) * mediatime.Millisecond
	}
	text, next := task.Model.Spoken(strings.Join(a.Characters, "")), 0
	for _, token := range speech.Tokenise(task.Model.Spoken(task.Request.Prompt)) {
		// Punctuation is given the pause after it, which is no part of the word.
		said := strings.TrimFunc(token.Text, unspeakable)
		if said == "" {
			said = strings.Fields(token.Text + " ?")[0]
		}
		found := strings.Index(text[next:], said)
		if found < 0 {
			return nil
		}
		start := next + found
		next = start + len(said)
		words = append(words, speech.Word{Token: token, Range: mediatime.Between(at(a.Starts, start), at(a.Ends, next-1))})
	}
	return words
}

// elevenLabsVoice is one that an account lists.
type elevenLabsVoice struct {
	ID       string `json:"voice_id"`
	Name     string
	Category string
	Labels   map[string]string
	Created  int64 `json:"created_at_unix"`
	Sharing  struct{ Status string }
}

// rank puts first the voices that an account can be sure of, and among those the ones that are no real person's.
func (v elevenLabsVoice) rank() int {
	switch {
	case strings.HasPrefix(v.Sharing.Status, "copied"): // from the Voice Library, which the API refuses to a free account
		return 3
	case v.Category == "premade": // the Default voices, which are being withdrawn
		return 2
	case v.Category != "generated":
		return 1
	}
	return 0
}

// Voices puts the oldest first within a rank, so that adding one does not change a film's narrator.
func (e elevenLabs) Voices(ctx context.Context, _ generation.Model) (voices []Voice, err error) {
	const maxPages = 20
	var all []elevenLabsVoice
	query := url.Values{"page_size": {"100"}}
	for range maxPages {
		page, err := remote.DoJSON[struct {
			Voices []elevenLabsVoice
			More   bool   `json:"has_more"`
			Next   string `json:"next_page_token"`
		}](ctx, e.Service, http.MethodGet, e.At("v2/voices?"+query.Encode()), remote.Body{})
		if err != nil {
			return nil, err
		}
		all = append(all, page.Voices...)
		query.Set("next_page_token", page.Next)
		if !page.More {
			break
		}
	}
	slices.SortFunc(all, func(a, b elevenLabsVoice) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Created, b.Created), cmp.Compare(a.ID, b.ID))
	})
	for _, voice := range all {
		about := []string{voice.Name}
		for _, label := range slices.Sorted(maps.Keys(voice.Labels)) {
			about = append(about, voice.Labels[label])
		}
		voices = append(voices, Voice{ID: e.Excerpt(voice.ID), About: e.Excerpt(strings.Join(about, ", "))})
	}
	return voices, nil
}
