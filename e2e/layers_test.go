//go:build unix

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
)

const filmRules = `timeline|(captions|canvas|scenes)(/\w+)?`

const anyOfFilm = `^caskfilm/(` + filmRules + `|film.*|mcp/\w+/film)$`

// layers go from the bottom up. A package may import its own layer and those below.
var layers = []string{
	`internal/\w+`,
	`media(/\w+)+`,
	`lease`,
	`engine/(entity|store|jobs|project|projectdir)`,
	`(library|generation)(/\w+)?`,
	`export(/\w+)?`,
	`engine/session`,
	`common/\w+`,
	`flow/(flowapp|property|model|imported|fonts|icons|layout|numbers|gradient|chart|code)`,
	`flow|flow/(motion|evaluate|drawing|lottie(/\w+)?|compile|document)`,
	`flow/edit`,
	`flow/(projects|compositions|checks(/\w+)?|nodes|animations|cameras|assets|audio|generate|exports|importer|monitor)`,
	`flow/editor`,
	filmRules,
	`film|film/(filmapp|flowlink|compile|document|interchange(/\w+)?)`,
	`film/edit`,
	`film/(assets|timelines|framing|clips|speed|effects|tracking|colour|transcripts|boards|generate|shots|exports|projects)`,
	`film/editor`,
	`mcp(/\w+)+`,
	`cmd/internal/cli|cmd/[\w-]+`,
	`bench|(examples|scripts)/\w+|e2e(/\w+)?`,
}

// forbidden has what the packages on the left must not depend on, however indirectly, though their layers would allow it.
var forbidden = map[string]string{
	`mcp/\w+|mcp/tools/common|cmd/internal/cli`: `^caskfilm/(` + filmRules + `|film.*|flow.*|mcp/tools/(film|flow))$`,
	`cmd/cask-mcp`:                          `^caskfilm/(media/.*|mcp/guidance.*|flow|flow/(icons|fonts|property|model|code))$|chroma`,
	`flow(/\w+)*|mcp/\w+/flow|cmd/caskflow`: anyOfFilm,
	`e2e/(flowtest|testenv|inventory)`:      anyOfFilm,
	`cmd/caskfilm`:                          `^caskfilm/mcp/\w+/flow$`,
	`mcp/(host|bridge|engineclient|handshake|profile)|cmd/cask-mcp`: `^caskfilm/(library|export|engine/.*)$`,
	filmRules + `|(library|generation|export)(/\w+)?`:               `^database/sql$|modelcontextprotocol|^caskfilm/engine/store$`,
	`timeline|media/(effect|transition|graphic)|captions|lease`:     `^os/exec$|^net$`,
}

func matches(pattern, pkg string) bool {
	return regexp.MustCompile(`^caskfilm/(` + pattern + `)$`).MatchString(pkg)
}

// listPackages prints a line for each of the project's packages, and returns their words.
func listPackages(t *testing.T, template string) (packages [][]string) {
	listing := testkit.Must(exec.Command("go", "list", "-f", template, "caskfilm/...").Output())(t)
	for line := range strings.Lines(string(listing)) {
		packages = append(packages, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return packages
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	layerOf := map[string]int{}
	packages := listPackages(t, `{{.ImportPath}}{{range .Deps}}	{{.}}{{end}}`)
	for _, words := range packages {
		pkg := words[0]
		if layerOf[pkg] = slices.IndexFunc(layers, func(layer string) bool { return matches(layer, pkg) }); layerOf[pkg] < 0 {
			t.Errorf("%s belongs to no layer", pkg)
		}
	}
	for _, words := range packages {
		pkg, dependencies := words[0], words[1:]
		for _, dependency := range dependencies {
			if layerOf[dependency] > layerOf[pkg] {
				t.Errorf("%s depends on %s, which is above it", pkg, dependency)
			}
		}
		for who, what := range forbidden {
			if i := slices.IndexFunc(dependencies, regexp.MustCompile(what).MatchString); i >= 0 && matches(who, pkg) {
				t.Errorf("%s must not depend on %s", pkg, dependencies[i])
			}
		}
	}
}

func TestEachPackageSaysItsJobAndStaysSmall(t *testing.T) {
	t.Parallel()
	const maxLines = 3000
	for _, words := range listPackages(t, `{{.ImportPath}}	{{.Doc}}	{{.Dir}}{{range .GoFiles}}	{{.}}{{end}}`) {
		pkg, comment, dir, files := words[0], words[1], words[2], words[3:]
		if comment == "" && len(files) > 0 {
			t.Errorf("%s has no comment", pkg)
		}
		lines := 0
		for _, file := range files {
			lines += bytes.Count(testkit.Must(os.ReadFile(filepath.Join(dir, file)))(t), []byte("\n"))
		}
		if lines > maxLines && pkg != "caskfilm/timeline" {
			t.Errorf("%s has %d lines; past %d, a package has more than one job", pkg, lines, maxLines)
		}
	}
}

// Go compiles a package again with its internal tests, and then all that depends on it too, if its external tests import that.
func TestNoPackagesTestsCompileTheWholeAppAgain(t *testing.T) {
	t.Parallel()
	for _, words := range listPackages(t, `{{.ImportPath}}{{if .TestGoFiles}}{{range .XTestImports}}	{{.}}{{end}}{{end}}`) {
		if slices.Contains(words[1:], "caskfilm/e2e/filmtest") || slices.Contains(words[1:], "caskfilm/e2e/flowtest") {
			t.Errorf("%s has tests inside it and tests of the whole app; move the second to the feature that they use", words[0])
		}
	}
}
