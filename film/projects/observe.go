package projects

import (
	"context"

	"caskfilm/common/projects"
	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/flowlink"
	"caskfilm/internal/cache"
)

// Observation is where things stand.
type Observation struct {
	Engine session.Identity `json:"engine"`
	// Project and all that depends on it are absent when none is open. Next then says what to do.
	Project   *projects.Summary     `json:"project,omitempty"`
	Next      string                `json:"next,omitempty"`
	Timeline  *edit.TimelineSummary `json:"timeline,omitempty"`
	Selection *edit.Selection       `json:"selection,omitempty"`
	Counts    map[string]int        `json:"counts,omitempty"`
	projects.Standing
	// Stamp changes when a Flow project in the library does, which is no new revision of the film.
	Stamp cache.Key     `json:"stamp,omitempty"`
	Jobs  []jobs.Status `json:"running_jobs,omitempty"`
}

// Observe reads where things stand. It works with no project open.
func Observe(ctx context.Context, c edit.Call) (Observation, error) {
	seen := Observation{Engine: c.Identity(), Jobs: c.Jobs.Active()}
	open, err := c.Project()
	if err != nil {
		seen.Next = err.Error()
		return seen, nil
	}
	standing, state, err := projects.ReadStanding(ctx, open)
	if err != nil {
		return seen, err
	}
	v := c.ViewOf(open, state)
	selection, err := selectionIn(c, open, v)
	if err != nil {
		return seen, err
	}
	subject, err := v.Subject("")
	if err != nil {
		return seen, err
	}
	seen.Project = new(v.SummarizeProject())
	seen.Timeline = new(edit.SummarizeTimeline(subject))
	seen.Selection = &selection
	seen.Counts = project.Counts(v.State)
	seen.Standing = standing
	seen.Stamp = stampOfLinks(v)
	return seen, nil
}

// stampOfLinks is empty if the library has no Flow project.
func stampOfLinks(v edit.View) (stamp cache.Key) {
	for name := range v.Assets.Keys() {
		if asset := v.Assets.Shared(name); asset.Media.Linked != nil {
			stamp = cache.KeyOf(stamp, flowlink.Stamp(*asset, v.Dir))
		}
	}
	return stamp
}
