package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"caskfilm/e2e/testmedia"
	"caskfilm/film/exports"
	"caskfilm/film/projects"
	"caskfilm/mcp/client"
)

// timelineImport imports a long cut, with stereo sound, into a project that has six like it.
func (b bench) timelineImport() {
	const clips, atOnce, open = 20_000, 5000, 6
	endings := []string{".xml", ".fcpxml", ".otio", ".edl"}
	a, shot := b.newAgent(), filepath.Join(b.dir, "shot.mp4")
	defer a.close()
	check(testmedia.Footage{Source: 1, Frames: 2 * fps, Options: "-ac 2"}.Make(shot))
	project := must(client.Ask[projects.OpenResult](ctx, a.call, "project_create", client.Args{"name": "Long"})).Path
	a.do("library_import", client.Args{"paths": shot})
	for range clips / atOnce {
		a.do("clip_add", client.Args{"asset_ids": slices.Repeat([]string{"asset_1"}, atOnce), "in": 0.5, "out": 1.5})
	}
	for range open - 1 {
		a.do("timeline_duplicate", client.Args{"timeline_id": "timeline_1"})
	}
	for _, ending := range endings {
		a.do("export_interchange", client.Args{"path": filepath.Join(b.dir, "long"+ending), "timeline_id": "timeline_1"})
	}
	a.do("project_close", nil)
	for _, ending := range endings {
		path, fresh := filepath.Join(b.dir, "long"+ending), b.newAgent()
		fresh.do("project_open", client.Args{"path": project})
		stop := watchMemory(fresh.engine.Pid)
		took := timed(func() {
			imported := must(client.Ask[exports.ImportResult](ctx, fresh.call, "timeline_import", client.Args{"path": path}))
			if len(imported.Offline) > 0 {
				panic("its media is offline")
			}
		})
		peak := stop()
		fresh.do("history_undo", nil)
		fresh.close()
		row(fmt.Sprintf("Importing 20,000 clips from %d MB of `%s`, with six such timelines open", must(os.Stat(path)).Size()>>20, ending),
			fmt.Sprintf("%s, %d MB", formatDuration(took), peak), "", verdict(peak < 340, "under 340 MB"))
	}
}
