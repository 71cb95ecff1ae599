//go:build unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/engine/projectdir"
	"caskfilm/internal/fault"
)

// gitIn returns a way to run git in a new repository, apart from the user's settings.
func gitIn(t *testing.T, dir string) func(args ...string) string {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	git := func(args ...string) string {
		t.Helper()
		cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
		cmd.Dir, cmd.Env = dir, []string{"GIT_CONFIG_NOSYSTEM=1", "HOME=" + dir, "PATH=" + os.Getenv("PATH")}
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("git %v: %v: %s", args, err, output)
		}
		return string(output)
	}
	git("init")
	return git
}

func (a agent) wantNodes(names ...string) {
	a.T.Helper()
	listed := a.JSON("composition_get", nil)
	a.Contains(listed, names...)
	if count := a.capabilities().Nodes["container"]; count != len(names) {
		a.T.Fatalf("there are %d nodes, want %v: %s", count, names, listed)
	}
}

func TestGitChangesAnOpenFlowProject(t *testing.T) {
	t.Parallel()
	m, repository := newMachine(t), testkit.Must(filepath.EvalSymlinks(t.TempDir()))(t)
	git, path := gitIn(t, repository), filepath.Join(repository, "Launch.caskflow")
	m.flow("signin")
	engine := m.serveFlow("--config", "debug")
	a := m.connectFlow()
	add := func(name string) { a.JSON("node_add_container", args{"name": name}) }
	a.JSON("project_create", args{"name": "Launch", "path": path})
	add("First")
	git("add", ".")
	git("commit", "-m", "First")
	a.wantNodes("First")
	m.flow("history", path)
	if status := git("status", "--porcelain"); status != "" {
		t.Errorf("after reads, git sees %s", status)
	}

	add("Second")
	git("stash")
	a.Refuses("node_add_container", nil, fault.ChangedOnDisk, "caskflow reload", "caskflow keep")
	m.flowRefuses("FAIL  unchanged on disk", "doctor")
	m.flowRefuses("changed on disk", "undo")
	if a.Try("project_reload", nil) == nil || a.Try("project_keep", nil) == nil {
		t.Error("an agent has chosen")
	}
	m.flowRefuses("project_keep", "call", "project_keep")
	a.wantNodes("First", "Second")
	git("stash", "pop")
	add("Third")

	git("checkout", ".")
	a.Contains(m.flow("reload"), "checkpoint_1")
	a.wantNodes("First")
	a.JSON("checkpoint_restore", args{"checkpoint_id": "checkpoint_1"})
	git("checkout", ".")
	a.Contains(m.flow("keep", path), "checkpoint_2")
	a.wantNodes("First", "Second", "Third")

	git("rm", "-rf", ".")
	a.Refuses("node_add_container", nil, fault.ChangedOnDisk, "is gone")
	engine.Stop(os.Kill)
	a.Contains(m.flow("keep", path), "put back")
	a.Contains(m.flow("undo", path), "Undid")
	if _, err := os.Stat(projectdir.File(path)); err != nil {
		t.Error(err)
	}
}

func TestTwoFlowEnginesHaveOneProjectOpen(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.flow("signin")
	m.flow("access", "on")
	first := m.connectFlow("--instance", fmt.Sprint("pid:", m.serveFlow().Pid))
	first.JSON("project_create", args{"name": "Launch"})
	path := first.capabilities().Project.Path
	second := m.connectFlow("--instance", fmt.Sprint("pid:", m.serveFlow(path).Pid))

	for _, pair := range [][2]agent{{first, second}, {second, first}} {
		writer, other := pair[0], pair[1]
		writer.JSON("node_add_container", args{"name": "Kept"})
		writer.JSON("node_add_container", args{"name": "Undone"})
		other.Refuses("node_add_container", nil, fault.ChangedOnDisk, "edited elsewhere")
		m.flow("undo", path)
		if said := m.flow("reload", path); !strings.Contains(said, "on disk. The one in memory is") {
			t.Errorf("reload said %s", said)
		}
		if !writer.capabilities().Writable || !other.capabilities().Writable {
			t.Error("after the reload, an engine's writes are refused")
		}
	}
	first.wantNodes("Kept", "Kept")
}
