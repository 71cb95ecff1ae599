package generation

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// Request is exactly what a model is asked for, with nothing left to a default.
type Request struct {
	Kind Kind `json:"kind"`
	// Prompt is, for speech, the text.
	Prompt   string            `json:"prompt"`
	Length   mediatime.Seconds `json:"duration,omitempty"`
	Aspect   Aspect            `json:"aspect,omitempty"`
	Seed     *int64            `json:"seed,omitempty"`
	Voice    string            `json:"voice,omitempty"`
	Language speech.Language   `json:"language,omitempty"`
	Params   Params            `json:"params,omitempty"`
	Inputs   []Input           `json:"inputs,omitempty"`
}

// Input is a picture or a video that goes with a request.
type Input struct {
	Role Role `json:"role"`
	// Content stands for all that decides its pixels.
	Content cache.Key `json:"content"`
}

// Intent is a request as a caller puts it, before a model's rules and defaults.
type Intent struct {
	Request
	// Duration is a length that was asked for. Without one, the result should fill the Slot, if there is one.
	Duration *mediatime.Seconds
	Slot     mediatime.Ticks
	// FrameRatio is the width over the height to come near, if no aspect is given.
	FrameRatio float64
	// Music means that, unless a model is named, it must be one that makes music.
	Music bool
}

// MaxSeed is the largest that every provider takes.
const MaxSeed = 1<<31 - 1

// Fit returns the request for an intent, or says why the model cannot meet it. Nothing that was asked for is ever left out.
func (m Model) Fit(intent Intent) (Request, error) {
	r := intent.Request
	r.Prompt = norm.NFC.String(strings.TrimSpace(r.Prompt))
	var errLength, errAspect, errParams error
	r.Length, errLength = m.Lengths.choose(intent.Duration, intent.Slot)
	r.Aspect, errAspect = chooseAspect(m.Aspects, r.Aspect, intent.FrameRatio)
	r.Params, errParams = m.ReadParams(r.Params)
	if errParams == nil {
		r.Params = m.withDefaults(r.Params)
	}
	if err := cmp.Or(m.checkRequest(r), errLength, errAspect, errParams, m.checkSpeech(r)); err != nil {
		return r, fmt.Errorf("%s %w", m.ID, err)
	}
	return r, nil
}

func (m Model) checkRequest(r Request) error {
	references := 0
	for _, input := range r.Inputs {
		if input.Role == Reference {
			references++
		}
	}
	switch _, suited := m.endpointFor(r); {
	case r.Kind != m.Kind:
		return fault.Invalid("makes %s, not %s", m.Kind, r.Kind)
	case !suited:
		given := describePictures(Pictures{Needs: r.roles()})
		return fault.Invalid("does not work from %s; it works from %s", given, strings.Join(m.DescribeInputs(), "; or "))
	case references > m.MaxReferences:
		return fault.New(fault.OutOfRange, "takes at most %d references, not %d", m.MaxReferences, references)
	case m.MaxCharacters > 0 && utf8.RuneCountInString(r.Prompt) > m.MaxCharacters:
		return fault.New(fault.OutOfRange, "takes at most %d characters, not %d", m.MaxCharacters, utf8.RuneCountInString(r.Prompt))
	case r.Seed != nil && !m.Seeded:
		return fault.Invalid("takes no seed")
	}
	return nil
}

func (m Model) checkSpeech(r Request) error {
	foreign := func(letter rune) bool {
		return unicode.IsLetter(letter) && !unicode.In(letter, unicode.Latin, unicode.Common)
	}
	switch {
	case m.Kind != Speech:
		return nil
	case !strings.ContainsFunc(m.Spoken(r.Prompt), func(c rune) bool { return unicode.IsLetter(c) || unicode.IsNumber(c) }):
		return fault.Invalid("finds no word to say in the text")
	case m.Scratch && r.Language == "" && strings.ContainsFunc(r.Prompt, foreign):
		return fault.Invalid(`needs the language of a text in that script, like "ru"`)
	case m.Languages != nil && r.Language != "" && !slices.Contains(m.Languages, speech.Language(r.Language.Base())):
		return fault.Invalid("speaks only %s", joinList(m.Languages))
	}
	return nil
}

// Spoken blanks out the directions in a text, and keeps all else where it is.
func (m Model) Spoken(text string) string {
	unspoken, err := regexp.Compile(m.Unspoken)
	if err != nil { // the catalog refuses such a model
		return text
	}
	return unspoken.ReplaceAllStringFunc(text, func(direction string) string { return strings.Repeat(" ", len(direction)) })
}

func (r Request) roles() (roles []Role) {
	for _, input := range r.Inputs {
		if !slices.Contains(roles, input.Role) {
			roles = append(roles, input.Role)
		}
	}
	return roles
}

func (m Model) endpointFor(r Request) (Endpoint, bool) {
	i := slices.IndexFunc(m.Endpoints, func(e Endpoint) bool { return e.accepts(r.roles()) })
	if i < 0 {
		return Endpoint{}, false
	}
	return m.Endpoints[i], true
}

// DescribeInputs says in words what the model can work from.
func (m Model) DescribeInputs() (ways []string) {
	for _, endpoint := range m.Endpoints {
		ways = append(ways, describePictures(endpoint.Pictures))
	}
	return ways
}

func describePictures(p Pictures) string {
	text := "text"
	for _, role := range p.Needs {
		text += " + " + string(role)
	}
	if p.Takes != nil {
		text += ", optionally with " + joinList(p.Takes)
	}
	return text
}

func joinList[T any](things []T) string {
	return fault.List(things, 30, func(thing T) string { return fmt.Sprint(thing) })
}
