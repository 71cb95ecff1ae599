//go:build unix

package e2e

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"caskfilm/e2e/testkit"
)

// shows waits until the monitor's answer to a read has some text.
func shows(t *testing.T, page, tool, text string) {
	t.Helper()
	testkit.Eventually(t, tool+" has "+text, func() bool {
		_, answer := fetch(t, page+"call/"+tool, "{}")
		return strings.Contains(answer, text)
	})
}

func TestWatchingNeverLocksAnAgentOut(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	path, engine := m.newProject(m.Home, "Film"), m.serve()
	a := m.connect(nil)
	a.observe()
	page := m.watch("--no-open", path)
	shows(t, page, "observe", path)
	for _, tool := range []string{"history_undo", "history_redo"} {
		if status, answer := fetch(t, page+"call/"+tool, "{}"); status != 200 {
			t.Fatalf("%s answered %s", tool, answer)
		}
	}
	a.Contains(a.JSON("project_open", args{"path": path}), `"writable":true`)
	a.Do("clip_add", oneSecond)
	shows(t, page, "meta_activity", `"tool":"clip_add"`)

	// With that engine gone, an agent works through watch itself. When it has left, the lease is free again.
	a.session.Close()
	engine.Close()
	b := m.connect(nil)
	b.Do("clip_add", oneSecond)
	shows(t, page, "lease_status", `"held_here":true`)
	b.session.Close()
	shows(t, page, "lease_status", `"held_here":false`)
	m.serve(path)
	m.connect(nil).Do("clip_add", oneSecond)
}

func TestWatchCarriesOnWithTheNextEngine(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	first, second := m.newProject(m.Home, "A"), m.newProject(m.Home, "B")
	engine := m.serve(first)
	page := m.watch("--no-open", first)
	m.connect(nil).Do("project_open", args{"path": second})
	shows(t, page, "observe", second)
	_, answer := fetch(t, page+"call/history_list", "{}", "Cask-Project", url.QueryEscape(first))
	if !strings.Contains(answer, "project_switched") {
		t.Errorf("a read meant for the first project answered %s", answer)
	}
	engine.Stop(os.Kill)
	shows(t, page, "observe", "no engine is running")
	shows(t, page, "observe", fmt.Sprintf(`"pid":%d`, m.serve(second).Pid))

	// A press that has lain unread, as it does while watch is frozen, is not made.
	pressed := fmt.Sprint(time.Now().Add(-time.Minute).UnixMilli())
	for tool, body := range map[string]string{"history_undo": "{}", "access_set": `{"on": false}`} {
		if _, answer := fetch(t, page+"call/"+tool, body, "Cask-Clock", pressed); !strings.Contains(answer, "in time") {
			t.Errorf("a late %s answered %s", tool, answer)
		}
	}
	shows(t, page, "observe", `"revision":1,`)
	shows(t, page, "access_get", "true")
}
