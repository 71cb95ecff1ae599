//go:build unix

package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/export"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
)

// Each insertion makes three clips and changes a fourth, so half of one would show.
var insertion = args{"asset_ids": []string{"asset_1", "asset_1", "asset_1"}, "at": 0, "in": 0.1, "out": 0.6}

func TestKillingTheEngineLosesNoAnsweredEdit(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	path := m.newProject(m.Home, "Film")
	a, random := m.connect(nil), rand.New(rand.NewPCG(5, 6))
	answered := 0
	for round := range testkit.Stress(8, 200) {
		engine := m.serve(path)
		seen := a.observe()
		stored := seen.Counts["clips"] / 3
		if stored < answered || stored > answered+1 || seen.Counts["clips"]%3 != 0 || seen.Undo != stored+1 ||
			seen.Timeline.Duration.Ticks().Decimal() != fmt.Sprint(1.5*float64(stored)) {
			t.Fatalf("round %d: %d edits were answered, and the project has %v, %+v and %+v", round, answered, seen.Counts, seen.Depth, seen.Timeline)
		}
		if answered = stored; stored > 0 {
			before := a.JSON("timeline_get", args{"end": 10})
			if undone := a.Do("history_undo", nil); len(undone.Removed) != 3 {
				t.Fatalf("round %d: undo gave %+v", round, undone)
			}
			a.Do("history_redo", nil)
			if _, tracks, _ := strings.Cut(before, `"tracks"`); !strings.HasSuffix(a.JSON("timeline_get", args{"end": 10}), tracks) {
				t.Fatalf("round %d: redo did not bring the film back", round)
			}
		}
		if round%4 == 3 && stored > 0 { // on a busy machine, no edit may have been made yet
			a.Do("export_start", args{"path": filepath.Join(m.Home, "film.mp4"), "preset": "lossless", "overwrite": true})
			testkit.Eventually(t, "ffmpeg is at work", func() bool { return children(t, m.Home) > 0 })
		}

		time.AfterFunc(time.Duration(random.IntN(60_000))*time.Microsecond, func() { engine.Signal(os.Kill) })
		var err error
		for ; err == nil; answered++ {
			err = a.Try("clip_insert", insertion)
		}
		if answered--; !fault.Is(err, fault.NoEngine) {
			t.Fatalf("round %d: %v", round, err)
		}
		engine.Stop(os.Kill)
		testkit.Eventually(t, "no ffmpeg is left", func() bool { return children(t, m.Home) == 0 })
	}
	t.Logf("%d edits survived", answered)
}

func TestAFullDiskRefusesTheEditAndKeepsMemoryAndFileAlike(t *testing.T) {
	t.Parallel()
	m, disk := newMachine(t), smallDisk(t, "400k")
	path := m.newProject(disk, "Film")
	ballast := testkit.Write(t, filepath.Join(disk, "ballast"), strings.Repeat("x", 280<<10))
	m.serve(path)
	a := m.connect(nil)
	answered := 0
	for ; a.Try("clip_insert", insertion) == nil; answered++ {
	}
	a.Refuses("clip_insert", insertion, fault.DiskFull, "full", "nothing was changed")
	toDisk := args{"path": filepath.Join(disk, "film.mp4"), "end": 10}
	if _, err := client.Run[export.Result](context.Background(), a.Call, "export_start", toDisk); !fault.Is(err, fault.DiskFull) {
		t.Errorf("an export to the full disk ended with %v", err)
	}
	if left, _ := os.ReadDir(disk); len(left) != 2 {
		t.Errorf("the disk holds %v", left)
	}

	fromFile := newMachine(t)
	fromFile.serve(path)
	inMemory := a.JSON("timeline_get", nil)
	clips := a.observe().Counts["clips"]
	if answered == 0 || clips != 3*answered || fromFile.connect(nil).JSON("timeline_get", nil) != inMemory {
		t.Errorf("after %d edits memory has %d clips, or differs from the file", answered, clips)
	}
	os.Remove(ballast)
	if report := testenv.Ask[edit.Report](a.Client, "clip_insert", insertion); report.IDs[0] != fmt.Sprint("clip_", 3*answered+1) {
		t.Errorf("with space again, the edit made %v", report.IDs)
	}
}
