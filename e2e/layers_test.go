//go:build unix

package e2e

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caskfilm/internal/rig"
)

// layers go from the bottom up. A package may import its own layer and those below.
var layers = []string{
	`internal/(atomicfile|store|entity|id|cache|jobs|fault|home|process|textfile|release|lists|naming|money|remote)`,
	`media/\w+(/\w+)?`,
	`library|library/analysis`,
	`export(/\w+)?`,
	`timeline|captions(/\w+)?|canvas(/\w+)?|generation(/\w+)*|scenes(/\w+)?|lease`,
	`internal/project(/document)?`,
	`film/\w+`,
	`internal/editor`,
	`mcp/\w+|internal/(drive|monitor)`,
	`cmd/[\w-]+`,
	`internal/(marks|rig)|bench|examples/\w+|e2e`,
}

func matches(pattern, pkg string) bool {
	return regexp.MustCompile(`^caskfilm/(` + pattern + `)$`).MatchString(pkg)
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	layerOf := func(pkg string) int {
		return slices.IndexFunc(layers, func(layer string) bool { return matches(layer, pkg) })
	}
	// What packages on the left depend on, however indirectly, must not match the right.
	forbidden := map[string]string{
		`mcp/(host|bridge|link|handshake|profile|clients)|cmd/cask-mcp`: `^caskfilm/(timeline|library|export|internal/(editor|project|store))$`,
		layers[4]: `^database/sql$|modelcontextprotocol|^caskfilm/internal/store$`,
		`timeline|media/(effect|transition|graphic)|captions|lease`: `^os/exec$|^net$`,
	}
	listing := rig.Must(exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "caskfilm/...").Output())(t)
	for line := range strings.Lines(string(listing)) {
		pkg, dependencies := strings.Fields(line)[0], strings.Fields(line)[1:]
		if layerOf(pkg) < 0 {
			t.Errorf("%s belongs to no layer", pkg)
		}
		for _, dependency := range dependencies {
			if strings.HasPrefix(dependency, "caskfilm/") && layerOf(dependency) > layerOf(pkg) {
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
