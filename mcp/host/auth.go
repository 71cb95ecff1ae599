package host

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"caskfilm/internal/app"
)

// OnlyLocal admits only requests that no page from elsewhere has made.
// Loopback alone is not enough: a browser will send a page's requests there, under a rebound name or the page's origin.
func OnlyLocal(a app.App, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		name := strings.ToLower((&url.URL{Host: request.Host}).Hostname())
		origins := request.Header.Values("Origin")
		switch {
		case !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, name):
			http.Error(w, a.Program+" answers only to 127.0.0.1", http.StatusForbidden)
		case len(origins) > 0 && !slices.Equal(origins, []string{"http://" + request.Host}):
			http.Error(w, a.Program+" does not answer other web pages", http.StatusForbidden)
		default:
			next.ServeHTTP(w, request)
		}
	})
}

// requireToken admits only local requests that carry the token.
func requireToken(a app.App, token string, next http.Handler) http.Handler {
	return OnlyLocal(a, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if subtle.ConstantTimeCompare([]byte(request.Header.Get("Authorization")), []byte("Bearer "+token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "the token is missing or stale; connect through cask-mcp, which reads the current one", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, request)
	}))
}
