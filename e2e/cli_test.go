//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/filmapp"
	"caskfilm/internal/home"
	"caskfilm/mcp/handshake"
)

// TestCommandLine runs the conversations in testdata. PATH holds only what they need, so no real client is ever called.
func TestCommandLine(t *testing.T) {
	t.Parallel()
	bin, shot := programs(t), footage(t)
	tools := t.TempDir()
	for _, name := range []string{"ffmpeg", "ffprobe", "sh", "bash", "echo"} {
		os.Symlink(testkit.Must(exec.LookPath(name))(t), filepath.Join(tools, name))
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			user := filepath.Join(env.WorkDir, "user")
			env.Vars = append(env.Vars, "PATH="+filepath.Join(env.WorkDir, "programs")+":"+bin+":"+tools, "BIN="+bin, "SHOT="+shot,
				"HOME="+user, "CASKFILM_HOME="+filepath.Join(env.WorkDir, "state"))
			config := user + "/.config"
			if runtime.GOOS == "darwin" {
				config = user + "/Library/Application Support"
			}
			env.Vars = append(env.Vars, "CONFIG="+config)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// shows FILE RUNS checks an export's frames.
			"shows": func(s *testscript.TestScript, _ bool, args []string) {
				if got, err := testmedia.Read(s.MkAbs(args[0])); err != nil || got.String() != args[1] {
					s.Fatalf("it shows %s (%v)", got, err)
				}
			},
			// engines N waits until so many are running.
			"engines": func(s *testscript.TestScript, _ bool, args []string) {
				testkit.Eventually(t, "the engines have started", func() bool {
					return strconv.Itoa(len(handshake.ForAgents(filmapp.App, home.At(s.Getenv("CASKFILM_HOME"))).Running())) == args[0]
				})
			},
		},
	})
}
