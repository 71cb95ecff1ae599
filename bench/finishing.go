package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/e2e/testmedia"
	"caskfilm/mcp/client"
	"caskfilm/media/ffmpeg"
)

// finishing is what makes a rough cut a finished film, besides its dissolves: titles, captions throughout, and ducked music.
type finishing struct {
	transcript, music string
	// subtitles is the captions and titles as an ASS file, for the peers.
	subtitles string
}

// finished dissolves at a quarter of the cuts.
func (b bench) finished(c cut) cut {
	c.clips, c.handle = slices.Clone(c.clips), 8
	c.finish = &finishing{
		transcript: b.transcript(sourceFrames / fps),
		music:      filepath.Join(b.dir, "music.m4a"),
		subtitles:  filepath.Join(b.dir, "text.ass"),
	}
	for i := 2; i+1 < len(c.clips) && len(c.dissolves()) < len(c.clips)/4; i++ {
		if c.clips[i].first+c.clips[i].frames+c.handle <= sourceFrames && c.clips[i+1].first >= c.handle {
			c.clips[i].dissolves = true
			i += 2
		}
	}
	const melody = "aevalsrc='sin(2*PI*220*pow(2,mod(floor(2*t),5)/6)*t)*exp(-4*mod(t,0.5))/30':s=48000:c=stereo:d=240"
	must(testmedia.FFmpeg("-f", "lavfi", "-i", melody, c.finish.music))
	return c
}

// transcript writes some seconds of brisk speech as Whisper's JSON.
func (b bench) transcript(seconds int) string {
	const pace = 0.375
	random := rand.New(rand.NewPCG(2, 2))
	path := filepath.Join(b.dir, fmt.Sprint(seconds, ".json"))
	vocabulary := strings.Fields("we the a and to of film cut light camera morning, really people story, because about today. again. making little everything")
	var words []client.Args
	for at := 0.0; at+pace <= float64(seconds); at += pace {
		words = append(words, client.Args{"word": vocabulary[random.IntN(len(vocabulary))], "start": at, "end": at + 0.3})
	}
	check(os.WriteFile(path, must(json.Marshal(client.Args{"words": words})), 0o666))
	return path
}

func (c cut) frames() (total int) {
	for _, clip := range c.clips {
		total += clip.frames
	}
	return total
}

// dissolves lists the frames of the cuts that have one.
func (c cut) dissolves() (cuts []int) {
	end := 0
	for _, clip := range c.clips {
		end += clip.frames
		if clip.dissolves {
			cuts = append(cuts, end)
		}
	}
	return cuts
}

// withHandles returns the clips as the peers need them, overlapping where they dissolve.
func (c cut) withHandles() []clip {
	clips := slices.Clone(c.clips)
	for i, clip := range c.clips {
		if clip.dissolves {
			clips[i].frames += c.handle
			clips[i+1].first, clips[i+1].frames = clips[i+1].first-c.handle, clips[i+1].frames+c.handle
		}
	}
	return clips
}

// firstTitle is the clip that a finish makes of it.
func (c cut) firstTitle() string { return fmt.Sprint("clip_", len(c.clips)+1) }

func (f finishing) apply(a agent, c cut) {
	for i, clip := range c.clips {
		if clip.dissolves {
			clipID := fmt.Sprint("clip_", i+1)
			a.do("transition_set", client.Args{"clip_id": clipID, "kind": "dissolve", "duration": frameTime(2 * c.handle)})
		}
	}
	titles := []struct {
		text   string
		second int
	}{{text: "A finished film", second: c.frames() / fps / 10}, {text: "Its second part", second: c.frames() / fps * 6 / 10}}
	for _, title := range titles {
		a.do("title_add", client.Args{"text": title.text, "style": "title", "at": title.second})
	}
	for source := range c.sources {
		a.do("transcript_import", client.Args{"asset_id": fmt.Sprint("asset_", source+1), "path": f.transcript})
	}
	a.do("captions_add", nil)
	a.do("library_import", client.Args{"paths": f.music})
	a.do("track_add", client.Args{"kind": "music"})
	a.do("clip_add", client.Args{"asset_id": fmt.Sprint("asset_", len(c.sources)+1), "track": "M1"})
	a.do("track_set_ducking", client.Args{"track": "M1"})

	a.do("captions_export", client.Args{"path": f.subtitles, "overwrite": true})
	text := must(os.ReadFile(f.subtitles))
	clock := func(second int) string { return fmt.Sprintf("0:%02d:%02d.00", second/60, second%60) }
	for _, title := range titles {
		const dialogue = "Dialogue: 0,%s,%s,Default,,0,0,0,,{\\an5\\fs110\\fad(400,400)}%s\n"
		text = fmt.Appendf(text, dialogue, clock(title.second), clock(title.second+3), title.text)
	}
	check(os.WriteFile(f.subtitles, text, 0o666))
}

// graph joins each run of plain cuts with concat, and the runs with xfade.
func (f finishing) graph(c cut) (inputs []string, filters string) {
	c.clips = c.withHandles()
	inputs, _ = c.graph()
	var run string
	var count, runs, start, end int
	for i, clip := range c.clips {
		filters += fmt.Sprintf("%s[c%d];", c.clipGraph(i), i)
		run += fmt.Sprintf("[c%d][%[1]d:a]", i)
		count++
		end += clip.frames
		if !clip.dissolves && i < len(c.clips)-1 {
			continue
		}
		filters += fmt.Sprintf("%sconcat=n=%d:v=1:a=1[j%d][b%[3]d];[j%[3]d]settb=1/30,setpts=N,fps=30[r%[3]d];", run, count, runs)
		if runs == 0 {
			filters += "[r0]null[v0];[b0]anull[a0];"
		} else {
			filters += fmt.Sprintf("[v%d][r%d]xfade=duration=%s:offset=%s[v%[2]d];[a%[1]d][b%[2]d]acrossfade=d=%[3]s[a%[2]d];",
				runs-1, runs, frameTime(2*c.handle).Ticks().Decimal(), frameTime(start).Ticks().Decimal())
		}
		end -= 2 * c.handle
		run, count, start = "", 0, end
		runs++
	}
	filters += fmt.Sprintf("[v%d]format=yuv420p,%s[v];", runs-1, ffmpeg.F("ass=%v", f.subtitles))
	filters += fmt.Sprintf("[a%d]asplit[speech][key];[%d:a][key]sidechaincompress[ducked];", runs-1, len(c.clips))
	filters += "[speech][ducked]amix=duration=first:normalize=0[a]"
	return append(inputs, "-i", f.music), filters
}
