//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// newFlowProject makes a small, empty project, and leaves it closed, with both gates open.
func (m machine) newFlowProject(name string) string {
	m.t.Helper()
	path := filepath.Join(m.Home, name+".caskflow")
	m.flow("access", "on")
	m.flow("signin")
	m.flow("call", "project_create", fmt.Sprintf(`{"name": %q, "path": %q, "width": 320, "height": 180, "duration": 5}`, name, path))
	return path
}

func TestFlowsMonitorAnswersOnlyItsOwnPage(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	page := m.watchWith("caskflow", "--no-open", m.newFlowProject("Launch"))
	for _, c := range []struct {
		address, body string
		headers       []string
		status        int
		says          string
	}{
		{page, "", nil, 200, "Reload from Disk"},
		{page + "film/main.js", "", nil, 404, "not found"},
		{page[:len(page)-2] + "/call/sign_out", "{}", nil, 401, "caskflow watch"},
		{page + "call/sign_out", "{}", []string{"Origin", "https://elsewhere.example"}, 403, "other web pages"},
		{page + "call/sign_out", "{}", []string{"Cask-Clock", "1000"}, 422, "in time"},
		{page + "call/sign_in", `{"name": "Two\nlines"}`, nil, 422, "one line"},
		{page + "call/profile_get", "{}", nil, 200, `"signed_in":true`},
		{page + "call/node_import", `{"path": "logo.svg"}`, nil, 422, "does not call"},
		{page + "call/project_keep", "{}", []string{"Cask-Project", "/another.caskflow"}, 422, "project_switched"},
	} {
		if status, answer := fetch(t, c.address, c.body, c.headers...); status != c.status || !strings.Contains(answer, c.says) {
			t.Errorf("%s with %q answered %d: %.200s", c.address, c.headers, status, answer)
		}
	}
}

func TestWatchHasAnEnginesEditsWhenThatExits(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	path := m.newFlowProject("Launch")
	page := m.watchWith("caskflow", "--no-open", path)
	engine := m.serveFlow(path)
	shows(t, page, "monitor_status", fmt.Sprintf(`"pid":%d`, engine.Pid))
	m.connectFlow("--instance", fmt.Sprint("pid:", engine.Pid)).JSON("node_add_container", args{"name": "Later"})
	engine.Stop(os.Kill)
	shows(t, page, "monitor_composition", "Later")
	shows(t, page, "monitor_status", `"writable":true`)
}
