// Package remote is how caskfilm talks to hosted services. It keeps a key on its own host and out of every message,
// never sends a request again by itself, and says of each failure whether the service can have acted on it.
package remote

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
)

// Service is one host, and the key that only it may see.
type Service struct {
	Name, URL string
	// KeyVariable names its key among the Keys, if it needs one.
	KeyVariable string
	Keys        home.Keys
	// The key goes in the Header, after the Prefix.
	Header, Prefix string
	// Timeout bounds a request with all of its answer.
	Timeout time.Duration

	sentKey string
}

// transport opens a connection for each request. On one that had gone stale, there would be no telling whether a request arrived.
var transport = func() *http.Transport {
	own := http.DefaultTransport.(*http.Transport).Clone()
	own.DisableKeepAlives = true
	return own
}()

// minKeyLength is the least characters of a real key, or of a part of one.
const minKeyLength = 8

// maxResponseSize has room for a video in base 64.
const maxResponseSize = 512 << 20

// key is the one that a request under way was sent with, since the person may set another before the answer comes.
func (s Service) key() string {
	if s.sentKey != "" {
		return s.sentKey
	}
	key, _ := s.Keys.Get(s.KeyVariable) // Ready reports that
	return key
}

// Ready fails if the service needs a key that is not set.
func (s Service) Ready() error {
	key, err := s.Keys.Get(s.KeyVariable)
	if err == nil && s.KeyVariable != "" && key == "" {
		return fault.New(fault.Denied, "%s needs a key, which only a person can set: `%s keys set %s`", s.Name, release.Program, s.KeyVariable)
	}
	return err
}

// Redact takes the key out of something that the service said.
func (s Service) Redact(text string) string {
	const minLength = 4 // characters; a local server may want a key but take any, such as x
	if key := s.key(); len(key) >= minLength {
		text = strings.NewReplacer(key, "[the key]", url.QueryEscape(key), "[the key]").Replace(text)
		for part := range strings.SplitSeq(key, ":") { // some keys are an id and a secret
			if len(part) >= minKeyLength {
				text = strings.ReplaceAll(text, part, "[the key]")
			}
		}
	}
	return text
}

// Excerpt puts something that the service said on one short line, without the key.
func (s Service) Excerpt(said string) string {
	const maxLength = 400 // characters
	line := []rune(strings.Join(strings.Fields(s.Redact(said)), " "))
	return string(line[:min(len(line), maxLength)])
}

// CheckURL refuses an address that is not plainly a service's.
func CheckURL(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return fault.Invalid("its url must be like https://api.example.com/v1, with no password or query in it")
	}
	return nil
}

// IsLoopback reports whether an address is on loopback.
func IsLoopback(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	return ip.IsLoopback() || strings.EqualFold(u.Hostname(), "localhost")
}

func (s Service) owns(u *url.URL) bool {
	own, err := url.Parse(s.URL)
	return err == nil && u.Scheme == own.Scheme && strings.EqualFold(u.Host, own.Host)
}

// At returns the address of a path at the service.
func (s Service) At(path string) string {
	return strings.TrimRight(s.URL, "/") + "/" + strings.TrimLeft(path, "/")
}

// Rehost turns an address that the service gave into one on its own host, where the key may go.
func (s Service) Rehost(address string) string {
	u, err := url.Parse(address)
	if err != nil || s.owns(u) {
		return address
	}
	return s.At(u.RequestURI())
}

// RoundTrip sends a request once, with the key, and reads all of the answer.
// Anything but success is an *Error, so a client follows no redirect.
func (s Service) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := s.Ready(); err != nil {
		return nil, &Error{Unsent: true, cause: err}
	}
	if !s.owns(request.URL) {
		return nil, s.failure(Error{Unsent: true}, "is not at %s, so nothing was sent there", request.URL.Host)
	}
	ctx, cancel := context.WithTimeout(request.Context(), s.Timeout)
	defer cancel()
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	request = request.Clone(httptrace.WithClientTrace(ctx, trace))
	s.sentKey = s.key()
	if strings.ContainsFunc(s.sentKey, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, &Error{Unsent: true, cause: fault.New(fault.Denied, "%s holds a line break or another character that no key has", s.KeyVariable)}
	}
	if s.sentKey != "" {
		request.Header.Set(s.Header, s.Prefix+s.sentKey)
	}
	response, err := transport.RoundTrip(request)
	if err != nil && !connected.Load() {
		return nil, s.failure(Error{Unsent: true}, "cannot be reached: %v", err)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, s.failure(Error{}, "gave no answer in %s", s.Timeout)
	}
	if err != nil {
		return nil, s.failure(Error{}, "gave no answer: %v", err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxResponseSize+1))
	switch {
	case response.StatusCode/100 != 2:
		return nil, s.refusal(response, answer)
	case err != nil:
		return nil, s.failure(Error{}, "broke off its answer: %v", err)
	case len(answer) > maxResponseSize:
		return nil, s.failure(Error{}, "sent over %d MB", maxResponseSize>>20)
	}
	response.Body = io.NopCloser(bytes.NewReader(answer))
	return response, nil
}

// Body is what a request carries.
type Body struct {
	Type string
	Data []byte
	// Header holds any more fields.
	Header http.Header
}

// JSON is the body for some plain data.
func JSON(value any) Body {
	data, err := json.Marshal(value)
	if err != nil {
		panic("remote: a body must be plain data: " + err.Error())
	}
	return Body{Type: "application/json", Data: data}
}

func (b Body) request(ctx context.Context, method, address string) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(b.Data))
	if err != nil {
		return nil, errors.New("an address cannot be used") // which may be a signed one
	}
	if b.Header != nil {
		request.Header = b.Header.Clone()
	}
	if b.Type != "" {
		request.Header.Set("Content-Type", b.Type)
	}
	return request, nil
}

// Do makes one request, and returns the answer.
func (s Service) Do(ctx context.Context, method, address string, body Body) ([]byte, error) {
	request, err := body.request(ctx, method, address)
	if err != nil {
		return nil, s.failure(Error{Unsent: true}, "cannot be asked: %v", err)
	}
	response, err := s.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(response.Body)
}

// DoJSON is Do for an answer in JSON.
func DoJSON[Answer any](ctx context.Context, s Service, method, address string, body Body) (answer Answer, err error) {
	data, err := s.Do(ctx, method, address, body)
	if err == nil && json.Unmarshal(data, &answer) != nil {
		err = s.failure(Error{}, "gave an answer that cannot be read: %s", cmp.Or(string(data), "nothing"))
	}
	return answer, err
}
