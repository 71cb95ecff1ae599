// Package monitor answers Flow's monitor page. That is no agent, so the answers are whole rather than paged.
package monitor

import (
	"context"
	"strconv"

	common "caskfilm/common/projects"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/flow/edit"
	"caskfilm/flow/projects"
)

// Status is where things stand. The page asks several times a second, so it costs the same for any project.
type Status struct {
	Engine  session.Identity `json:"engine"`
	Project *common.Summary  `json:"project,omitempty"`
	common.Standing
	// Stamp tells apart two versions that have the same revision, as those before and after a reload may.
	Stamp         string              `json:"stamp,omitempty"`
	ChangedOnDisk store.Difference    `json:"changed_on_disk,omitempty"`
	Selection     *projects.Selection `json:"selection,omitempty"`
}

// ReadStatus works with no project open.
func ReadStatus(ctx context.Context, c edit.Call, _ struct{}) (Status, error) {
	status := Status{Engine: c.Identity()}
	open, err := c.Project()
	if err != nil {
		return status, nil
	}
	standing, state, err := common.ReadStanding(ctx, open)
	if err != nil {
		return status, err
	}
	status.Project = new(common.Summarize(&state.Base, open.Dir))
	status.Standing, status.ChangedOnDisk = standing, standing.Difference
	status.Stamp = strconv.FormatInt(int64(state.Stamp()), 16)
	status.Selection = projects.ReadSelection(c, open, state)
	return status, nil
}
