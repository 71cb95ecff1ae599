package recognise

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/money"
	"caskfilm/internal/remote"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// Hosted is a service with OpenAI's transcription endpoint.
type Hosted struct {
	Name string
	home.Recogniser
	Keys home.Keys
	// Meter, if set, is given each request to send, with the length of its sound.
	Meter func(ctx context.Context, sound mediatime.Ticks, send func(context.Context) error) error
}

// Info implements [Recogniser].
func (h Hosted) Info() Info {
	// Ten minutes are 19 MB, and OpenAI takes 25.
	return Info{Name: h.Name, Identity: h.URL + " " + h.Model, MaxPart: 10 * mediatime.Minute, MaxPause: 5 * mediatime.Second, Workers: 2}
}

// Rate returns its price for a minute. One that is not on this machine is never taken to be free.
func (h Hosted) Rate() (money.Amount, error) {
	switch err := remote.CheckURL(h.URL); {
	case err != nil:
		return 0, fmt.Errorf("the recogniser %s cannot be used: %w", h.Name, err)
	case h.PerMinute != nil && *h.PerMinute >= 0:
		return *h.PerMinute, nil
	case h.PerMinute == nil && remote.IsLoopback(h.URL):
		return 0, nil
	}
	return 0, fault.Invalid(`%s may cost money, and has no price; a person must give it "dollars_per_minute" in settings.json, which is 0 if it is free`, h.Name)
}

// Service is its host.
func (h Hosted) Service() remote.Service {
	return remote.Service{
		Name: h.Name, URL: h.URL, Timeout: 15 * time.Minute,
		KeyVariable: h.KeyVariable, Keys: h.Keys, Header: "Authorization", Prefix: "Bearer ",
	}
}

// Recognise uploads the file, through the Meter if there is one.
func (h Hosted) Recognise(ctx context.Context, path string, language speech.Language) (Result, error) {
	sound, err := os.ReadFile(path)
	if err != nil {
		return Result{}, err
	}
	form := remote.NewForm()
	for _, field := range [][2]string{
		{"model", h.Model}, {"language", toWhisper(language)}, {"response_format", "verbose_json"},
		{"timestamp_granularities[]", "word"}, {"timestamp_granularities[]", "segment"},
	} {
		form.Field(field[0], field[1])
	}
	form.File("file", "sound.wav", remote.Body{Type: "audio/wav", Data: sound})
	var answer []byte
	service, body := h.Service(), form.Body()
	send := func(ctx context.Context) (err error) {
		answer, err = service.Do(ctx, http.MethodPost, service.At("audio/transcriptions"), body)
		return err
	}
	err = remote.Retry(ctx, 2*time.Second, func() error {
		if h.Meter == nil {
			return send(ctx)
		}
		return h.Meter(ctx, lengthOfWAV(sound), send)
	})
	if err != nil {
		return Result{}, err
	}
	result, _, err := ReadWhisper(answer)
	if err != nil {
		return result, fmt.Errorf("the answer of %s cannot be used: %w", h.Name, err)
	}
	return result, nil
}
