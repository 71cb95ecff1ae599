package testenv

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
)

// work is something that a service has taken on.
type work struct {
	// makes is png, mp4 or mp3.
	makes     string
	withdrawn bool
}

// Result returns the file that Services give for an ending. The video is marked footage, and the sound has a pause from 0.9 to 1.3 s.
func Result(t testkit.Failer, ending string) string {
	switch ending {
	case "png":
		return Made(t, "made.png", "-f lavfi -i testsrc=s=96x54 -frames:v 1")
	case "mp4":
		return Marked(t, testmedia.Footage{Source: 7, Frames: 30, Width: 192, Height: 108})
	}
	return Made(t, "made."+ending, `-f lavfi -i aevalsrc=sin(1400*t)*(between(t\,0.2\,0.9)+between(t\,1.3\,2.2))/2:d=2.5:s=22050`)
}

func (s *Services) result(ending string) []byte {
	return testkit.Must(os.ReadFile(Result(s.t, ending)))(s.t)
}

func (s *Services) take(makes string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.works = append(s.works, &work{makes: makes})
	return len(s.works) - 1
}

func (s *Services) work(number string) (*work, Phase) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i, _ := strconv.Atoi(number)
	if s.works[i].withdrawn {
		return s.works[i], ""
	}
	return s.works[i], s.phase
}

func reply(w http.ResponseWriter, status int, answer any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(answer)
}

func (s *Services) apis() http.Handler {
	mux := http.NewServeMux()
	keyed := func(header, prefix string) func(string, http.HandlerFunc) {
		return func(pattern string, answer http.HandlerFunc) {
			mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get(header) != prefix+Key {
					reply(w, http.StatusUnauthorized, Args{"detail": "wrong key: " + r.Header.Get(header)})
				} else {
					answer(w, r)
				}
			})
		}
	}
	s.fal(keyed("Authorization", "Key "))
	s.google(keyed("X-Goog-Api-Key", ""))
	s.elevenLabs(keyed("Xi-Api-Key", ""))
	s.openAI(keyed("Authorization", "Bearer "))
	return mux
}

func (s *Services) files() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /files/{ending}", func(w http.ResponseWriter, r *http.Request) { w.Write(s.result(r.PathValue("ending"))) })
	mux.HandleFunc("PUT /inputs/{number}", func(_ http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		number, _ := strconv.Atoi(r.PathValue("number"))
		s.uploaded[number], _ = io.ReadAll(r.Body)
	})
	return mux
}

