//go:build unix && browser

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/projectdir"
	"caskfilm/internal/fault"
)

// redAt gives the page a function that finds the middle of what is red in a picture, in the pixels of one that is 320 wide.
const redAt = `
	window.redAt = picture => {
		const pen = new OffscreenCanvas(320, 180).getContext('2d');
		pen.drawImage(picture, 0, 0, 320, 180);
		const row = pen.getImageData(0, 90, 320, 1).data;
		const red = [...Array(320).keys()].filter(x => row[4 * x] > 200 && row[4 * x + 1] < 60);
		return (red[0] + red.at(-1) + 1) / 2;
	};
	true`

func (p tab) standsWithRedAt(x float64) {
	p.t.Helper()
	p.until(fmt.Sprintf("!$('#still').hidden && $('#still').complete && Math.abs(redAt($('#still')) - %v) < 2", x))
}

func (a agent) readsSelection(t *testing.T, selection string) {
	t.Helper()
	testkit.Eventually(t, "the agent reads "+selection, func() bool {
		return strings.Contains(a.JSON("meta_capabilities", nil), `"selection":`+selection)
	})
}

func TestChromiumSignsInWatchesPlaysSelectsAndUndoesInFlow(t *testing.T) {
	m := newMachine(t)
	m.serveFlow()
	p := open(t, m.watchWith("caskflow", "--no-open"))
	evaluate[bool](p, redAt)
	p.says("#banner", "No project is open")
	p.says("#clients", "Agents are shut out")
	p.shoot("flow-no-project")
	p.click("#access", 0.5, 0.5)
	a := m.connectFlow()
	testkit.Eventually(t, "only the sign-in gate is shut", func() bool { return fault.Is(a.Try("project_list", nil), fault.NotSignedIn) })
	p.click("#person-name", 0.5, 0.5)
	p.press("Kalle J" + kb.Enter) // which are all keys of the viewer
	p.says("#person", "Signed in as Kalle J")

	const markup = "<img src=x onerror=alert(1)>"
	a.JSON("project_create", args{"name": "Launch", "width": 320, "height": 180, "fps": 10, "duration": 5})
	a.JSON("node_add_container", args{"name": "Scene"})
	a.JSON("node_add_container", args{"name": markup, "parent_id": "node_1", "y": 70, "width": 40, "height": 40, "fill": "#ff0000"})
	a.JSON("keyframe_set", args{"node_id": "node_2", "property": "x", "time": 0, "value": 140, "easing": "linear"})
	a.JSON("keyframe_set", args{"node_id": "node_2", "property": "x", "time": 2, "value": 240})
	a.JSON("audio_add", args{"path": testenv.Made(t, "tone.wav", "-f lavfi -i sine=d=5")})
	p.says("[data-node=node_2]", markup)
	p.says("#entries li:nth-child(2)", "agent · keyframe_set")
	p.says("#calls", "audio_add")
	p.until("$('.of-sound canvas')?.getContext('2d').getImageData(50, 8, 1, 1).data[3] > 0")
	p.standsWithRedAt(160)

	p.click("#screen", 0.5, 0.5)
	a.readsSelection(t, `{"node_ids":["node_2"],"playhead":0}`)
	p.until("$('[data-node=node_2].selected') && $('#overlay .shown')?.getAttribute('points') === '140,70 180,70 180,110 140,110'")
	p.says("#inspected", markup)
	p.says("#properties", "#ff0000")
	p.click("[data-node=node_2] .key:last-child", 0.5, 0.5)
	a.readsSelection(t, `{"node_ids":["node_2"],"playhead":2}`)
	p.standsWithRedAt(260)
	p.press(kb.ArrowLeft + kb.ArrowLeft + kb.Escape)
	a.readsSelection(t, `{"node_ids":["node_1"],"playhead":1.8}`)
	p.standsWithRedAt(250)

	p.press(" ")
	p.says("#timecode", "00:00:04:09")
	p.until("!$('#play').classList.contains('playing') && $('#video').webkitAudioDecodedByteCount > 0 && !$('#video').muted")
	p.until("Math.abs(redAt($('#video')) - 260) < 3")
	p.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + "r ")
	p.until("$('#play').classList.contains('playing') && $('#video').currentTime < 4")
	p.press("k" + kb.Home)

	p.click("#entries li:nth-child(3) button", 0.5, 0.5)
	p.until("$('[data-node=node_2]') && !$('.key') && !$('.of-sound')")
	p.standsWithRedAt(20)
	p.until("$('#entries li:nth-child(3)').className === 'undone'")
	p.press("z", chromedp.ModifierCtrl, chromedp.ModifierShift)
	p.standsWithRedAt(160)

	p.click("#sign-out", 0.5, 0.5)
	p.says("#sign-in", "Agents are refused")
	a.Refuses("project_list", nil, fault.NotSignedIn)
	p.shoot("flow-signed-out")
	if evaluate[bool](p, "Boolean($('img[src=x]'))") {
		t.Error("a name was taken for markup")
	}
}

