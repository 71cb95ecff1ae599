package editor

import (
	"time"

	"caskfilm/internal/jobs"
)

// JobList is a page of jobs, newest first.
type JobList struct {
	Jobs []jobs.Status `json:"jobs"`
	Paging
}

// ListJobs reads a page of the jobs, without their results.
func (c Call) ListJobs(page Page) (list JobList, err error) {
	list.Jobs, list.Paging = pageOf(c.Jobs.List(), page, func(status jobs.Status) jobs.Status {
		status.Result = nil
		return status
	})
	return list, nil
}

// AwaitJob returns how a job stands once it has ended, or after waiting some seconds.
func (c Call) AwaitJob(name jobs.ID, seconds float64) (jobs.Status, error) {
	job, err := c.Jobs.Find(name)
	if err != nil {
		return jobs.Status{}, err
	}
	return job.Wait(c.Ctx, time.Duration(seconds*float64(time.Second)), func(status jobs.Status) {
		c.Progress(status.Progress, status.Summary())
	}), nil
}

// CancelJob stops a job and waits until it has cleaned up.
func (c Call) CancelJob(name jobs.ID) (jobs.Status, error) {
	job, err := c.Jobs.Find(name)
	if err != nil {
		return jobs.Status{}, err
	}
	return job.Cancel(c.Ctx), nil
}

// Pending is in the answer to work that outlasted its call. The outcome is then the job's result.
type Pending struct {
	JobID jobs.ID `json:"job_id,omitempty"`
}
