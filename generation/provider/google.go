package provider

import (
	"context"
	"errors"
	"net/http"

	"google.golang.org/genai"

	"caskfilm/internal/fault"
	"caskfilm/internal/remote"
)

// google is what its two services share. Neither charges for a request that it answers with an error.
type google struct{ hosted }

func newGoogle(h hosted) google { return google{h.withAuthHeader("X-Goog-Api-Key", "")} }

// client leaves genai nothing to take from the environment, where a variable could send it to another host. It never has the key,
// which it would print in some errors and pass on in redirects: the service puts that in. Without RetryOptions, it sends once.
func (g google) client(ctx context.Context, config genai.ClientConfig) (*genai.Client, error) {
	config.APIKey = "withheld"
	config.HTTPOptions.BaseURL = g.URL
	config.HTTPClient = &http.Client{Transport: g.Service}
	return genai.NewClient(ctx, &config)
}

// unwrap takes genai's wrapping off an error.
func (g google) unwrap(err error) error {
	if failed, ok := errors.AsType[*remote.Error](err); ok {
		return failed
	}
	return fault.New(fault.ServiceFailed, "the exchange with %s failed: %s", g.Name, g.Excerpt(err.Error()))
}
