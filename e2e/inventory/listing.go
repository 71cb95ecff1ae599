package inventory

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/mcp/guidance"
	"caskfilm/mcp/host"
)

// CheckListing holds schemas and descriptions to what real clients can digest.
func CheckListing(t *testing.T, tools []host.Tool, maxDescription int) {
	var check func(where string, schema *host.Schema)
	check = func(where string, schema *host.Schema) {
		if !slices.Contains([]string{"object", "array", "string", "number", "integer", "boolean"}, schema.Type) ||
			(schema.Type == "array") != (schema.Items != nil) {
			t.Errorf("%s is %+v", where, schema)
		}
		if schema.Items != nil {
			check(where+"[]", schema.Items)
		}
		for name, property := range schema.Properties {
			check(where+"."+name, property)
		}
	}
	for _, tool := range tools {
		check(tool.Name, tool.Input)
		if tool.Output != nil {
			check(fmt.Sprint(tool.Name, "'s answer"), tool.Output)
		}
		size := len(testkit.Must(json.Marshal(tool.Input))(t))
		if size > 4000 || tool.Title == "" || tool.Profile == "" || tool.Description == "" ||
			len(tool.Description) > maxDescription {
			t.Errorf("%s has a schema of %d bytes, a description of %d, or no title or profile", tool.Name, size, len(tool.Description))
		}
	}
}

// toolName matches what reads as a tool's name. A word in backquotes does not.
var toolName = regexp.MustCompile("[ (]([a-z]+_[a-z_]+)")

// Prose is what an app says to agents, besides its tools' descriptions.
type Prose struct {
	Guides  guidance.Guides
	Prompts []host.Prompt
	// OtherNames read as those of tools, and are not.
	OtherNames []string
}

// CheckProse fails if any of that names a tool that does not exist, or if the overview opens at length.
func CheckProse(t *testing.T, tools []host.Tool, prose Prose) {
	var texts []string
	known := slices.Clone(prose.OtherNames)
	for _, tool := range tools {
		known = append(known, tool.Name)
		texts = append(texts, tool.Description)
	}
	for _, topic := range prose.Guides.Topics() {
		texts = append(texts, prose.Guides.Text(topic))
	}
	for _, prompt := range prose.Prompts {
		texts = append(texts, prompt.Text)
	}
	for _, match := range toolName.FindAllStringSubmatch(strings.Join(texts, " "), -1) {
		if !slices.Contains(known, match[1]) {
			t.Errorf("there is no tool %s", match[1])
		}
	}
	if opening, _, _ := strings.Cut(prose.Guides.Text(guidance.Overview), "\n"); len(opening) > 512 {
		t.Errorf("the overview's first paragraph has %d characters", len(opening))
	}
}
