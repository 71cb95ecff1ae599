package projects

import (
	"context"

	"caskfilm/common/projects"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/export/preset"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/generate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/generation"
	"caskfilm/internal/fault"
)

// Capabilities is where things stand, and what this engine can do.
type Capabilities struct {
	SignedIn bool `json:"signed_in"`
	// Profile is the name of the person who is signed in.
	Profile string `json:"profile,omitempty"`
	// Next says what must happen before there can be an edit.
	Next   string           `json:"next,omitempty"`
	Engine session.Identity `json:"engine"`

	ProjectOpen bool              `json:"project_open"`
	Project     *projects.Summary `json:"project,omitempty"`
	// Nodes counts those of each kind.
	Nodes map[property.Kind]int `json:"nodes,omitempty"`
	// Selection is what the person has clicked in the monitor, and where its playhead stands.
	Selection *Selection `json:"selection,omitempty"`
	projects.Standing
	// ChangedOnDisk says how the file differs from what is open, if it does.
	ChangedOnDisk store.Difference `json:"changed_on_disk,omitempty"`
	Jobs          []jobs.Status    `json:"running_jobs,omitempty"`

	projects.Build
	// Providers are those of generation that have their keys, or are installed.
	Providers []generation.ProviderID `json:"providers,omitempty"`
	Limits    Limits                  `json:"limits"`
	Missing   []fault.Missing         `json:"missing,omitempty"`
}

// ReadCapabilities works with no project open, and with nobody signed in.
func ReadCapabilities(ctx context.Context, c edit.Call) (can Capabilities, err error) {
	can = Capabilities{Engine: c.Identity(), Jobs: c.Jobs.Active(), Limits: limits}
	if can.Build, can.Missing, err = projects.ReadBuild(ctx, flow.Format.Version(), preset.Graphics()); err != nil {
		return can, err
	}
	providers, lacking := generate.Service(c).Providers(ctx)
	can.Providers, can.Missing = providers, append(can.Missing, lacking...)
	if err := can.addProject(ctx, c); err != nil {
		return can, err
	}
	can.addPerson(c)
	return can, nil
}

func (can *Capabilities) addProject(ctx context.Context, c edit.Call) error {
	open, err := c.Project()
	if err != nil {
		can.Next = err.Error()
		return nil
	}
	standing, state, err := projects.ReadStanding(ctx, open)
	if err != nil {
		return err
	}
	can.ProjectOpen = true
	can.Project = new(projects.Summarize(&state.Base, open.Dir))
	can.Nodes = countNodes(state)
	can.Selection = ReadSelection(c, open, state)
	can.Standing, can.ChangedOnDisk = standing, standing.Difference
	can.Next = standing.Refusal
	return nil
}

// addPerson comes last, since nothing else can be mended while nobody is signed in.
func (can *Capabilities) addPerson(c edit.Call) {
	name, err := c.Own().SignedIn()
	if err == nil {
		can.SignedIn, can.Profile = true, name
		return
	}
	can.Next = err.Error()
	if can.Writable {
		can.Writable, can.Refusal = false, err.Error()
	}
}

// countNodes leaves out the two that every composition has.
func countNodes(state *flow.State) map[property.Kind]int {
	counts := map[property.Kind]int{}
	for node := range state.Nodes.Values() {
		if node.ID != model.Root && node.ID != model.Camera {
			counts[node.Kind]++
		}
	}
	return counts
}
