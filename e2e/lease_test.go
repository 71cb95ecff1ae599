//go:build unix

package e2e

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"caskfilm/e2e/sandbox"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/lease"
	"caskfilm/mcp/client"
)

var oneSecond = args{"asset_id": "asset_1", "out": 1}

// twoMachines share a project's folder and nothing else.
func twoMachines(t *testing.T) (studio, laptop machine, project string) {
	studio, laptop = newMachine(t, "CASKFILM_MACHINE=studio"), newMachine(t, "CASKFILM_MACHINE=laptop")
	return studio, laptop, studio.newProject(studio.Home, "Our Film")
}

func TestTheSecondToOpenFollowsUntilAPersonTakesOver(t *testing.T) {
	t.Parallel()
	studio, laptop, path := twoMachines(t)
	studio.serve(path)
	second := laptop.serve(path)
	first, follower := studio.connect(nil), laptop.connect(nil)

	first.Do("clip_add", oneSecond)
	testkit.Eventually(t, "the follower sees the edit", func() bool {
		return strings.Contains(follower.JSON("timeline_get", nil), "clip_1")
	})
	follower.Refuses("clip_add", oneSecond, fault.ReadOnly, "studio", "since 20", "caskfilm lease take '"+path+"'")
	follower.Contains(follower.JSON("lease_status", nil), `"writable":false`, `"machine":"studio"`, `"expires_in":`)
	follower.Look("timeline_render_frame", args{"at": 0})
	follower.Export(filepath.Join(laptop.Home, "film.mp4"), nil)
	follower.Do("selection_set", args{"clip_ids": []string{"clip_1"}})
	follower.Contains(laptop.must("lease", "status", path), "Held by studio")

	laptop.must("lease", "take", path)
	first.Refuses("history_undo", nil, fault.ReadOnly, "laptop")
	if report := follower.Do("clip_add", oneSecond); report.ID != "clip_2" {
		t.Errorf("the new holder made %s", report.ID)
	}

	// With no engine of its own, a machine keeps the lease for whatever it starts next.
	second.Close()
	first.Do("clip_add", oneSecond)
	if output, err := laptop.run("undo", path); err == nil || !strings.Contains(output, "studio") {
		t.Errorf("undo without the lease: %s", output)
	}
	laptop.must("history", path)
	laptop.must("lease", "take", path)
	first.Refuses("clip_add", oneSecond, fault.ReadOnly, "laptop")
	follower.Contains(laptop.must("undo", path), "Undid")
}

func TestADeadHolderHereFreesTheLeaseAtOnce(t *testing.T) {
	t.Parallel()
	studio, laptop, path := twoMachines(t)
	holder := studio.serve(path)
	next := studio.serve(path)
	a := studio.connect(nil, "--instance", fmt.Sprint(next.Pid))
	a.Refuses("clip_add", oneSecond, fault.ReadOnly, fmt.Sprint("pid ", holder.Pid))
	holder.Stop(os.Kill)
	laptop.serve(path)
	laptop.connect(nil).Refuses("clip_add", oneSecond, fault.ReadOnly, "studio")
	a.Do("clip_add", oneSecond)
}

func TestOnlyASilentHolderElsewhereLosesTheLease(t *testing.T) {
	if testkit.Stress(0, 1) == 0 {
		t.Skip("takes over a minute of waiting; `make stress` runs it")
	}
	t.Parallel()
	studio, laptop, path := twoMachines(t)
	holder := studio.serve(path)
	laptop.serve(path)
	a := laptop.connect(nil)
	time.Sleep(lease.TTL + lease.RenewEvery)
	a.Refuses("clip_add", oneSecond, fault.ReadOnly, "studio")
	holder.Stop(os.Kill)
	a.Refuses("clip_add", oneSecond, fault.ReadOnly, "studio")
	testkit.Eventually(t, "the lease expires", func() bool { return a.Try("clip_add", oneSecond) == nil })
}

func TestTwoEnginesNeverBothWrite(t *testing.T) {
	t.Parallel()
	studio, laptop, path := twoMachines(t)
	machines, engines := []machine{studio, laptop}, []*sandbox.Engine{studio.serve(path), laptop.serve(path)}

	var mu sync.Mutex
	writers := map[store.Revision]int{}
	var written, refused [2]atomic.Int32
	var stop atomic.Bool
	var load sync.WaitGroup
	defer load.Wait()
	defer stop.Store(true)
	for i, m := range machines {
		a := m.connect(nil)
		load.Go(func() {
			for !stop.Load() {
				report, err := client.Ask[edit.Report](t.Context(), a.Call, "clip_add", oneSecond)
				if fault.Is(err, fault.ReadOnly) || fault.Is(err, fault.Busy) {
					refused[i].Add(1)
					continue
				}
				mu.Lock()
				if _, twice := writers[report.Revision]; twice || err != nil {
					t.Errorf("revision %d was answered twice, or failed: %v", report.Revision, err)
				}
				writers[report.Revision] = i
				mu.Unlock()
				written[i].Add(1)
			}
		})
	}

	handovers := testkit.Stress(4, 60)
	for turn := range handovers {
		taker, loser := (turn+1)%2, turn%2
		if turn%4 >= 2 {
			engines[loser].Signal(syscall.SIGSTOP)
		}
		// An engine that was frozen inside a transaction keeps the file locked, and then nobody writes until it wakes.
		if output, err := machines[taker].run("lease", "take", path); err != nil {
			engines[loser].Signal(syscall.SIGCONT)
			testenv.Client{T: t}.Contains(output, "locked")
			machines[taker].must("lease", "take", path)
		}
		target, refusals := written[taker].Load()+5, refused[loser].Load()+3
		testkit.Eventually(t, "the taker writes", func() bool { return written[taker].Load() >= target })
		engines[loser].Signal(syscall.SIGCONT)
		testkit.Eventually(t, "the loser is refused", func() bool { return refused[loser].Load() >= refusals })
	}
	stop.Store(true)
	load.Wait()

	stored := testkit.Must(film.Format.Open(path))(t)
	defer stored.Close()
	changes, previous := 0, 0
	for revision := store.Revision(2); revision <= stored.Snapshot().Revision; revision++ {
		if writers[revision] != previous {
			changes, previous = changes+1, writers[revision]
		}
	}
	clips := project.Counts(stored.Snapshot())["clips"]
	if clips != len(writers) || int(stored.Snapshot().Revision) != clips+1 || changes != handovers {
		t.Errorf("%d edits were answered and %d stored, and the writer changed %d times in %d handovers", len(writers), clips, changes, handovers)
	}
}

func TestAProjectOnAReadOnlyDiskOpensReadOnly(t *testing.T) {
	t.Parallel()
	m, disk := newMachine(t), smallDisk(t, "4m")
	path := m.newProject(disk, "Archive")
	m.must("call", "clip_add", `{"asset_id": "asset_1", "out": 1}`, "--project", path)
	testkit.Must(exec.Command("mount", "-o", "remount,ro", disk).CombinedOutput())(t)

	m.serve(path)
	a := m.connect(nil)
	before := a.observe()
	a.Refuses("clip_add", oneSecond, fault.ReadOnly, "read-only disk", "project_duplicate")
	a.Export(filepath.Join(m.Home, "film.mp4"), nil)
	a.Do("project_open", args{"path": testenv.Ask[session.ListedProject](a.Client, "project_duplicate", args{"name": "Copy"}).Path})
	if after := a.observe(); before.Writable || !after.Writable || !maps.Equal(before.Counts, after.Counts) {
		t.Errorf("the original is %+v and the copy %+v", before, after)
	}
}
