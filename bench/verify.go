package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"

	"caskfilm/e2e/testmedia"
	"caskfilm/media/mediatime"
)

// mismatch says how an export differs from the cut, or "" if it does not.
func (c cut) mismatch(path string) string {
	var want testmedia.Marks
	for _, clip := range c.clips {
		want = append(want, testmedia.Run(clip.source, clip.first, clip.frames)...)
	}
	got := must(testmedia.Read(path))
	for _, cut := range c.dissolves() {
		for i := cut - c.handle; i < min(cut+c.handle, len(got)); i++ {
			got[i] = testmedia.Unmarked
			want[i] = testmedia.Unmarked
		}
	}
	if len(got) != len(want) || (!c.unmarked && !slices.Equal(got, want)) {
		return "wrong frames"
	}
	if c.still {
		return ""
	}
	if drift := must(testmedia.Drift(path, want, rate)); drift > 5*mediatime.Millisecond {
		return "sound " + drift.Round(mediatime.Millisecond).String() + " out"
	}
	return ""
}

var averagePSNR = regexp.MustCompile(`average:([\d.]+|inf)`)

func (c cut) psnr(path string) float64 {
	inputs, filters := c.graph()
	plain := "settb=1/30,setpts=N"
	if c.finish != nil { // only what neither dissolves nor has text on it can be held to the sources
		for _, cut := range c.dissolves() {
			plain += fmt.Sprintf(",select='not(between(pts,%d,%d))'", cut-c.handle, cut+c.handle)
		}
		plain += ",crop=iw:ih/4:0:0"
	}
	filters += fmt.Sprintf(";[a]anullsink;[v]%s[sources];[%d:v]%[1]s[film];[film][sources]psnr=shortest=1", plain, len(c.clips))
	return psnrOf(append(inputs, "-i", path, "-filter_complex", filters)...)
}

// psnrOf runs a graph that ends in the psnr filter.
func psnrOf(args ...string) float64 {
	output := must(exec.Command("ffmpeg", append(args, "-an", "-f", "null", "-")...).CombinedOutput())
	return must(strconv.ParseFloat(string(averagePSNR.FindSubmatch(output)[1]), 64))
}

// quality is the PSNR of an export and of its peer.
type quality struct{ ours, theirs float64 }

func (q quality) String() string {
	if q.ours < q.theirs-0.5 {
		return fmt.Sprintf("%.1f dB against %.1f, so it **does not count**", q.ours, q.theirs)
	}
	return fmt.Sprintf("%.1f dB", q.ours)
}

// mustBeExact ends the run unless a film has the cut's frames and sound.
func (c cut) mustBeExact(path string) {
	if flaw := c.mismatch(path); flaw != "" {
		panic(path + " has " + flaw)
	}
}