func TestChromiumAnswersAChangeOnDiskBothWays(t *testing.T) {
	m := newMachine(t)
	path := m.newFlowProject("Launch")
	file := projectdir.File(path)
	empty := string(testkit.Must(os.ReadFile(file))(t))
	m.flow("call", "node_add_container", `{"name": "Theirs"}`, "--project", path)
	theirs := string(testkit.Must(os.ReadFile(file))(t))
	testkit.Write(t, file, empty)
	p := open(t, m.watchWith("caskflow", "--no-open", path))
	a := m.connectFlow()
	a.JSON("node_add_container", args{"name": "Mine"})
	p.says("#tree", "Mine")

	// Both versions are at revision 1.
	testkit.Write(t, file, theirs)
	p.says("#banner", "changed on disk")
	p.until("$('#entries button').disabled")
	a.Refuses("node_add_container", nil, fault.ChangedOnDisk)
	p.shoot("flow-changed-on-disk")
	p.click("#reload", 0.5, 0.5)
	p.says("#toast", "In memory before reload")
	p.says("#tree", "Theirs")
	p.until("$('#banner').hidden && !$('#tree').textContent.includes('Mine')")

	testkit.Write(t, file, empty)
	p.says("#banner", "changed on disk")
	p.click("#keep", 0.5, 0.5)
	p.says("#toast", "On disk before keep")
	p.until("$('#banner').hidden")
	a.Contains(m.flow("dump", path), "Theirs")
	a.JSON("node_add_container", args{"name": "After"})
	p.says("#tree", "After")
}

func TestChromiumKeepsAProjectWhoseFileIsGoneOrUnreadable(t *testing.T) {
	m := newMachine(t)
	path := m.newFlowProject("Launch")
	file := projectdir.File(path)
	p := open(t, m.watchWith("caskflow", "--no-open", path))
	a := m.connectFlow()
	a.JSON("node_add_text", args{"name": "Mine", "text": "Launch"})
	p.says("#tree", "Mine")
	keep := func(notice, outcome string) {
		t.Helper()
		p.says("#banner", notice)
		p.until("$('#reload').hidden && $('#toast').hidden")
		p.shoot("flow-file-" + strings.ReplaceAll(notice, " ", "-"))
		p.click("#keep", 0.5, 0.5)
		p.says("#toast", outcome)
		p.until("$('#banner').hidden")
		a.Contains(m.flow("dump", path), "Mine")
	}

	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	keep("is gone", "Kept this version")
	testkit.Write(t, file, "<<<<<<< conflict markers, where a database should be")
	keep("cannot be read", "could not be read is now")
}

func TestChromiumFindsOneOfFiveThousandNodes(t *testing.T) {
	m := newMachine(t)
	p := open(t, m.watchWith("caskflow", "--no-open", m.newFlowProject("Crowd")))
	a := m.connectFlow()
	a.JSON("node_add_container", args{"name": "Row"})
	a.JSON("node_add_container", args{"name": "Dot", "parent_id": "node_1", "width": 2, "height": 2, "fill": "accent"})
	a.JSON("node_duplicate", args{"node_id": "node_2", "count": 98, "offset_x": 3})
	a.JSON("node_duplicate", args{"node_id": "node_1", "count": 49, "offset_y": 3})
	a.JSON("node_add_container", args{
		"name": "Needle", "parent_id": "node_4901", "x": 140, "y": -77, "width": 40, "height": 40, "fill": "red",
	})
	p.says("#properties", "5,001")

	p.click("#screen", 0.5, 0.5)
	p.says(".selected", "Needle")
	if rows := evaluate[int](p, "$('#tree').childElementCount"); rows > 40 {
		t.Errorf("%d rows are drawn", rows)
	}
	p.click("#filter", 0.5, 0.5)
	p.press("needle")
	p.until("$('#tree').childElementCount === 2")
}
