package edit

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"caskfilm/engine/jobs"
	"caskfilm/engine/store"
)

// FollowJob is the kind of the jobs that finish an edit by giving its long clips their paths.
const FollowJob = "follow"

// FollowJobs lists those that are under way.
func (c Call) FollowJobs() (following []*jobs.Job) {
	for _, status := range c.Jobs.Active() {
		if job, err := c.Jobs.Find(status.ID); err == nil && status.Kind == FollowJob {
			following = append(following, job)
		}
	}
	return following
}

// AwaitEdits waits for some jobs that end in edits, and returns the revision that those edits alone make of an earlier one.
func AwaitEdits(ctx context.Context, editing []*jobs.Job, revision store.Revision, report func(jobs.Progress)) store.Revision {
	const forEver = 1000 * time.Hour
	var made []store.Revision
	for _, job := range editing {
		status := job.Wait(ctx, forEver, func(jobs.Status) { report(jobs.Progress{Stage: "waiting for " + string(job.ID())}) })
		var result struct{ Revision store.Revision }
		if json.Unmarshal(status.Result, &result) == nil {
			made = append(made, result.Revision)
		}
	}
	for slices.Contains(made, revision+1) {
		revision++
	}
	return revision
}
