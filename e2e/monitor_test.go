//go:build unix

package e2e

import (
	"bufio"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
)

func (m machine) watch(arguments ...string) string {
	m.t.Helper()
	return m.watchWith("caskfilm", arguments...)
}

// watchWith runs a program's watch until the test ends, and returns the page's address.
func (m machine) watchWith(program string, arguments ...string) string {
	m.t.Helper()
	command := m.Command(program, append([]string{"watch"}, arguments...)...)
	output := testkit.Must(command.StdoutPipe())(m.t)
	if err := command.Start(); err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() {
		command.Process.Signal(syscall.SIGTERM)
		command.Wait()
	})
	return strings.TrimSpace(testkit.Must(bufio.NewReader(output).ReadString('\n'))(m.t))
}

// fetch posts a body, or without one gets. Headers come in pairs.
func fetch(t *testing.T, address, body string, headers ...string) (status int, answer string) {
	t.Helper()
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request := testkit.Must(http.NewRequest(method, address, strings.NewReader(body)))(t)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response := testkit.Must(http.DefaultClient.Do(request))(t)
	defer response.Body.Close()
	return response.StatusCode, string(testkit.Must(io.ReadAll(response.Body))(t))
}

func TestTheMonitorAnswersOnlyItsOwnPage(t *testing.T) {
	t.Parallel()
	opener := t.TempDir()
	for _, name := range []string{"xdg-open", "open"} {
		os.WriteFile(filepath.Join(opener, name), []byte("#!/bin/sh\necho \"$1\" > \"$HOME/opened\"\n"), 0o777)
	}
	m := newMachine(t, "PATH="+opener+":"+os.Getenv("PATH"))
	path := m.newProject(m.Home, "Film")
	page := m.watch(path)
	origin := "http://" + testkit.Must(url.Parse(page))(t).Host
	testkit.Eventually(t, "watch is the engine", func() bool {
		_, answer := fetch(t, page+"call/observe", "{}")
		return strings.Contains(answer, path)
	})

	for _, c := range []struct {
		address, body string
		headers       []string
		status        int
		says          string
	}{
		{page, "", nil, 200, "Take Back Editing"},
		{page + "call/observe", "{}", []string{"Origin", origin}, 200, `"writable":true`},
		{origin + "/", "", nil, 401, "caskfilm watch"},
		{origin + "/guess/call/observe", "{}", nil, 401, "wrong or stale"},
		{page, "", []string{"Host", "elsewhere.example"}, 403, "only to 127.0.0.1"},
		{page + "call/history_undo", "{}", []string{"Origin", "https://elsewhere.example"}, 403, "other web pages"},
		{page + "call/history_undo", "", nil, 404, ""},
		{page + "%2e%2e/%2e%2e/" + filepath.Join(path, "project.db"), "", nil, 401, "wrong or stale"},
		{page + filepath.Join(path[1:], "project.db"), "", nil, 404, "not found"},
		{page + "call/library_import", `{"paths": ["/"]}`, nil, 422, "does not call"},
		{page + "call/history_undo", "{}", []string{"Cask-Project", "/another.cask"}, 422, "project_switched"},
	} {
		if status, answer := fetch(t, c.address, c.body, c.headers...); status != c.status || !strings.Contains(answer, c.says) {
			t.Errorf("%s with %q answered %d: %.200s", c.address, c.headers, status, answer)
		}
	}

	var ticket []byte
	testkit.Eventually(t, "a browser is started", func() bool {
		ticket, _ = os.ReadFile(filepath.Join(m.Home, "opened"))
		return len(ticket) > 0
	})
	first, _ := fetch(t, strings.TrimSpace(string(ticket)), "")
	if second, _ := fetch(t, strings.TrimSpace(string(ticket)), ""); first != 200 || second != 401 {
		t.Errorf("the address in the browser's arguments answered %d and then %d", first, second)
	}

	a := m.connect(nil)
	if _, err := a.session.CallTool(t.Context(), &mcp.CallToolParams{Name: "access_set"}); err == nil {
		t.Error("an agent was let at the access switch")
	}
	a.Contains(a.JSON("meta_activity", nil), `"name":"monitor"`, `"person":true`, `"calls":[{"tool":"meta_activity"`)
	fetch(t, page+"call/access_set", `{"on": false}`)
	testkit.Eventually(t, "the agent is shut out", func() bool { return fault.Is(a.Try("observe", nil), fault.AccessOff) })
	if _, answer := fetch(t, page+"call/history_undo", "{}"); !strings.Contains(answer, `"removed":["asset_1"]`) {
		t.Errorf("with access off, undo answered %s", answer)
	}
}

func TestPromptsComeWithTheEngine(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	a := m.connect(nil, "--tools", "core")
	if early := testkit.Must(a.session.ListPrompts(t.Context(), nil))(t).Prompts; len(early) > 0 {
		t.Errorf("with no engine there are %d prompts", len(early))
	}
	m.serve()
	testkit.Eventually(t, "there are three", func() bool {
		return len(testkit.Must(a.session.ListPrompts(t.Context(), nil))(t).Prompts) == 3
	})
	short := &mcp.GetPromptParams{Name: "vertical_short", Arguments: map[string]string{"footage": "~/talk {{1}}.mp4"}}
	filled := testkit.Must(a.session.GetPrompt(t.Context(), short))(t)
	brief := filled.Messages[0].Content.(*mcp.TextContent).Text
	a.Contains(brief, "timeline_reframe to 9:16", "Not in this client's tool list", "\nFootage: ~/talk {{1}}.mp4")
	_, err := a.session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "storyboard_to_film"})
	if err == nil || !strings.Contains(err.Error(), `required argument "story"`) {
		t.Errorf("without its story: %v", err)
	}
}
