package testenv

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/internal/home"
)

// The key that Services take, and where an engine finds it.
const (
	KeyVariable = "CASKFILM_TEST_KEY"
	Key         = "8f2c41d7-key-id:5be09a63-key-secret"
)

// Services stands in for every hosted provider, as their docs and SDKs describe them.
// Files are on a second host, which must never see the key.
type Services struct {
	URL, FilesURL string
	t             *testing.T

	mu       sync.Mutex
	requests []Request
	failures []*plannedFailure
	works    []*work
	uploaded [][]byte
	// phase is how far fal's and Veo's work is let come.
	phase Phase
}

// Phase is a state of work at a service.
type Phase string

const (
	InQueue    Phase = "IN_QUEUE"
	InProgress Phase = "IN_PROGRESS"
	Completed  Phase = "COMPLETED"
)

// Request is one that a service received.
type Request struct {
	// Line is like "POST /v1/audio/speech".
	Line   string
	Header http.Header
	Body   []byte
}

// Failure answers in the place of a service, whose usual answer it may use.
type Failure func(w http.ResponseWriter, r *http.Request, usual http.Handler)

type plannedFailure struct {
	part  string
	times int
	Failure
}

var setKeys = sync.OnceFunc(func() {
	os.Setenv(KeyVariable, Key)
	os.Setenv("GOOGLE_CLOUD_PROJECT", "films")
})

// NewServices starts them.
func NewServices(t *testing.T) *Services {
	setKeys()
	s := &Services{t: t, phase: Completed}
	s.URL, s.FilesURL = s.serve(s.apis(), true), s.serve(s.files(), false)
	return s
}

func (s *Services) serve(usual http.Handler, keyed bool) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		_, secret, _ := strings.Cut(Key, ":")
		if strings.Contains(fmt.Sprint(r.URL, string(body)), secret) || !keyed && strings.Contains(fmt.Sprint(r.Header), secret) {
			s.t.Errorf("the key was sent where it must not be, in %s %s", r.Method, r.URL.Path)
		}
		if instead := s.note(Request{r.Method + " " + r.URL.RequestURI(), r.Header, body}); instead != nil {
			instead(w, r, usual)
		} else {
			usual.ServeHTTP(w, r)
		}
	}))
	s.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func (s *Services) note(request Request) Failure {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	for _, planned := range s.failures {
		if planned.times > 0 && strings.Contains(request.Line, planned.part) {
			planned.times--
			return planned.Failure
		}
	}
	return nil
}

// Install points all of a user's hosted providers here, and adds some models to the user's file.
func (s *Services) Install(user home.Home, models ...Args) {
	at := func(path string) Args { return Args{"url": s.URL + path, "key_variable": KeyVariable} }
	providers := Args{"fal": at(""), "gemini": at(""), "vertex": at(""), "elevenlabs": at(""), "openai": at("/v1")}
	providers["fal"].(Args)["upload_url"] = s.URL
	testkit.Write(s.t, user.Path("models.json"), string(testkit.Must(json.Marshal(Args{"providers": providers, "models": models}))(s.t)))
}

// Inject has a failure answer the next so many requests that have some text in their line.
func (s *Services) Inject(part string, times int, instead Failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = append(s.failures, &plannedFailure{part: part, times: times, Failure: instead})
}

// Let lets queued work come so far. At first it completes.
func (s *Services) Let(phase Phase) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase = phase
}

// Requests lists the requests that had some text in their line.
func (s *Services) Requests(part string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(request Request) bool { return !strings.Contains(request.Line, part) })
}

// Taken counts the work that was taken on and not withdrawn, which is what a service could charge for.
func (s *Services) Taken() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(s.works), func(w *work) bool { return w.withdrawn }))
}

// Uploaded returns the file behind a link that was given out for an upload.
func (s *Services) Uploaded(link string) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	var number int
	if _, err := fmt.Sscanf(strings.TrimPrefix(link, s.FilesURL), "/inputs/%d", &number); err != nil {
		s.t.Fatalf("%q is not the link to an upload", link)
	}
	return s.uploaded[number]
}

// Answer is a failure with a status and a body. Header holds names and values.
func Answer(status int, body string, header ...string) Failure {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		io.WriteString(w, body)
	}
}

// Silence does the work, and never answers.
func Silence(_ http.ResponseWriter, r *http.Request, usual http.Handler) {
	usual.ServeHTTP(httptest.NewRecorder(), r)
	<-r.Context().Done()
}

// CutOff hangs up in the middle of the usual answer.
func CutOff(w http.ResponseWriter, r *http.Request, usual http.Handler) {
	whole := httptest.NewRecorder()
	usual.ServeHTTP(whole, r)
	w.Header().Set("Content-Length", fmt.Sprint(whole.Body.Len()))
	w.Write(whole.Body.Bytes()[:whole.Body.Len()*3/4])
}
