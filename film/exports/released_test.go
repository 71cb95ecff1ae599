package exports_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testkit"
	"caskfilm/export/destination"
	"caskfilm/film"
	"caskfilm/film/exports"
)

// Between them the stored projects have every kind of thing. Each was made from the document of its name with `caskfilm new --from`.
func TestEveryReleasedFormatKeepsEveryField(t *testing.T) {
	t.Parallel()
	folders := regexp.MustCompile(`"path": "[^"]*/`)
	for _, name := range []string{"everything", "planning"} {
		want := string(testkit.Must(os.ReadFile(filepath.Join("testdata", name+".json")))(t))
		for version := 1; version <= film.Format.Version(); version++ {
			r := filmtest.New(t)
			stored := filepath.Join("testdata", fmt.Sprintf("%s.v%d.cask", name, version))
			if err := os.CopyFS(r.Path("Film.cask"), os.DirFS(stored)); err != nil {
				t.Fatal(err)
			}
			to := destination.Destination{Path: r.Path("film.json")}
			if err := exports.DumpTo(r.Editor.DirectCall(), r.Path("Film.cask"), to); err != nil {
				t.Fatal(err)
			}
			if got := folders.ReplaceAllString(string(testkit.Must(os.ReadFile(r.Path("film.json")))(t)), `"path": "`); got != want {
				t.Errorf("%s in format %d opens as\n%s", name, version, got)
			}
		}
	}
}
