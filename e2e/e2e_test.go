//go:build unix

// Package e2e tests the built programs from outside: real processes, signals, sockets and disks.
package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/sandbox"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/projects"
	"caskfilm/mcp/client"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type args = testenv.Args

// programs returns the folder with all of them, freshly built.
func programs(t *testing.T) string {
	return testenv.Shared(t, "bin", nil, func(dir string) error {
		build := exec.Command("go", "build", "-ldflags=-s -w", "-o", dir+"/", "caskfilm/cmd/...")
		build.Stderr = os.Stderr
		return build.Run()
	})
}

func footage(t *testing.T) string {
	return testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 120})
}

// machine is a user's programs and home.
type machine struct {
	sandbox.Installation
	t *testing.T
}

func newMachine(t *testing.T, env ...string) machine {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	return machine{sandbox.Installation{Bin: programs(t), Home: dir, Env: env}, t}
}

func (m machine) serve(args ...string) *sandbox.Engine {
	m.t.Helper()
	engine := testkit.Must(m.Serve(args...))(m.t)
	m.t.Cleanup(func() { engine.Stop(os.Kill) })
	return engine
}

// agent is a client on a bridge.
type agent struct {
	filmtest.Client
	session *mcp.ClientSession
}

func (m machine) connect(options *mcp.ClientOptions, bridgeArgs ...string) agent {
	m.t.Helper()
	session := testkit.Must(m.Connect(m.t.Context(), "agent", options, bridgeArgs...))(m.t)
	m.t.Cleanup(func() { session.Close() })
	return agent{filmtest.Client{Client: testenv.Client{T: m.t, Call: client.ForSession(session)}}, session}
}

func (a agent) observe() projects.Observation {
	a.T.Helper()
	return testenv.Ask[projects.Observation](a.Client, "observe", nil)
}

// run runs a command of caskfilm, and returns all that it printed.
func (m machine) run(args ...string) (string, error) {
	output, err := m.Command("caskfilm", args...).CombinedOutput()
	return string(output), err
}

func (m machine) must(args ...string) string {
	m.t.Helper()
	output, err := m.run(args...)
	if err != nil {
		m.t.Fatalf("caskfilm %v: %v: %s", args, err, output)
	}
	return output
}

// newProject makes a project in a folder, with one asset, and leaves it closed at revision 1.
func (m machine) newProject(dir, name string) string {
	m.t.Helper()
	path := filepath.Join(dir, name+".cask")
	m.must("call", "project_create", `{"name": "`+name+`", "path": "`+path+`", "width": 320, "height": 180, "fps": 30}`)
	m.must("call", "library_import", `{"paths": ["`+footage(m.t)+`"]}`, "--project", path)
	return path
}

// children counts the processes of ffmpeg whose arguments have some text.
func children(t *testing.T, text string) int {
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	if len(commands) == 0 {
		t.Skip("this system has no /proc in which to look for ffmpeg")
	}
	return len(slices.DeleteFunc(commands, func(path string) bool {
		line, _ := os.ReadFile(path)
		return !bytes.Contains(line, []byte("ffmpeg\x00")) || !bytes.Contains(line, []byte(text))
	}))
}

// smallDisk mounts a disk of a size in memory.
func smallDisk(t *testing.T, size string) string {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	if output, err := exec.Command("mount", "-t", "tmpfs", "-o", "size="+size, "tmpfs", dir).CombinedOutput(); err != nil {
		t.Skipf("a test disk cannot be mounted here (it takes root on Linux): %s", output)
	}
	t.Cleanup(func() { exec.Command("umount", "-l", dir).Run() })
	return dir
}
