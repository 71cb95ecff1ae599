package host

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// guard admits only requests that carry the token and that no web page has made.
// Loopback alone is not enough: a browser will send a page's requests there, under a rebound name or the page's origin.
func guard(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		name := strings.ToLower((&url.URL{Host: request.Host}).Hostname())
		origins := request.Header.Values("Origin")
		switch {
		case !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, name):
			http.Error(w, "this engine answers only to 127.0.0.1", http.StatusForbidden)
		case len(origins) > 0 && !slices.Equal(origins, []string{"http://" + request.Host}):
			http.Error(w, "this engine does not answer web pages", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(request.Header.Get("Authorization")), []byte("Bearer "+token)) != 1:
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "the token is missing or stale; connect through cask-mcp, which reads the current one", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, request)
		}
	})
}
