// Package monitor is the person's window: a page on loopback that watches an engine through the person's own socket.
// The page has no way to a file. All that it shows, pictures and sound too, is the answer of one of a few tools.
package monitor

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/host"
)

// The page may call only these tools, and those that its app names. None takes a path.
var (
	reads = []string{"history_list", "job_list", "meta_activity", "generation_balance", "access_get"}
	acts  = []string{"history_undo", "history_redo", "job_cancel", "access_set"}
)

// Monitor serves the page.
type Monitor struct {
	app      app.App
	listener net.Listener
	home     home.Home
	engine   engine
	// The secret is in the path, since a cookie would be sent to every other port on this machine too.
	secret, ticket string
	ticketUsed     atomic.Bool
}

// Listen opens a port on loopback, or any free one for 0.
func Listen(a app.App, port string, user home.Home, engines Engines) (*Monitor, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", port))
	return &Monitor{app: a, listener: listener, home: user, engine: engine{Engines: engines}, secret: rand.Text(), ticket: rand.Text()}, err
}

// URL is the page's address, with its secret.
func (m *Monitor) URL() string { return m.address(m.secret) }

// Ticket is an address that leads there once. It is for starting a browser, whose arguments other users can read.
func (m *Monitor) Ticket() string { return m.address(m.ticket) }

func (m *Monitor) address(key string) string {
	return "http://" + m.listener.Addr().String() + "/" + key + "/"
}

// Serve serves until the context ends.
func (m *Monitor) Serve(ctx context.Context) error {
	mux := http.NewServeMux()
	if err := routePage(mux, m.app); err != nil {
		return err
	}
	mux.HandleFunc("POST /call/{tool}", m.call)
	server := &http.Server{Handler: host.OnlyLocal(m.app, m.requireSecret(mux)), ReadHeaderTimeout: 10 * time.Second}
	defer m.engine.drop(nil)
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(m.listener); ctx.Err() == nil {
		return err
	}
	return nil
}

func (m *Monitor) requireSecret(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
			"Referrer-Policy":         "same-origin",
			"X-Content-Type-Options":  "nosniff",
			"Cache-Control":           "no-store",
		} {
			w.Header().Set(name, value)
		}
		key, _, inside := strings.Cut(strings.TrimPrefix(request.URL.Path, "/"), "/")
		switch is := func(wanted string) bool { return subtle.ConstantTimeCompare([]byte(key), []byte(wanted)) == 1 }; {
		case is(m.secret) && inside:
			http.StripPrefix("/"+key, next).ServeHTTP(w, request)
		case is(m.secret), is(m.ticket) && !m.ticketUsed.Swap(true):
			http.Redirect(w, request, "/"+m.secret+"/", http.StatusSeeOther)
		default:
			http.Error(w, "this address is wrong or stale; `"+m.app.Program+" watch` prints the current one", http.StatusUnauthorized)
		}
	})
}

const (
	// projectHeader has the folder of the project that the page is showing. A call about any other is refused.
	projectHeader = "Cask-Project"
	// clockHeader has this machine's time in an answer, and in a call the latest that the page has been sent.
	// That dates a press which has waited for a frozen process, whatever the browser's own clock says.
	clockHeader = "Cask-Clock"
	// actionTimeout is how long after that a person's act may still begin.
	actionTimeout = 5 * time.Second
)

func (m *Monitor) call(w http.ResponseWriter, request *http.Request) {
	mime, answer, err := m.answer(w, request)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fault.New(fault.NoEngine, "the engine did not answer in time")
	}
	if err != nil {
		refuse(w, err)
		return
	}
	send(w, http.StatusOK, mime, answer)
}

func (m *Monitor) answer(w http.ResponseWriter, request *http.Request) (mime string, answer []byte, err error) {
	const maxArgumentBytes = 1 << 20
	ctx, tool := request.Context(), request.PathValue("tool")
	if slices.Contains(acts, tool) || slices.Contains(m.app.MonitorActs, tool) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, pressedAt(request).Add(actionTimeout))
		defer cancel()
	} else if !slices.Contains(reads, tool) && !slices.Contains(m.app.MonitorReads, tool) {
		return "", nil, fault.New(fault.Denied, "the monitor does not call %.80q", tool)
	}
	arguments, err := io.ReadAll(http.MaxBytesReader(w, request.Body, maxArgumentBytes))
	project, garbled := url.QueryUnescape(request.Header.Get(projectHeader))
	if err != nil || garbled != nil || !json.Valid(arguments) {
		return "", nil, fault.Invalid("the arguments must be JSON of at most %d bytes", maxArgumentBytes)
	}
	if err := ctx.Err(); err != nil {
		return "", nil, err
	}
	if setting, found := settings[tool]; found {
		running := func() []handshake.Entry { return m.engine.Running(ctx) }
		value, err := setting(machine{Own: m.home.Of(m.app), running: running}, arguments)
		if err != nil {
			return "", nil, err
		}
		answer, err = json.Marshal(value)
		return "application/json", answer, err
	}
	result, err := m.engine.call(ctx, project, tool, arguments)
	if err != nil {
		return "", nil, err
	}
	if answer, err = engineclient.Answer(result); err != nil {
		return "", nil, err
	}
	if media, ok := result.Content[0].(*mcp.ImageContent); ok {
		return media.MIMEType, media.Data, nil
	}
	return "application/json", answer, nil
}

func pressedAt(request *http.Request) time.Time {
	if milliseconds, err := strconv.ParseInt(request.Header.Get(clockHeader), 10, 64); err == nil {
		return time.UnixMilli(milliseconds)
	}
	return time.Now()
}

func refuse(w http.ResponseWriter, err error) {
	text, _ := json.Marshal(fault.From(err))
	send(w, http.StatusUnprocessableEntity, "application/json", text)
}

func send(w http.ResponseWriter, status int, mime string, body []byte) {
	w.Header().Set("Content-Type", mime)
	w.Header().Set(clockHeader, strconv.FormatInt(time.Now().UnixMilli(), 10))
	w.WriteHeader(status)
	w.Write(body)
}
