package main

import (
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"caskfilm/export/preset"
	"caskfilm/mcp/client"
)

// originalEncoding is the settings of the preset `original` for a device's footage.
func originalEncoding(d device) []string {
	preset := must(preset.Find(preset.Original))
	picture, form := preset.Picture, ""
	switch d {
	case iphoneHDR:
		picture, form = preset.AsHEVC, "-x265-params log-level=error "+hlg
	case android:
		form = fullRange
	}
	return append(picture.Args(), strings.Fields(form+" "+soundEncoding)...)
}

// originals times rough cuts that are delivered as they were shot.
func (b bench) originals() {
	for _, d := range []device{iphoneHDR, android, camera} {
		if wanted("original/clips/" + d.name) {
			b.original(d, "clips of 2 to 8 s", newCut(d, shortOr(1, 3), shortOr(7, 40), 2*fps, 8*fps), 3)
		}
		if wanted("original/takes/" + d.name) {
			b.original(d, "takes of 30 s", newCut(d, shortOr(1, 3), shortOr(2, 40), 30*fps, 30*fps), 12)
		}
	}
}

func (b bench) original(d device, made string, c cut, target float64) {
	work := fmt.Sprintf("Rough cut, `original`, %s, %d %s", d.name, len(c.clips), made)
	log.Println(work)
	a := b.newAgent()
	defer os.RemoveAll(a.Home)
	project := c.build(a)
	a.close()
	var ours, graph []time.Duration
	sample := c.sample(shortOr(10*fps, 240*fps))
	for range *rounds {
		run(a.Command("caskfilm", "cache", "clear"))
		ours = append(ours, run(a.Command("caskfilm", "export", project, "--preset", "original", "-o", b.file("ours"), "--overwrite")))
		graph = append(graph, c.extrapolate(sample, run(sample.ffmpegPeer(originalEncoding(d), b.file("graph")))))
	}
	c.mustBeExact(b.file("ours"))
	sample.mustBeExact(b.file("graph"))
	held := quality{ours: sample.psnr(b.file("ours")), theirs: sample.psnr(b.file("graph"))}
	beside := fmt.Sprintf("%s, %.1f dB", peerSummary(c.graphName(sample), graph, ours), held.theirs)
	row(work, fmt.Sprintf("%s, %s", formatDuration(median(ours)), held), beside, speedVerdict(ours, graph, target, "graph"))
}

// gradedFilms times finished films of phone footage with a grade on every clip.
func (b bench) gradedFilms() {
	for _, d := range []device{iphoneHDR, android} {
		if wanted("graded/" + d.name) {
			b.gradedFilm(d)
		}
	}
}

func (b bench) gradedFilm(d device) {
	c := b.finished(newCut(d, shortOr(1, 3), shortOr(5, 40), 2*fps, 8*fps))
	c.clipFilters = d.deliveryFilters() + "," + gradeFilter
	work := fmt.Sprintf("Finished film with a grade, %s, %d clips", d.name, len(c.clips))
	log.Println(work)
	a := b.newAgent()
	defer os.RemoveAll(a.Home)
	project := c.build(a)
	for i := range c.clips {
		a.do("modifier_add", client.Args{"clip_id": fmt.Sprint("clip_", i+1), "kind": "colour", "params": grade})
	}
	a.close()
	var ours, graph []time.Duration
	for range *rounds {
		run(a.Command("caskfilm", "cache", "clear"))
		ours = append(ours, run(a.Command("caskfilm", "export", project, "-o", b.file("ours"), "--overwrite")))
		graph = append(graph, run(c.ffmpegPeer(webEncoding, b.file("graph"))))
	}
	c.mustBeExact(b.file("ours"))
	_, held := b.compareQuality(b.rawFrames(a, project, shortOr(4*fps, 20*fps)), b.file("ours"))
	row(work, fmt.Sprintf("%s, %s", formatDuration(median(ours)), held), peerSummary("graph", graph, ours),
		speedVerdict(ours, graph, 1.4, "graph"))
}
