package recognise

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/mediatime"
)

// Hosted is a service with OpenAI's transcription endpoint.
type Hosted struct {
	Name string
	home.Recogniser
}

func (h Hosted) About() About {
	// Ten minutes are 19 MB, and OpenAI takes 25.
	return About{Name: h.Name, Identity: h.URL + " " + h.Model, Longest: 10 * mediatime.Minute, Pause: 5 * mediatime.Second, AtOnce: 2}
}

// client follows no redirect, so that neither the sound nor the key can go to another host.
var client = &http.Client{Timeout: 15 * time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func (h Hosted) Hear(ctx context.Context, path string, language captions.Language) (Heard, error) {
	key := os.Getenv(h.KeyVariable)
	if h.KeyVariable != "" && key == "" {
		return Heard{}, fault.New(fault.Denied, "%s needs a key in %s, which is not set where the engine runs", h.Name, h.KeyVariable)
	}
	sound, err := os.ReadFile(path)
	if err != nil {
		return Heard{}, err
	}
	var body bytes.Buffer // which cannot fail to be written to
	form := multipart.NewWriter(&body)
	for _, field := range [][2]string{
		{"model", h.Model}, {"language", language.Base()}, {"response_format", "verbose_json"}, {"timestamp_granularities[]", "word"}, {"timestamp_granularities[]", "segment"},
	} {
		if field[1] != "" {
			form.WriteField(field[0], field[1])
		}
	}
	file, _ := form.CreateFormFile("file", "sound.wav")
	file.Write(sound)
	form.Close()
	answer, err := h.post(ctx, key, form.FormDataContentType(), body.Bytes())
	if err != nil {
		return Heard{}, err
	}
	heard, _, err := ReadWhisper(answer)
	if err != nil {
		return heard, fmt.Errorf("the answer of %s cannot be used: %w", h.Name, err)
	}
	return heard, nil
}

// post asks again only when the service says that it is busy. After any other failure it may have done the work, and charged for it.
func (h Hosted) post(ctx context.Context, key, contentType string, body []byte) ([]byte, error) {
	const tries, largestAnswer, longestWait = 4, 32 << 20, 60
	for try := 1; ; try++ {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(h.URL, "/")+"/audio/transcriptions", bytes.NewReader(body))
		if err != nil {
			return nil, fault.New(fault.InvalidArgument, "the url of %s in the settings cannot be used: %v", h.Name, err)
		}
		if request.Header.Set("Content-Type", contentType); key != "" {
			request.Header.Set("Authorization", "Bearer "+key)
		}
		response, err := client.Do(request)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fault.New(fault.ServiceFailed, "%s cannot be reached: %v", h.Name, err))
		}
		answer, err := io.ReadAll(io.LimitReader(response.Body, largestAnswer))
		response.Body.Close()
		if busy := response.StatusCode == http.StatusTooManyRequests || response.StatusCode == http.StatusServiceUnavailable; response.StatusCode == http.StatusOK {
			return answer, err
		} else if !busy || try == tries {
			said := strings.Join(strings.Fields(string(answer)), " ")
			if key != "" {
				said = strings.ReplaceAll(said, key, "[the key]")
			}
			return nil, fault.New(fault.ServiceFailed, "%s answered %s: %.300s", h.Name, response.Status, said)
		}
		wait, err := strconv.Atoi(response.Header.Get("Retry-After"))
		if err != nil {
			wait = 1 << try
		}
		select {
		case <-time.After(time.Duration(min(wait, longestWait)) * time.Second):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
