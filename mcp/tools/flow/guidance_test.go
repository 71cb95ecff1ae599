package flow_test

import (
	"regexp"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/inventory"
	"caskfilm/e2e/testenv"
	"caskfilm/flow/property"
	flowguides "caskfilm/mcp/guidance/flow"
)

func TestGuidanceAndDescriptionsNameOnlyToolsThatExist(t *testing.T) {
	e := flowtest.New(t)
	catalogues := e.JSON("animation_catalog", nil)
	for _, kind := range property.Kinds() {
		catalogues += e.JSON("node_catalog", args{"kind": kind})
	}
	for _, tool := range allTools() {
		catalogues += strings.Join(tool.Input.Fields(), " ") + " "
	}
	names := regexp.MustCompile(`[a-z_]+`).FindAllString(catalogues, -1)
	inventory.CheckProse(t, allTools(), inventory.Prose{Guides: flowguides.Guides, OtherNames: names})
}

// They run in a new project of the default size.
func TestEveryExampleInTheGuidanceRuns(t *testing.T) {
	inventory.RunExamples(t, flowguides.Guides, func(t *testing.T) testenv.Client {
		e := flowtest.Closed(t)
		e.JSON("project_create", args{"name": "Example"})
		return e.Client
	})
}
