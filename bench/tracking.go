package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/projects"
	"caskfilm/mcp/client"
)

// await makes an edit that may become a job.
func (a agent) await(tool string, args client.Args) {
	if pending := must(client.Ask[session.Pending](ctx, a.call, tool, args)); pending.JobID != "" {
		must(client.Await[struct{}](ctx, a.call, pending.JobID, 45, func(jobs.Status) {}))
	}
}

// tracking follows a box both ways from the middle of a file, and measures its shake.
func (b bench) tracking() {
	minutes := shortOr(1, 60)
	path, long := camera.footage(1, *seconds*fps), filepath.Join(b.dir, "tracking-long.mp4")
	must(testmedia.FFmpeg("-stream_loop", "-1", "-i", path, "-t", fmt.Sprint(60*minutes), "-an", "-c", "copy", long))
	decoding := cpuTime(ffmpegCommand([]string{"-i", path}, strings.Fields("-an -f null -")))
	box := client.Args{"x": 0.4, "y": 0.4, "width": 0.15, "height": 0.25}
	for _, c := range []struct {
		work string
		args client.Args
	}{
		{"Tracking a box", client.Args{"asset_id": "asset_1", "kind": "redact", "params": box, "follow_from": *seconds / 2}},
		{"Measuring shake", client.Args{"asset_id": "asset_1", "kind": "stabilise"}},
	} {
		a := b.newAgent()
		project := must(client.Ask[projects.OpenResult](ctx, a.call, "project_create", client.Args{"name": "Short"})).Path
		a.do("library_import", client.Args{"paths": path})
		a.close()
		ours := cpuTime(a.Command("caskfilm", "call", "modifier_add", string(must(json.Marshal(c.args))), "--project", project))
		row(c.work+", CPU", formatDuration(ours), "decoding "+formatDuration(decoding), verdict(ratio(ours, decoding) <= 2, "twice"))

		a = b.newAgent()
		a.do("project_create", client.Args{"name": "Long"})
		a.do("library_import", client.Args{"paths": long})
		stop := watchMemory(a.engine.Pid)
		a.await("modifier_add", c.args)
		peak := stop()
		a.close()
		row(fmt.Sprintf("The same for %d min", minutes), fmt.Sprintf("%d MB", peak), "", verdict(peak < 300, "under 300 MB"))
	}
}
