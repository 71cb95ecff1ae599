package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"caskfilm/e2e/testmedia"
	"caskfilm/film/projects"
	"caskfilm/mcp/client"
)

func (b bench) previews() {
	c, a := markedCut(720), b.newAgent()
	defer a.close()
	c.build(a)
	var bare, first, again, sheets []time.Duration
	start := 0
	for _, clip := range c.clips[:15] {
		middle := clip.frames / 2
		bare = append(bare, run(exec.Command("ffmpeg", "-v", "error", "-y", "-ss", frameTime(clip.first+middle).Ticks().Decimal(),
			"-i", c.sources[clip.source-1], "-frames:v", "1", filepath.Join(b.dir, "bare.jpg"))))
		look := func() {
			must(client.Look(ctx, a.call, "timeline_render_frame", client.Args{"at": frameTime(start + middle)}))
		}
		first = append(first, timed(look))
		again = append(again, timed(look))
		sheets = append(sheets, timed(func() {
			must(client.Look(ctx, a.call, "timeline_render_sheet", client.Args{"start": frameTime(start)}))
		}))
		start += clip.frames
	}
	beside := func(times []time.Duration) string {
		return fmt.Sprintf("a bare grab %s (%.1f× its time)", formatDuration(median(bare)), ratio(median(times), median(bare)))
	}
	row("A frame, 720p", formatDuration(median(first)), beside(first), verdict(ratio(median(first), median(bare)) <= 1.3, "at most 1.3×"))
	row("The same frame again", formatDuration(median(again)), "", verdict(median(again) < 20*time.Millisecond, "under 20 ms"))
	row("A sheet of twelve", formatDuration(median(sheets)), beside(sheets),
		verdict(ratio(median(sheets), median(bare)) <= 5, "at most 5×"))
}

func (b bench) edits() {
	const clips, repeats = 10_000, 101
	c, a := markedCut(720), b.newAgent()
	defer a.close()
	log.Println("adding", clips, "clips")
	project := must(client.Ask[projects.OpenResult](ctx, a.call, "project_create", client.Args{"name": "Long"})).Path
	a.do("library_import", client.Args{"paths": c.sources})
	for i := range clips {
		a.do("clip_add", client.Args{"asset_id": fmt.Sprint("asset_", 1+i%3), "in": 1, "out": 3})
	}
	size := func() int64 { return must(os.Stat(filepath.Join(project, "project.db"))).Size() }
	var trims, ripples, opens []time.Duration
	for i := range repeats {
		trims = append(trims, timed(func() { a.do("clip_trim", client.Args{"clip_id": fmt.Sprint("clip_", 50+97*i), "out": 2}) }))
	}
	before := size()
	for i := range repeats {
		ripples = append(ripples, timed(func() { a.do("clip_ripple_trim", client.Args{"clip_id": "clip_1", "out": 2 + i%2}) }))
	}
	grown := (size() - before) / repeats
	for range 5 {
		a.do("project_close", nil)
		opens = append(opens, timed(func() { a.do("project_open", client.Args{"path": project}) }))
	}
	row("An edit among 10,000 clips", formatDuration(median(trims)), "", verdict(median(trims) < 10*time.Millisecond, "under 10 ms"))
	row("A ripple of all of them", fmt.Sprintf("%s, %d bytes of history", formatDuration(median(ripples)), grown), "",
		verdict(median(ripples) < 50*time.Millisecond && grown < 16<<10, "under 50 ms and 16 KB"))
	row("Opening it, with 10,000 undo entries", formatDuration(median(opens)), "", verdict(median(opens) < time.Second, "under 1 s"))
}

func (b bench) manyPreviews() {
	const looks = 200
	c, a := markedCut(720), b.newAgent()
	defer a.close()
	c.build(a)
	var all sync.WaitGroup
	var failed atomic.Int64
	var edit time.Duration
	took := timed(func() {
		for i := range looks {
			all.Go(func() {
				at := frameTime(i * c.frames() / looks)
				if _, err := client.Look(ctx, a.call, "timeline_render_frame", client.Args{"at": at}); err != nil {
					failed.Add(1)
				}
			})
		}
		time.Sleep(2 * time.Second)
		edit = timed(func() { a.do("marker_add", client.Args{"at": 1, "name": "Meanwhile"}) })
		all.Wait()
	})
	row("200 looks at once, 720p", fmt.Sprintf("%s, %d failed", formatDuration(took), failed.Load()),
		"an edit meanwhile "+formatDuration(edit),
		verdict(failed.Load() == 0 && edit < time.Second, "none fails"))
}

func (b bench) toolList() {
	a := b.newAgent()
	defer a.close()
	for _, list := range []struct {
		name   string
		budget int
	}{{"all", 45_000}, {"core", 10_000}} {
		session := must(a.Connect(ctx, "bench", nil, "--tools", list.name))
		tools := must(session.ListTools(ctx, nil)).Tools
		session.Close()
		for _, tool := range tools {
			tool.OutputSchema = nil
		}
		tokens := len(must(json.Marshal(tools))) / 4
		row(fmt.Sprintf("Tool list `%s` (%d tools)", list.name, len(tools)), fmt.Sprint(tokens, " tokens"), "",
			verdict(tokens < list.budget, fmt.Sprint("under ", list.budget)))
	}
}

func (b bench) wordCuts() {
	const hours, repeats = 3, 31
	a, sound := b.newAgent(), filepath.Join(b.dir, "talk.flac")
	defer a.close()
	must(testmedia.FFmpeg("-f", "lavfi", "-i", fmt.Sprint("sine=r=8000:d=", hours*3600), sound))
	project := must(client.Ask[projects.OpenResult](ctx, a.call, "project_create", client.Args{"name": "Talk"})).Path
	a.do("library_import", client.Args{"paths": sound})
	a.do("clip_add", client.Args{"asset_id": "asset_1"})
	a.do("transcript_import", client.Args{"asset_id": "asset_1", "path": b.transcript(hours * 3600)})
	a.do("captions_add", nil)
	cut := func(word int) {
		a.do("script_cut_words", client.Args{"ranges": client.Args{"from": word, "to": word + 5}})
	}
	cut(10) // which analyses the sound, as transcribing would have
	size := func() int64 { return must(os.Stat(filepath.Join(project, "project.db"))).Size() }
	var cuts []time.Duration
	before := size()
	for i := range repeats {
		cuts = append(cuts, timed(func() { cut(100 + 800*i) }))
	}
	grown := (size() - before) / repeats
	row("Cutting words from a three-hour talk", fmt.Sprintf("%s, %d bytes of history", formatDuration(median(cuts)), grown), "",
		verdict(median(cuts) < 50*time.Millisecond && grown < 16<<10, "under 50 ms and 16 KB"))
}
