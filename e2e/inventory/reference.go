package inventory

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/internal/app"
	"caskfilm/mcp/host"
)

var update = flag.Bool("update", false, "write the pages that are made from the code")

// CheckReference fails unless the page at a path is a preface followed by a table of the tools in each area.
func CheckReference(t *testing.T, path, preface string, tools []host.Tool) {
	page := preface
	var area app.Area
	for _, tool := range tools {
		if tool.Area != area {
			area = tool.Area
			page += fmt.Sprintf("\n## %s\n\n| Tool | Kind | Does | Arguments |\n|---|---|---|---|\n", area)
		}
		page += fmt.Sprintf("| `%s` | %s, %s | %s | %s |\n", tool.Name, tool.Kind, tool.Profile, tool.Description,
			describeArguments(tool.Input))
	}
	CheckPage(t, path, page)
}

// CheckPage fails unless a file holds a page that is made from the code. With -update, it writes the file.
func CheckPage(t *testing.T, path, page string) {
	if *update {
		testkit.Write(t, path, page)
	}
	if written, _ := os.ReadFile(path); string(written) != page {
		t.Errorf("%s is out of date; run this test with -update", strings.TrimLeft(path, "./"))
	}
}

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
