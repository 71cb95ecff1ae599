//go:build unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/export"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
)

// wrapped returns a machine with two cores, whose ffmpeg runs some lines of shell in its own folder first. It returns that folder too.
func wrapped(t *testing.T, lines string) (machine, string) {
	dir := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\n(cd %q\n%s\n)\nexec %q \"$@\"\n", dir, lines, testkit.Must(exec.LookPath("ffmpeg"))(t))
	testkit.Must(0, os.WriteFile(filepath.Join(dir, "ffmpeg"), []byte(script), 0o777))(t)
	testkit.Must(0, os.Symlink(testkit.Must(exec.LookPath("ffprobe"))(t), filepath.Join(dir, "ffprobe")))(t)
	return newMachine(t, "CASKFILM_FFMPEG="+dir, "GOMAXPROCS=2"), dir
}

func TestLooksQueueAndCheapCallsPassThem(t *testing.T) {
	t.Parallel()
	m, dir := wrapped(t, `echo >> started; while [ -e hold ]; do sleep 0.1; done`)
	m.serve(m.newProject(m.Home, "Film"))
	a := m.connect(nil)
	a.Do("clip_add", args{"asset_id": "asset_1"})
	a.Look("timeline_render_frame", args{"at": 0})
	os.Remove(filepath.Join(dir, "started"))
	started := func() int {
		lines, _ := os.ReadFile(filepath.Join(dir, "started"))
		return len(lines)
	}

	hold, count := testkit.Write(t, filepath.Join(dir, "hold"), ""), 12
	var looks sync.WaitGroup
	for i := range count {
		looks.Go(func() {
			if _, err := client.Look(t.Context(), a.Call, "timeline_render_frame", args{"at": float64(i+1) / 10}); err != nil {
				t.Error(err)
			}
		})
	}
	testkit.Eventually(t, "all have arrived", func() bool {
		return strings.Count(a.JSON("meta_activity", nil), `"running"`) > count && started() >= 2
	})
	a.Do("marker_add", args{"at": 1, "name": "Meanwhile"})
	a.Contains(a.JSON("timeline_get", nil), "clip_1")
	if started() != 2 {
		t.Errorf("%d processes were started on two cores", started())
	}
	os.Remove(hold)
	looks.Wait()
}

func TestAnExportOutlivesAHungFFmpeg(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	m, dir := wrapped(t, `if rm hang 2> /dev/null; then sleep 600; fi`)
	m.serve(m.newProject(m.Home, "Film"))
	a := m.connect(nil)
	a.Do("clip_add", args{"asset_id": "asset_1", "in": 0.5, "out": 1.5})
	a.Do("title_add", args{"text": ".", "at": 0, "duration": 1})
	a.Look("timeline_render_frame", args{"at": 0})
	hang := testkit.Write(t, filepath.Join(dir, "hang"), "")
	path := filepath.Join(m.Home, "film.mp4")
	a.Export(path, nil)
	if _, err := os.Stat(hang); err == nil {
		t.Error("nothing hung")
	}
	testenv.Shows(t, path, testmedia.Run(1, 15, 30))
}

func TestAFullCacheDiskIsNotBlamedOnTheMedia(t *testing.T) {
	t.Parallel()
	m, disk := newMachine(t), smallDisk(t, "64k")
	testkit.Must(0, os.Symlink(disk, filepath.Join(m.Home, "cache")))(t)
	m.serve(m.newProject(m.Home, "Film"))
	a := m.connect(nil)
	a.Do("clip_add", args{"asset_id": "asset_1"})
	os.WriteFile(filepath.Join(disk, "ballast"), make([]byte, 64<<10), 0o600) // as much as fits
	a.Look("timeline_render_frame", args{"at": 1})
	a.Refuses("timeline_measure_loudness", nil, fault.DiskFull, filepath.Join(m.Home, "cache"))
	_, err := client.Run[export.Result](t.Context(), a.Call, "export_start", args{"path": filepath.Join(m.Home, "film.mp4")})
	if !fault.Is(err, fault.DiskFull) || strings.Contains(err.Error(), footage(t)) {
		t.Errorf("the export ended with %v", err)
	}
	if _, err := exec.LookPath("rsvg-convert"); err == nil {
		const dot = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="2"/></svg>`
		drawing := testkit.Write(t, filepath.Join(m.Home, "dot.svg"), dot)
		a.Refuses("library_import", args{"paths": drawing}, fault.DiskFull, "cache")
	}
}
