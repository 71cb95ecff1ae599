package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"caskfilm/e2e/sandbox"
	"caskfilm/flow/flowapp"
	"caskfilm/mcp/client"
)

// graphicsTuning is what Flow's `web` preset adds to Film's.
const graphicsTuning = "-subq 1"

func (b bench) newFlowAgent() agent {
	installation := sandbox.Installation{Bin: must(filepath.Abs(*bin)), Home: must(os.MkdirTemp(b.dir, "home-"))}
	run(installation.Command("caskflow", "signin", "Bench"))
	run(installation.Command("caskflow", "access", "on"))
	return connect(installation, must(installation.ServeApp(flowapp.App)), "--app", "flow")
}

// flowProject builds a piece and ends the engine, so that a command's own time is all of the work.
func (b bench) flowProject(p piece) (sandbox.Installation, string) {
	a := b.newFlowAgent()
	defer a.close()
	return a.Installation, p.build(a)
}

// flowExports measures films beside Remotion's, and beside only encoding their frames.
func (b bench) flowExports() {
	remotion := b.bundleRemotion()
	headlines := []string{
		"Ship your launch film", "Start from nothing", "See every frame", "Undo any change", "Cut it to music", "Post it today",
	}
	perScene := b.flowExport(remotion, "launch", launch(headlines[0]))
	b.flowExport(remotion, "60 shapes under glass", scatter(60, true))
	if !*shortForm {
		b.flowExport(remotion, "12 shapes", scatter(12, false))
	}

	film := launch(headlines...)
	a, project := b.flowProject(film)
	export := []string{"export", project, "-o", b.file("flow"), "--overwrite"}
	run(a.Command("caskflow", export...))
	const edit = `{"node_ids": "Undo any change", "properties": {"text": "Undo every change"}}`
	run(a.Command("caskflow", "call", "node_set", edit, "--project", project))
	own, peer, how := cpuTime(a.Command("caskflow", export...)), perScene*time.Duration(len(headlines)), " (scaled from one scene)"
	if !*shortForm {
		peer, how = renderWithRemotion(remotion, film, b.file("remotion")), ""
	}
	row("Flow: 30 s, again after one word changed", formatDuration(own)+" of CPU",
		fmt.Sprintf("Remotion%s %s (%.1f×)", how, formatDuration(peer), ratio(peer, own)), verdict(ratio(peer, own) >= 20, "20× Remotion"))
}

// flowExport prints the row of a film from an empty cache, and returns Remotion's time.
func (b bench) flowExport(remotion, name string, p piece) time.Duration {
	a, project := b.flowProject(p)
	frames := filepath.Join(b.dir, "frames.y4m")
	own := cpuTime(a.Command("caskflow", "export", project, "-o", b.file("flow"), "--overwrite"))
	peer := renderWithRemotion(remotion, p, b.file("remotion"))
	mustLookAlike(b.file("flow"), b.file("remotion"))
	run(a.Command("caskflow", "export", project, "--preset", "lossless", "-o", b.file("lossless"), "--overwrite"))
	run(ffmpegCommand([]string{"-i", b.file("lossless"), frames}))
	floor, held := b.compareQuality(frames, b.file("flow"), strings.Fields(graphicsTuning)...)
	row(fmt.Sprintf("Flow: %s, %v s, empty cache", name, p.Seconds), fmt.Sprintf("%s of CPU, %s", formatDuration(own), held),
		fmt.Sprintf("Remotion %s (%.1f×); x264 alone %s (%.2f× its time)",
			formatDuration(peer), ratio(peer, own), formatDuration(floor), ratio(own, floor)),
		verdict(ratio(peer, own) >= 4, "4× Remotion"))
	return peer
}

// mustLookAlike ends the run unless two films show the same thing. Their springs, colour matrices and text differ a little.
func mustLookAlike(film, peer string) {
	const graph, least = "[0:v]scale=192:108,format=gray[a];[1:v]scale=192:108,format=gray[b];[a][b]psnr", 26
	if alike := psnrOf("-i", film, "-i", peer, "-filter_complex", graph); alike < least {
		panic(fmt.Sprintf("%s and %s differ: %.1f dB", film, peer, alike))
	}
}

func (b bench) flowLooks() {
	for _, film := range []struct {
		name string
		piece
	}{{"launch", launch("Ship your launch film")}, {"60 shapes under glass", scatter(60, true)}} {
		a := b.newFlowAgent()
		film.build(a)
		var frames, sheets []time.Duration
		for i := range 9 {
			look := func(tool string, args client.Args) time.Duration {
				return timed(func() { must(client.Look(ctx, a.call, tool, args)) })
			}
			frames = append(frames, look("composition_render_frame", client.Args{"at": 0.5 * float64(i+1)}))
			sheets = append(sheets, look("composition_render_sheet", client.Args{"start": 0.1 * float64(i)}))
		}
		a.close()
		frame, sheet := median(frames), median(sheets)
		row("Flow: a frame and a sheet of twelve, "+film.name, formatDuration(frame)+"; "+formatDuration(sheet), "",
			verdict(frame < 50*time.Millisecond && sheet < 300*time.Millisecond, "under 50 and 300 ms"))
	}
}

// flowEdits has all its nodes at the top level, which is the worst case.
func (b bench) flowEdits() {
	const nodes, keysEach, repeats = 5000, 10, 51
	a := b.newFlowAgent()
	defer a.close()
	a.do("project_create", client.Args{"name": "Many"})
	a.do("node_add_text", client.Args{"text": "One of many"})
	for at := range keysEach {
		a.do("keyframe_set", client.Args{"node_id": "node_1", "property": "x", "time": at, "value": at})
	}
	a.do("node_duplicate", client.Args{"node_id": "node_1", "count": nodes - 1, "offset_y": 1})
	var figures []string
	var slowest time.Duration
	measure := func(tool string, args func(node string) client.Args) {
		var times []time.Duration
		for i := range repeats {
			times = append(times, timed(func() { a.do(tool, args(fmt.Sprint("node_", 50+97*i))) }))
		}
		figures = append(figures, fmt.Sprintf("`%s` %s", tool, formatDuration(median(times))))
		slowest = max(slowest, median(times))
	}
	measure("node_set", func(node string) client.Args {
		return client.Args{"node_ids": node, "properties": client.Args{"opacity": 0.5}}
	})
	measure("keyframe_set", func(node string) client.Args {
		return client.Args{"node_id": node, "property": "x", "time": 3, "value": 9}
	})
	measure("node_add_text", func(string) client.Args { return client.Args{"text": "One more"} })
	measure("node_delete", func(node string) client.Args { return client.Args{"node_ids": node} })
	row("Flow: an edit among 5,000 nodes and 50,000 keyframes", strings.Join(figures, ", "), "",
		verdict(slowest < 10*time.Millisecond, "under 10 ms"))
}
