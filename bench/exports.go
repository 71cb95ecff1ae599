package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"caskfilm/export"
	"caskfilm/mcp/client"
)

// comparison is the times of caskfilm and its peers on one film, and what is to be said of their outputs.
type comparison struct {
	cold, trimmed, graph, melt []time.Duration
	ours, peers                string
	// graphName says whether the graph made the whole film.
	graphName string
}

func (b bench) file(name string) string { return filepath.Join(b.dir, name+".mp4") }

// compare runs the rounds. In each, more is given the project while the cache still holds its first export.
func (b bench) compare(c cut, more func(a agent, project string, export func(name string) time.Duration)) (r comparison) {
	trimmed := c
	trimmed.clips = slices.Clone(c.clips)
	trimmed.clips[0].frames -= 7
	sample := c
	if *shortForm && c.finish == nil {
		sample = c.sample(40 * fps)
	}
	r.graphName = c.graphName(sample)
	for round := range *rounds {
		log.Printf("%dp, round %d", c.frame.Y, round+1)
		a := b.newAgent()
		project := c.build(a)
		a.close()
		export := func(name string) time.Duration {
			return run(a.Command("caskfilm", "export", project, "-o", b.file(name), "--overwrite"))
		}
		run(a.Command("caskfilm", "cache", "clear"))
		r.cold = append(r.cold, export("cold"))
		more(a, project, export)
		out := frameTime(c.clips[0].first + trimmed.clips[0].frames)
		a.callOffline(project, "clip_ripple_trim", client.Args{"clip_id": "clip_1", "out": out})
		r.trimmed = append(r.trimmed, export("trimmed"))
		r.graph = append(r.graph, c.extrapolate(sample, run(sample.ffmpegPeer(webEncoding, b.file("graph")))))
		if !*shortForm {
			r.melt = append(r.melt, run(c.meltPeer(b.file("melt"))))
		}
		check(os.RemoveAll(a.Home))
	}
	// Quality is held to the first peer whose frames are right, since one frame out of step would make any film look better.
	theirs, said := 0.0, []string{peerSummary(r.graphName, r.graph, r.cold)}
	if r.melt != nil {
		said = append(said, peerSummary("melt", r.melt, r.cold))
	}
	for i, name := range []string{"graph", "melt"}[:len(said)] {
		if flaw := sample.mismatch(b.file(name)); flaw != "" {
			said[i] += ", with " + flaw
		} else if theirs == 0 {
			theirs = sample.psnr(b.file(name))
			said[i] += fmt.Sprintf(", %.1f dB", theirs)
		}
	}
	if theirs == 0 { // the sources' own frames, encoded with the same settings, stand in
		plain := sample
		plain.finish = nil
		run(plain.ffmpegPeer(webEncoding, b.file("graph")))
		theirs = sample.psnr(b.file("graph"))
	}
	c.mustBeExact(b.file("cold"))
	trimmed.mustBeExact(b.file("trimmed"))
	held := quality{ours: sample.psnr(b.file("cold")), theirs: theirs}
	r.ours, r.peers = fmt.Sprintf("%s, %s", formatDuration(median(r.cold)), held), strings.Join(said, "; ")
	return r
}

func peerSummary(name string, times, own []time.Duration) string {
	return fmt.Sprintf("%s %s (%.2f×)", name, formatDuration(median(times)), ratio(median(times), median(own)))
}

func speedVerdict(own, peer []time.Duration, times float64, name string) string {
	return verdict(ratio(median(peer), median(own)) >= times, fmt.Sprintf("%.2g× %s", times, name))
}

func (r comparison) reexportRow(work string, own []time.Duration, times float64) {
	row(work, formatDuration(median(own)), peerSummary(r.graphName, r.graph, own), speedVerdict(own, r.graph, times, "graph"))
}

func (r comparison) firstExportRow(work string, timesGraph, timesMelt float64) {
	target := speedVerdict(r.cold, r.graph, timesGraph, "graph")
	if r.melt != nil {
		target += "; " + speedVerdict(r.cold, r.melt, timesMelt, "melt")
	}
	row(work, r.ours, r.peers, target)
}

func (b bench) roughCut(height int) {
	r := b.compare(markedCut(height), func(agent, string, func(string) time.Duration) {})
	film := fmt.Sprintf("Rough cut, %dp, ", height)
	r.firstExportRow(film+"empty cache", 4, 4)
	r.reexportRow(film+"after a ripple trim", r.trimmed, 40)
}

func (b bench) finishedFilm(height int) {
	const variants = 20
	c := b.finished(newCut(markedDevice(height), 3, shortOr(12, 40), 2*fps, 8*fps))
	film, rows := fmt.Sprintf("Finished film, %dp, %d clips, ", height, len(c.clips)), "name\n"
	for i := range variants - 1 {
		rows += fmt.Sprintf("Variant %d\n", i+2)
	}
	sheet := filepath.Join(b.dir, "rows.csv")
	check(os.WriteFile(sheet, []byte(rows), 0o666))
	var retitled []time.Duration
	var others time.Duration
	r := b.compare(c, func(a agent, project string, export func(string) time.Duration) {
		if others == 0 { // once is enough, being many exports
			a.callOffline(project, "title_set", client.Args{"clip_id": c.firstTitle(), "text": "{{name}}"})
			others = run(a.Command("caskfilm", "export", project, "--data", sheet, "-o", filepath.Join(a.Home, "variants", "{{name}}.mp4")))
			if flaw := c.mismatch(filepath.Join(a.Home, "variants", "Variant 20.mp4")); flaw != "" {
				panic("a variant has " + flaw)
			}
		}
		a.callOffline(project, "title_set", client.Args{"clip_id": c.firstTitle(), "text": "Another title"})
		retitled = append(retitled, export("retitled"))
	})
	r.firstExportRow(film+"empty cache", 1/1.1, 1)
	r.reexportRow(film+"after a ripple trim", r.trimmed, 10)
	r.reexportRow(film+"after a title's text changed", retitled, 25)
	all := r.cold[0] + others
	beside := fmt.Sprintf("the first alone %s (%.2f× its time)", formatDuration(r.cold[0]), ratio(all, r.cold[0]))
	row(film+"20 variants of a title", formatDuration(all), beside, verdict(all < 2*r.cold[0], "under 2×"))
}

// manyClips has no two clips that start on the same frame, so nothing is reused.
func (b bench) manyClips() {
	const frames = 4
	var each [2]time.Duration
	var peak int
	for i, count := range []int{200, 2000} {
		log.Println("exporting", count, "clips")
		c, a := markedCut(720), b.newAgent()
		c.clips = nil
		for _, place := range rand.New(rand.NewPCG(3, 3)).Perm(3 * (sourceFrames - frames))[:count] {
			c.clips = append(c.clips, clip{source: 1 + place%3, first: place / 3, frames: frames})
		}
		c.build(a)
		stop := watchMemory(a.engine.Pid)
		took := timed(func() {
			must(client.Run[export.Result](ctx, a.call, "export_start", client.Args{"path": b.file("many"), "overwrite": true}))
		})
		each[i] = took * fps / time.Duration(c.frames())
		peak = stop()
		a.close()
		if c.mismatch(b.file("many")) != "" {
			panic("the export of many clips is not exact")
		}
	}
	row("2,000 clips", fmt.Sprintf("%s for each second, %d MB", formatDuration(each[1]), peak),
		fmt.Sprintf("200 clips %s (%.2f× its time)", formatDuration(each[0]), ratio(each[1], each[0])),
		verdict(peak < 1000 && ratio(each[1], each[0]) <= 1.3, "under 1 GB and 1.3×"))
}
