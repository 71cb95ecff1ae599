//go:build unix && browser

package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
)

func TestChromiumUndoesOnlyInTheProjectThatWasShown(t *testing.T) {
	m := newMachine(t)
	first, second := m.newProject(m.Home, "First"), m.newProject(m.Home, "Second")
	m.serve()
	a := m.connect(nil)
	for _, path := range []string{second, first} {
		a.Do("project_open", args{"path": path})
		for i := range 150 {
			a.Do("marker_add", args{"at": i, "name": "Note"})
		}
	}
	p := open(t, m.watch("--no-open"))
	p.says("#depth", "151 to undo")

	// The key is held, or tapped, from before the switch until well after it.
	for _, repeat := range []bool{true, false} {
		before := a.observe().Undo
		evaluate[bool](p, fmt.Sprintf(`
			window.press = repeat => document.body.dispatchEvent(
				new KeyboardEvent('keydown', {key: 'z', ctrlKey: true, bubbles: true, repeat}));
			press(false); window.holding = setInterval(press, 60, %v); true`, repeat))
		testkit.Eventually(t, "it undoes again and again", func() bool { return a.observe().Undo <= before-3 })
		a.Do("project_open", args{"path": second})
		p.says("#project", "Second")
		p.says("#depth", "151 to undo")
		time.Sleep(time.Second)
		evaluate[bool](p, "clearInterval(holding); true")
		if depth := a.observe().Undo; depth != 151 {
			t.Fatalf("%d edits were undone in the other project", 151-depth)
		}
		a.Do("project_open", args{"path": first})
		p.says("#project", "First")
		time.Sleep(time.Second)
	}

	// It is pressed just as the other project's list is drawn.
	evaluate[bool](p, `new MutationObserver((_, watcher) => {
		if ($('#depth').textContent === '151 to undo') { press(false); watcher.disconnect(); }
	}).observe($('#depth'), {childList: true}); true`)
	a.Do("project_open", args{"path": second})
	p.says("#toast", "Another project")
	time.Sleep(time.Second)
	p.press("z", chromedp.ModifierCtrl)
	p.says("#depth", "150 to undo")
}

func TestChromiumShowsTheSelectionThatTheAgentReads(t *testing.T) {
	m := newMachine(t)
	m.serve(m.newProject(m.Home, "Film"))
	a := m.connect(nil)
	a.Do("clip_add", args{"asset_id": "asset_1"})
	a.Do("timeline_duplicate", args{"name": "Short"})
	a.Do("timeline_activate", args{"timeline_id": "timeline_1"})
	a.Do("selection_set", args{"playhead": 2.5})
	p := open(t, m.watch("--no-open"))
	agree := func(timecode, selection string) {
		t.Helper()
		p.says("#timecode", timecode)
		testkit.Eventually(t, "the agent reads "+selection, func() bool {
			return strings.Contains(a.JSON("selection_get", nil), selection)
		})
	}
	agree("00:00:02:15", `"playhead":2.5,"timeline_id":"timeline_1"`)

	evaluate[bool](p, "$('#timelines').value = 'timeline_2'; $('#timelines').dispatchEvent(new Event('change'))")
	p.click("[data-clip=clip_2]", 0.75, 0.5)
	agree("00:00:03:00", `{"clip_ids":["clip_2"],"playhead":3,"timeline_id":"timeline_2"}`)
	p.shoot("other-timeline")
	a.Do("clip_trim", args{"clip_id": "clip_2", "out": 2})
	agree("00:00:01:29", `"playhead":1.966667,"timeline_id":"timeline_2"`)
	testkit.Eventually(t, "the viewer stands on the last frame", func() bool {
		return evaluate[bool](p, "!$('#still').hidden") && markOf(evaluate[[]int](p, "marks($('#still'))")) == testmedia.Run(1, 59, 1)[0]
	})
	a.Do("selection_set", args{"clip_ids": "clip_1", "playhead": 1})
	p.until("$('#timelines').value === 'timeline_1' && $('[data-clip=clip_1].selected')")
	agree("00:00:01:00", `{"clip_ids":["clip_1"],"playhead":1,"timeline_id":"timeline_1"}`)
	p.press(" ")
	agree("00:00:03:29", `"playhead":3.966667,"timeline_id":"timeline_1"`)
}

func TestChromiumShowsOnlyWhatIsSoWithoutAnEngine(t *testing.T) {
	m := newMachine(t)
	path := m.newProject(m.Home, "Film")
	engine := m.serve(path)
	a, p := m.connect(nil), open(t, m.watch("--no-open"))
	a.Do("clip_add", oneSecond)
	p.says("#depth", "2 to undo")
	p.says("#clients", "agent")
	nothingIsLive := func() {
		t.Helper()
		p.says("#banner", "Not connected")
		p.until("$('#clients').className === 'faint' && !$('#calls li') && !$('#jobs li') && $('#entries button').disabled")
	}
	switches := func(to string) {
		t.Helper()
		p.click("#access", 0.5, 0.5)
		p.until(fmt.Sprint("$('#access').checked === ", to == "on"))
		a.Contains(m.must("access"), to+".")
	}

	engine.Signal(syscall.SIGSTOP)
	p.press("z", chromedp.ModifierCtrl)
	nothingIsLive()
	p.press("z", chromedp.ModifierCtrl)
	switches("off")
	p.shoot("frozen")
	time.Sleep(3 * time.Second) // by when the first press is too old
	engine.Signal(syscall.SIGCONT)
	p.says("#clients", "Agents are shut out")
	p.until("$('#banner').hidden && !$('#entries button').disabled")
	a.Contains(m.must("history", path, "--json"), `"undo_depth": 2`)

	engine.Stop(os.Kill)
	nothingIsLive()
	switches("on")
	m.serve(path)
	p.until("$('#banner').hidden && !$('#entries button').disabled && !$('#still').hidden")
}
