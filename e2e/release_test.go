//go:build unix && release

package e2e

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"caskfilm/e2e/sandbox"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/release"
)

func shell(t *testing.T, program string, arguments ...string) {
	t.Helper()
	if output, err := exec.Command(program, arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%s %q: %v: %s", program, arguments, err, output)
	}
}

// worksFrom uses the programs in a folder as a new user would, with no checkout to lean on.
func worksFrom(t *testing.T, bin string) {
	m := machine{sandbox.Installation{Bin: bin, Home: testkit.Must(filepath.EvalSymlinks(t.TempDir()))(t)}, t}
	t.Chdir(m.Home)
	m.must("connect", "cursor")
	m.serve()
	a := m.connect(nil)
	a.Contains(m.must("--version"), release.Version)
	a.Contains(string(testkit.Must(os.ReadFile(filepath.Join(m.Home, ".cursor", "mcp.json")))(t)), filepath.Join(bin, "cask-mcp"))
	a.Start(nil, footage(t))
	a.Do("clip_add", args{"asset_id": "asset_1", "in": 1, "out": 2})
	a.Do("title_add", args{"text": "Installed", "at": 0, "duration": 1})
	m.must("export", "-o", "film.mp4")
	testenv.Shows(t, "film.mp4", testmedia.Run(1, 30, 30))
	_, page := fetch(t, m.watch("--no-open"), "")
	a.Contains(page, "Take Back Editing")
	flowWorks(m)
}

// flowWorks uses the font and the icons that are built in, which no checkout is there to supply.
func flowWorks(m machine) {
	m.flow("connect", "cursor")
	m.serveFlow()
	a := m.connectFlow()
	a.JSON("project_create", args{"name": "Launch", "width": 160, "height": 90, "duration": 0.2})
	a.JSON("node_add_text", args{"text": "Installed", "font_size": 24, "fill": "white"})
	a.JSON("node_add_icon", args{"icon": "rocket", "size": 32, "y": 50, "fill": "white"})
	m.flow("export", "-o", "launch.mp4")
	if ink := testenv.Ink(testenv.Frame(m.t, "launch.mp4", 0, image.Pt(160, 90))); ink.Dx() < 70 || ink.Max.Y < 70 {
		m.t.Errorf("the text and the icon cover %v", ink)
	}
}

func TestItWorksFromTheArchive(t *testing.T) {
	name, dir := "caskfilm-"+release.Version+"-"+runtime.GOOS+"-"+runtime.GOARCH, testkit.Must(filepath.EvalSymlinks(t.TempDir()))(t)
	shell(t, "tar", "-C", dir, "-xzf", filepath.Join("..", "dist", name+".tar.gz"))
	for _, part := range []string{"completions/caskflow.zsh", "licences/flow/icons/LICENSE", "licences/flow/fonts"} {
		testkit.Must(os.Stat(filepath.Join(dir, name, part)))(t)
	}
	worksFrom(t, filepath.Join(dir, name))
}

// The clone has what is committed, not what is in the working tree.
func TestItWorksInstalledFromAClone(t *testing.T) {
	clone, prefix := filepath.Join(t.TempDir(), "clone"), filepath.Join(testkit.Must(filepath.EvalSymlinks(t.TempDir()))(t), "my prefix")
	shell(t, "git", "clone", "--quiet", "--depth=1", "file://"+testkit.Must(filepath.Abs(".."))(t), clone)
	shell(t, "make", "-C", clone, "install", "PREFIX="+prefix)
	os.RemoveAll(clone)
	for _, app := range []string{"caskfilm", "caskflow"} {
		testkit.Must(os.Stat(filepath.Join(prefix, "share/bash-completion/completions", app)))(t)
	}
	worksFrom(t, filepath.Join(prefix, "bin"))
}
