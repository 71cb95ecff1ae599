package monitor

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"caskfilm/internal/app"
	"caskfilm/internal/home"
	"caskfilm/mcp/handshake"
)

func TestAccessShowsAsOnWhileADebugEngineLetsAgentsIn(t *testing.T) {
	running := []handshake.Entry{{Config: "release"}}
	m := &Monitor{app: app.App{Name: "flow"}, home: home.At(t.TempDir())}
	m.engine.Running = func(context.Context) []handshake.Entry { return running }
	expect := func(when, tool, arguments, want string) {
		t.Helper()
		request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(arguments))
		request.SetPathValue("tool", tool)
		if _, got, err := m.answer(httptest.NewRecorder(), request); err != nil || string(got) != want {
			t.Errorf("%s, %s gives %s and %v, want %s", when, tool, got, err, want)
		}
	}
	expect("at first", "access_get", `{}`, `{"on":false}`)
	running = append(running, handshake.Entry{Config: app.DebugConfig})
	expect("with a debug engine", "access_get", `{}`, `{"on":true}`)
	expect("when a person says no", "access_set", `{"on":false}`, `{"on":false}`)
}
