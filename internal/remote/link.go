package remote

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"
)

// maxFileSize is far past any generated shot.
const maxFileSize = 2 << 30

// Download fetches a link that the service gave. If the service said how large the file is, it must be that.
func (s Service) Download(ctx context.Context, link string, size int64, to io.Writer) error {
	return s.transfer(ctx, http.MethodGet, link, Body{}, func(from io.Reader) error {
		got, err := io.Copy(to, io.LimitReader(from, maxFileSize+1))
		switch {
		case err != nil:
			return s.failure(Error{}, "broke off a download after %d bytes: %v", got, err)
		case got > maxFileSize:
			return s.failure(Error{Status: http.StatusRequestEntityTooLarge}, "sent a file of over %d GB", maxFileSize>>30)
		case got < size:
			return s.failure(Error{}, "broke off a download after %d of its %d bytes", got, size)
		}
		return nil
	})
}

// Upload puts a file at a link that the service gave.
func (s Service) Upload(ctx context.Context, link string, file Body) error {
	return s.transfer(ctx, http.MethodPut, link, file, func(io.Reader) error { return nil })
}

// transfer sends no key. A link is its own credential, so no message has it. The time-out is on a silence, and not on the whole.
func (s Service) transfer(ctx context.Context, method, link string, body Body, read func(io.Reader) error) error {
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	watchdog := time.AfterFunc(s.Timeout, func() { hangUp(errors.New("it stalled")) })
	defer watchdog.Stop()
	request, err := body.request(ctx, method, link)
	if err != nil {
		return s.failure(Error{Status: http.StatusBadRequest}, "gave a link that is not one")
	}
	response, err := (&http.Client{Transport: linkTransport{s}}).Do(request)
	if failed, ok := errors.AsType[*Error](err); ok {
		return failed
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return s.failure(Error{}, "gave a link to %s, which cannot be reached: %v", request.URL.Host, failed.Err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		said, _ := io.ReadAll(io.LimitReader(response.Body, 4<<10))
		return s.refusal(response, said)
	}
	return read(io.TeeReader(response.Body, onWrite(func() { watchdog.Reset(s.Timeout) })))
}

type onWrite func()

func (do onWrite) Write(p []byte) (int, error) {
	do()
	return len(p), nil
}

// linkTransport checks each link, and each redirect from one.
type linkTransport struct{ Service }

func (l linkTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if !l.mayFollow(request.URL) {
		return nil, l.failure(Error{Status: http.StatusForbidden}, "gave a link to %s that is not safe to follow", request.URL.Host)
	}
	return transport.RoundTrip(request)
}

// mayFollow keeps a distant service from reaching servers on this machine, its files from travelling in the clear,
// and the key out of addresses.
func (s Service) mayFollow(link *url.URL) bool {
	switch address := link.String(); {
	case s.owns(link):
		return true
	case len(s.key()) >= minKeyLength && s.Redact(address) != address:
		return false
	case IsLoopback(address):
		return IsLoopback(s.URL)
	}
	return link.Scheme == "https"
}
