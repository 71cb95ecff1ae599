package film_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/film/edit"
	"caskfilm/internal/app"
	"caskfilm/mcp/host"
	filmtools "caskfilm/mcp/tools/film"
)

var update = flag.Bool("update", false, "write docs/tools.md from the inventory")

const preface = `# Tools

This page is made from the tool declarations by ` + "`go test ./mcp/tools/film -update`" + `. [Editing](editing.md) explains times, answers and errors.

A **read** changes nothing. An **edit** is one undo entry. An **act** changes something outside the history. A **job** answers at
once with a job's id. After the kind comes the smallest [list](connecting.md#the-bridge) that has the tool. Required arguments are bold.
`

func describeArguments(schema *host.Schema) string {
	var arguments []string
	for _, name := range schema.Fields() {
		property, text := schema.Properties[name], "`"+name+"`"
		if slices.Contains(schema.Required, name) {
			text = "**" + text + "**"
		}
		if choices := append(property.Fields(), property.Enum...); len(choices) > 0 {
			text += " (" + strings.Join(choices, ", ") + ")"
		}
		arguments = append(arguments, text)
	}
	return strings.Join(arguments, ", ")
}

func TestTheReferenceIsCurrent(t *testing.T) {
	const path = "../../../docs/tools.md"
	page := preface
	var area app.Area
	for _, tool := range filmtools.Inventory(new(edit.Editor)) {
		if tool.Area != area {
			area = tool.Area
			page += fmt.Sprintf("\n## %s\n\n| Tool | Kind | Does | Arguments |\n|---|---|---|---|\n", area)
		}
		page += fmt.Sprintf("| `%s` | %s, %s | %s | %s |\n", tool.Name, tool.Kind, tool.Profile, tool.Description,
			describeArguments(tool.Input))
	}
	if *update {
		testkit.Write(t, path, page)
	}
	if written, _ := os.ReadFile(path); string(written) != page {
		t.Error("docs/tools.md is out of date; run `go test ./mcp/tools/film -update`")
	}
}
