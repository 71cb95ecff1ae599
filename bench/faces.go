package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/projects"
	"caskfilm/mcp/client"
)

// faces finds two faces that drift over a moving picture, so that all of each frame has to be scanned.
func (b bench) faces() {
	portrait := filepath.Join(b.dir, "faces.png")
	pair := func(int) []testmedia.Face {
		return []testmedia.Face{{X: 0.3, Y: 0.4, Size: 0.4}, {X: 0.8, Y: 0.4, Size: 0.15}}
	}
	check(testmedia.FaceFootage{Frames: 1, Width: 800, Height: 450, Faces: pair}.Make(portrait))
	var path string
	for _, d := range []device{camera, obs} {
		path = filepath.Join(b.dir, "faces-"+d.name+d.extension)
		inputs := []string{"-i", d.footage(1, *seconds*fps), "-i", portrait, "-filter_complex", "overlay=560+400*sin(t):300"}
		run(ffmpegCommand(inputs, strings.Fields(testmedia.Encoding+" "+d.encoding), []string{path}))
		a := b.newAgent()
		project := must(client.Ask[projects.OpenResult](ctx, a.call, "project_create", client.Args{"name": "Faces"})).Path
		a.do("library_import", client.Args{"paths": path})
		a.close()
		ours := cpuTime(a.Command("caskfilm", "call", "asset_find_shots", `{"asset_id": "asset_1", "faces": true}`, "--project", project))
		decoding := cpuTime(ffmpegCommand([]string{"-i", path}, strings.Fields("-an -f null -")))
		row("Finding faces in "+d.name+" footage, CPU", formatDuration(ours), "decoding "+formatDuration(decoding),
			verdict(ratio(ours, decoding) <= 2, "twice"))
	}

	minutes, long := shortOr(1, 60), filepath.Join(b.dir, "faces-long.mp4")
	must(testmedia.FFmpeg("-stream_loop", "-1", "-i", path, "-t", fmt.Sprint(60*minutes), "-an", "-c", "copy", long))
	a := b.newAgent()
	defer a.close()
	a.do("project_create", client.Args{"name": "Long"})
	a.do("library_import", client.Args{"paths": long})
	stop := watchMemory(a.engine.Pid)
	pending := must(client.Ask[session.Pending](ctx, a.call, "asset_find_shots", client.Args{"asset_id": "asset_1", "faces": true}))
	if pending.JobID != "" {
		must(client.Await[struct{}](ctx, a.call, pending.JobID, 45, func(jobs.Status) {}))
	}
	peak := stop()
	row(fmt.Sprintf("The same for %d min", minutes), fmt.Sprintf("%d MB", peak), "", verdict(peak < 300, "under 300 MB"))
}
