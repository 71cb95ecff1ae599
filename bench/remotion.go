package main

import (
	"embed"
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

var remotionDir = flag.String("remotion", ".tools/remotion", "the folder in which Remotion is installed")

//go:embed remotion/*.mjs
var remotionScripts embed.FS

// bundleRemotion returns a folder with the scripts, and with the page that they draw.
func (b bench) bundleRemotion() string {
	dir := filepath.Join(b.dir, "remotion")
	check(os.CopyFS(dir, must(fs.Sub(remotionScripts, "remotion"))))
	check(os.Symlink(must(filepath.Abs(filepath.Join(*remotionDir, "node_modules"))), filepath.Join(dir, "node_modules")))
	check(os.Mkdir(filepath.Join(dir, "public"), 0o777))
	check(os.WriteFile(filepath.Join(dir, "public", "Inter.ttf"), must(os.ReadFile("flow/fonts/Inter.var.ttf")), 0o666))
	check(os.WriteFile(filepath.Join(dir, "package.json"), []byte("{}"), 0o666))
	run(isolated(dir, "bundle.mjs"))
	return dir
}

// renderWithRemotion returns the processor time of its export, without bundling.
func renderWithRemotion(dir string, p piece, out string) time.Duration {
	check(os.WriteFile(filepath.Join(dir, "piece.json"), must(json.Marshal(p)), 0o666))
	return cpuTime(isolated(dir, "render.mjs", must(exec.LookPath("chromium-headless-shell")), out, graphicsTuning))
}

// isolated runs a script with no network but loopback, since Remotion's file server binds every address.
// Its shell is the first process of their namespace, so the time of Chromium's orphans is counted too.
func isolated(dir string, args ...string) *exec.Cmd {
	const script = `ip link set lo up && node "$@" && sleep 1`
	namespaces := []string{"--map-root-user", "--net", "--pid", "--fork", "--mount-proc", "sh", "-c", script, "sh"}
	cmd := exec.Command("unshare", append(namespaces, args...)...)
	cmd.Dir = dir
	return cmd
}
