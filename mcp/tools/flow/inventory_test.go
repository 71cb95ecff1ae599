package flow_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/inventory"
	"caskfilm/e2e/testkit"
	"caskfilm/flow/edit"
	"caskfilm/internal/fault"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
	flowtools "caskfilm/mcp/tools/flow"
)

var allTools = sync.OnceValue(func() []host.Tool { return flowtools.Inventory(new(edit.Editor)) })

func TestEveryToolIsFitForRealClients(t *testing.T) {
	inventory.CheckListing(t, allTools(), 1024)
	const mostThatSomeClientsTake = 40
	core := slices.DeleteFunc(slices.Clone(allTools()), func(tool host.Tool) bool { return tool.Profile != profile.Core })
	if len(core) > mostThatSomeClientsTake {
		t.Errorf("there are %d core tools", len(core))
	}
}

func TestEveryToolHasASample(t *testing.T) {
	for _, tool := range allTools() {
		if len(samples[tool.Name]) == 0 {
			t.Errorf("%s has no sample call; add one to samples_test.go", tool.Name)
		}
	}
}

func TestEveryToolKeepsItsPromises(t *testing.T) {
	for _, tool := range allTools() {
		t.Run(tool.Name, func(t *testing.T) {
			testkit.Case(t)
			calls := sampleCalls(t, tool)
			e := sampleProject(t, tool)
			trial := inventory.NewTrial(t, e.Editor.Session, e.Client, tool)
			for _, arguments := range calls {
				if accepted, wrote := trial.Try(arguments); !accepted || tool.Kind == host.Edit && !wrote {
					t.Fatalf("the sample %v had no effect: %v", arguments, trial.Call(arguments))
				}
			}
			trial.TryJunk(rand.New(rand.NewPCG(3, 4)), calls)
			inventory.Reopen(t, e.Editor.Session)
		})
	}
}

// withoutProject are the tools that have nothing to do with an open one.
var withoutProject = []string{
	"meta_capabilities", "meta_guidance", "project_list", "project_create", "project_open", "job_status", "job_cancel",
	"node_catalog", "animation_catalog", "icon_search", "font_list",
	"generation_list_models", "generation_balance", "generation_estimate",
}

func TestEveryToolSaysWhenNoProjectIsOpen(t *testing.T) {
	t.Parallel()
	for _, tool := range allTools() {
		if !slices.Contains(withoutProject, tool.Name) && len(samples[tool.Name]) > 0 {
			t.Run(tool.Name, func(t *testing.T) {
				flowtest.Closed(t).Refuses(tool.Name, sampleCalls(t, tool)[0], fault.NoProject, "project_list", "project_open")
			})
		}
	}
}

func TestOnlyTwoToolsAnswerWhenNobodyIsSignedIn(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	testkit.Must(0, e.Editor.Own().SignOut())(t)
	for _, tool := range allTools() {
		if tool.Name == "meta_capabilities" || tool.Name == "meta_guidance" {
			e.JSON(tool.Name, nil)
		} else {
			e.Refuses(tool.Name, nil, fault.NotSignedIn, "`caskflow signin`")
		}
	}
}
