package document_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"caskfilm/export"
	"caskfilm/internal/project"
	"caskfilm/internal/rig"
)

// Each stored project has every kind of thing in it, and was made from everything.json with `caskfilm new --from`.
func TestEveryReleasedFormatKeepsEveryField(t *testing.T) {
	t.Parallel()
	want := string(rig.Must(os.ReadFile(filepath.Join("testdata", "everything.json")))(t))
	folders := regexp.MustCompile(`"path": "[^"]*/`)
	for version := 1; version <= project.FormatVersion(); version++ {
		r := rig.New(t)
		if err := os.CopyFS(r.Path("Film.cask"), os.DirFS(filepath.Join("testdata", fmt.Sprintf("v%d.cask", version)))); err != nil {
			t.Fatal(err)
		} else if err := r.Editor.DumpTo(r.Path("Film.cask"), export.Destination{Path: r.Path("film.json")}); err != nil {
			t.Fatal(err)
		}
		if got := folders.ReplaceAllString(string(rig.Must(os.ReadFile(r.Path("film.json")))(t)), `"path": "`); got != want {
			t.Errorf("format %d opens as\n%s", version, got)
		}
	}
}