func (s *Services) fal(route func(string, http.HandlerFunc)) {
	route("POST /storage/upload/initiate", func(w http.ResponseWriter, _ *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		link := fmt.Sprint(s.FilesURL, "/inputs/", len(s.uploaded))
		s.uploaded = append(s.uploaded, nil)
		reply(w, http.StatusOK, Args{"upload_url": link + "?signature=1", "file_url": link})
	})
	submit := func(w http.ResponseWriter, r *http.Request) {
		makes := "mp4"
		if strings.Contains(r.URL.Path, "banana") {
			makes = "png"
		} else if strings.Contains(r.URL.Path, "music") {
			makes = "mp3"
		}
		number := s.take(makes)
		at := fmt.Sprint(s.URL, "/app/requests/", number)
		reply(w, http.StatusOK, Args{
			"status": InQueue, "request_id": fmt.Sprint("request-", number),
			"response_url": at + "?result", "status_url": at + "/status", "cancel_url": at + "/cancel",
		})
	}
	route("POST /fal-ai/", submit)
	route("POST /elevenlabs/", submit)
	route("GET /app/requests/{number}/status", func(w http.ResponseWriter, r *http.Request) {
		switch _, phase := s.work(r.PathValue("number")); phase {
		case "":
			reply(w, http.StatusNotFound, Args{"status": "NOT_FOUND"})
		case Completed:
			reply(w, http.StatusOK, Args{"status": phase})
		default:
			reply(w, http.StatusAccepted, Args{"status": phase, "queue_position": 2})
		}
	})
	route("GET /app/requests/{number}", func(w http.ResponseWriter, r *http.Request) {
		made, _ := s.work(r.PathValue("number"))
		file := Args{"url": s.FilesURL + "/files/" + made.makes, "file_size": len(s.result(made.makes))}
		answers := map[string]Args{"png": {"images": []Args{file}}, "mp4": {"video": file}, "mp3": {"audio": file}}
		reply(w, http.StatusOK, answers[made.makes])
	})
	route("PUT /app/requests/{number}/cancel", func(w http.ResponseWriter, r *http.Request) {
		made, phase := s.work(r.PathValue("number"))
		if phase == Completed {
			reply(w, http.StatusBadRequest, Args{"status": "ALREADY_COMPLETED"})
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		made.withdrawn = phase != InProgress
		reply(w, http.StatusAccepted, Args{"status": "CANCELLATION_REQUESTED"})
	})
}

func (s *Services) google(route func(string, http.HandlerFunc)) {
	route("POST /v1beta/models/{call}", func(w http.ResponseWriter, _ *http.Request) {
		s.take("png")
		parts := []Args{
			{"inlineData": Args{"mimeType": "image/png", "data": s.result("png")}},
			{"thought": true, "inlineData": Args{"mimeType": "image/png", "data": []byte("a draft")}},
		}
		reply(w, http.StatusOK, Args{"candidates": []Args{{"finishReason": "STOP", "content": Args{"role": "model", "parts": parts}}}})
	})
	route("POST /v1/projects/films/locations/{region}/publishers/google/models/{call}", func(w http.ResponseWriter, r *http.Request) {
		if model, submits := strings.CutSuffix(strings.TrimPrefix(r.URL.Path, "/v1/"), ":predictLongRunning"); submits {
			reply(w, http.StatusOK, Args{"name": fmt.Sprint(model, "/operations/", s.take("mp4"))})
			return
		}
		var asked struct{ OperationName string }
		json.NewDecoder(r.Body).Decode(&asked)
		_, number, _ := strings.Cut(asked.OperationName, "/operations/")
		operation := Args{"name": asked.OperationName}
		if _, phase := s.work(number); phase == Completed {
			operation["done"] = true
			operation["response"] = Args{"videos": []Args{{"bytesBase64Encoded": s.result("mp4"), "mimeType": "video/mp4"}}}
		}
		reply(w, http.StatusOK, operation)
	})
}

func (s *Services) elevenLabs(route func(string, http.HandlerFunc)) {
	route("POST /v1/text-to-speech/{voice}/with-timestamps", func(w http.ResponseWriter, r *http.Request) {
		const each = 0.05 // seconds a character
		if voice := r.PathValue("voice"); voice != "ada1" && voice != "ben2" {
			reply(w, http.StatusNotFound, Args{"detail": Args{"status": "voice_not_found"}})
			return
		}
		var asked struct{ Text string }
		json.NewDecoder(r.Body).Decode(&asked)
		characters, times := strings.Split(asked.Text, ""), []float64{0}
		for i := range characters {
			times = append(times, each*float64(i+1))
		}
		s.take("mp3")
		reply(w, http.StatusOK, Args{"audio_base64": s.result("mp3"), "alignment": Args{
			"characters": characters, "character_start_times_seconds": times[:len(characters)], "character_end_times_seconds": times[1:],
		}})
	})
	route("POST /v1/sound-generation", func(w http.ResponseWriter, _ *http.Request) {
		s.take("mp3")
		w.Write(s.result("mp3"))
	})
	route("GET /v2/voices", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("next_page_token") == "" {
			voices := []Args{{"voice_id": "ada1", "name": "Ada", "labels": Args{"accent": "irish"}}}
			reply(w, http.StatusOK, Args{"voices": voices, "has_more": true, "next_page_token": "2"})
		} else {
			reply(w, http.StatusOK, Args{"voices": []Args{{"voice_id": "ben2", "name": "Ben"}}, "has_more": false})
		}
	})
}

func (s *Services) openAI(route func(string, http.HandlerFunc)) {
	route("POST /v1/audio/speech", func(w http.ResponseWriter, _ *http.Request) {
		s.take("wav")
		w.Write(s.result("wav"))
	})
	route("POST /v1/images/{how}", func(w http.ResponseWriter, _ *http.Request) {
		s.take("png")
		reply(w, http.StatusOK, Args{"data": []Args{{"b64_json": s.result("png")}}})
	})
	route("POST /v1/audio/transcriptions", func(w http.ResponseWriter, _ *http.Request) {
		s.take("json")
		words := []Args{{"word": "Hello.", "start": 0.3, "end": 0.8}}
		reply(w, http.StatusOK, Args{"language": "english", "text": "Hello.", "words": words})
	})
}
