//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
)

func TestInstallingSaysHowToPutTheProgramsOnPath(t *testing.T) {
	t.Parallel()
	user := t.TempDir()
	bin := filepath.Dir(testkit.Write(t, filepath.Join(user, "Ada's $5 bin", "caskfilm"), ""))
	run := func(path string, arguments ...string) string {
		cmd := exec.Command("sh", arguments...)
		cmd.Env = []string{"PATH=" + path, "HOME=" + user, "SHELL=/bin/zsh"}
		return string(testkit.Must(cmd.Output())(t))
	}
	notice := run(os.Getenv("PATH"), "../scripts/path-notice", bin)
	said, command, _ := strings.Cut(notice, ":\n")
	if !strings.Contains(said, "not on your PATH") {
		t.Fatalf("it says %q", notice)
	}
	path := run(os.Getenv("PATH"), "-c", command+`. ~/.zshrc; printf %s "$PATH"`)
	if again := run(path, "../scripts/path-notice", bin); again != "" {
		t.Errorf("after %s PATH is %s, and it says %q", command, path, again)
	}
}
