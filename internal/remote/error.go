package remote

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"caskfilm/internal/fault"
)

// Error is a request that did not succeed.
type Error struct {
	// Status is that of a refusal, and otherwise 0.
	Status int
	// Unsent means that no connection was made.
	Unsent bool
	// RetryAfter is how long the service asked to be left alone, if it did.
	RetryAfter *time.Duration
	cause      error
}

func (e *Error) Error() string { return e.cause.Error() }
func (e *Error) Unwrap() error { return e.cause }

func (s Service) failure(e Error, format string, args ...any) error {
	e.cause = fault.New(fault.ServiceFailed, "%s %s", s.Name, s.Excerpt(fmt.Sprintf(format, args...)))
	return &e
}

func (s Service) refusal(response *http.Response, said []byte) error {
	refused, after := Error{Status: response.StatusCode}, response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 31); err == nil {
		refused.RetryAfter = new(time.Duration(seconds) * time.Second)
	} else if at, err := http.ParseTime(after); err == nil {
		refused.RetryAfter = new(max(time.Until(at), 0))
	}
	return s.failure(refused, "answered %s: %s", response.Status, said)
}

// ErrorOf returns what an error says of its request, which is nothing if it is not an *Error.
func ErrorOf(err error) Error {
	if failed, ok := errors.AsType[*Error](err); ok {
		return *failed
	}
	return Error{}
}

// Busy reports whether the service turned the request away, and wants it again later.
// A bare 503 does not count, since a gateway also gives that when it loses a server in the middle of the work.
func (e Error) Busy() bool {
	return e.Status == http.StatusTooManyRequests || e.Status == http.StatusServiceUnavailable && e.RetryAfter != nil
}

// Declined reports whether it is sure that the service did not take the request on.
func (e Error) Declined() bool {
	return e.Unsent || e.Busy() || e.Status >= 300 && e.Status < 500 && e.Status != http.StatusSeeOther
}
