//go:build unix && browser

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/session"
	"caskfilm/internal/fault"
)

// record notes the marks of each frame that the video presents, by its number at 30 fps.
const record = `
	window.presented = {};
	(function watch() {
		$('video').requestVideoFrameCallback(() => {
			const frame = new VideoFrame($('video'));
			presented[Math.round(frame.timestamp * 30 / 1e6)] = marks(frame);
			frame.close();
			watch();
		});
	})();
	true`

// presented holds the frames that were recorded to a film, and returns how many there were. A busy machine drops some.
func (p tab) presented(film testmedia.Marks) int {
	p.t.Helper()
	frames := evaluate[map[int][]int](p, "presented")
	for number, cells := range frames {
		if number < 0 || number >= len(film) || markOf(cells) != film[number] {
			p.t.Fatalf("frame %d of %s shows %v", number, film, markOf(cells))
		}
	}
	return len(frames)
}

func TestChromiumPlaysEveryFrameOfASplicedExport(t *testing.T) {
	m := newMachine(t)
	m.serve(m.newProject(m.Home, "Film"))
	a := m.connect(nil)
	var film testmedia.Marks
	for _, clip := range [][2]int{{7, 68}, {59, 1}, {30, 30}, {85, 35}} {
		a.Do("clip_add", args{"asset_id": "asset_1", "in": float64(clip[0]) / 30, "out": float64(clip[0]+clip[1]) / 30})
		film = append(film, testmedia.Run(1, clip[0], clip[1])...)
	}
	if result := a.Export(filepath.Join(m.Home, "site", "film.mp4"), nil); result.Copied == 0 || result.Encoded == 0 {
		t.Fatalf("the export is not spliced: %+v", result)
	}
	testkit.Write(t, filepath.Join(m.Home, "site", "index.html"), `<video src="film.mp4" muted></video>`)
	site := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(m.Home, "site"))))
	defer site.Close()

	p := open(t, site.URL)
	evaluate[bool](p, record)
	for pass := 0; p.presented(film) < len(film); pass++ {
		if pass == 5 {
			t.Fatalf("only %d of %d frames were ever shown", p.presented(film), len(film))
		}
		evaluate[bool](p, "$('video').load(); $('video').playbackRate = 0.5; $('video').play(); true")
		p.until("$('video').ended && !$('video').error")
	}
}

func TestAPersonWatchesPlaysUndoesAndTakesOver(t *testing.T) {
	studio, laptop, path := twoMachines(t)
	studio.serve(path)
	a, p := studio.connect(nil), open(t, studio.watch("--no-open"))
	selection := func() string { return a.JSON("selection_get", nil) }
	showsStill := func(want testmedia.Mark) {
		t.Helper()
		testkit.Eventually(t, fmt.Sprint("the viewer stands on ", want), func() bool {
			return evaluate[bool](p, "!$('#still').hidden") && markOf(evaluate[[]int](p, "marks($('#still'))")) == want
		})
	}
	p.says("#screen-note", "Nothing is on the timeline yet")

	const markup = "<img src=x onerror=alert(1)>"
	a.Do("asset_label", args{"asset_id": "asset_1", "name": markup})
	a.Do("clip_add", args{"asset_id": "asset_1", "in": 0.5})
	a.Do("clip_add", args{"asset_id": "asset_1", "out": 1.5})
	a.Do("captions_import", args{"cues": []args{{"start": 1, "end": 2, "text": "Good morning"}}})
	film := slices.Concat(testmedia.Run(1, 15, 105), testmedia.Run(1, 0, 45))
	p.says("[data-clip=clip_2]", markup)
	p.says(".captions .bar", "Good morning")
	p.says("#entries li:nth-child(2)", "agent · clip_add")
	p.says("#clients", "agent")
	p.says("#calls", "captions_import")
	studio.must("budget", "set", "20")
	p.says("#balance", "$20.00")
	showsStill(film[0])

	evaluate[bool](p, record)
	p.press(" ")
	p.says("#timecode", "00:00:04:29")
	p.until("!$('#play').classList.contains('playing') && $('#video').webkitAudioDecodedByteCount > 0 && !$('#video').muted")
	if p.presented(film); !evaluate[bool](p, "Object.keys(presented).some(n => n > 10 && n < 120) && Object.keys(presented).some(n => n >= 120)") {
		t.Error("it did not play through both reels")
	}
	p.press("jj")
	p.says("#timecode", "00:00:00:00")
	p.press("ll")
	p.says("#position", "2×")
	p.press("k" + kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	showsStill(film[2])
	testkit.Eventually(t, "the agent has the playhead", func() bool { return strings.Contains(selection(), `"playhead":0.066667`) })
	p.click("[data-clip=clip_2]", 0.5, 0.5)
	testkit.Eventually(t, "the agent has the clip", func() bool {
		return strings.HasPrefix(selection(), `{"clip_ids":["clip_2"],"playhead":4.2`)
	})
	a.Do("selection_set", args{"playhead": 1.5})
	showsStill(film[45])
	p.shoot("viewer")

	a.Do("card_create", args{"kind": "media", "asset_id": "asset_1", "text": markup})
	p.click("#show-canvas", 0.5, 0.5)
	p.until("$('#wall').naturalWidth && !$('#wall').hidden")
	p.click("#canvas", 0.5, 0.5)
	testkit.Eventually(t, "the agent has the card", func() bool {
		return strings.HasPrefix(selection(), `{"clip_ids":[],"card_ids":["card_1"]`)
	})
	p.until("$('#outlines div') && !$('.bar.selected')")
	p.shoot("canvas")
	p.click("#show-viewer", 0.5, 0.5)

	p.says("#entries li", "card_create")
	p.press("z", chromedp.ModifierCtrl)
	p.until("$('#entries li').className === 'undone'")
	p.click("#entries li:nth-child(3) button", 0.5, 0.5)
	p.until("!$('[data-clip=clip_2]') && $('[data-clip=clip_1]')")
	if history := testenv.Ask[session.HistoryPage](a.Client, "history_list", nil); history.Redo != 3 {
		t.Errorf("%d steps were undone", history.Redo)
	}
	p.until("$('#entries li:nth-child(3)').className === 'undone'")
	p.click("#entries li:nth-child(2) button", 0.5, 0.5)
	p.says(".captions .bar", "Good morning")

	a.Do("title_add", args{"text": "Long", "at": 0, "duration": 3000})
	slowExport := args{"path": filepath.Join(studio.Home, "long.webm"), "preset": "webm"}
	job := testenv.Ask[session.Pending](a.Client, "export_start", slowExport).JobID
	p.says("#jobs li", "Export long.webm")
	p.shoot("job")
	p.click("#jobs button", 0.5, 0.5)
	a.Contains(a.JSON("job_status", args{"job_id": job, "wait_seconds": 45}), `"state":"cancelled"`)
	a.Do("history_undo", nil)

	laptop.serve(path)
	laptop.must("lease", "take", path)
	p.says("#banner", "Read-only: laptop")
	p.until("$('#entries button').disabled")
	p.shoot("read-only")
	a.Refuses("clip_add", oneSecond, fault.ReadOnly, "laptop")
	p.click("#take", 0.5, 0.5)
	p.until("$('#banner').hidden")
	a.Do("clip_add", oneSecond)

	p.click("#access", 0.5, 0.5)
	p.says("#clients", "Agents are shut out")
	testkit.Eventually(t, "the agent is shut out", func() bool { return fault.Is(a.Try("observe", nil), fault.AccessOff) })
	if evaluate[bool](p, "Boolean($('img[src=x]'))") {
		t.Error("a name was taken for markup")
	}
}
