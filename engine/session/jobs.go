package session

import (
	"context"
	"maps"
	"slices"
	"time"

	"caskfilm/engine/jobs"
	"caskfilm/generation/order"
	"caskfilm/internal/id"
)

// Started is the answer of a call that has begun a job.
func Started(job *jobs.Job, err error) (jobs.Status, error) {
	if err != nil {
		return jobs.Status{}, err
	}
	return job.Status(), nil
}

// JobList is a page of jobs, newest first.
type JobList struct {
	Jobs []jobs.Status `json:"jobs"`
	Paging
}

// ListJobs reads a page of this engine's jobs and the user's orders, without their results.
func (c Call[S]) ListJobs(page Page) (list JobList, err error) {
	const maxClosed = 50
	closed := c.Orders.ListClosed()
	all := map[jobs.ID]jobs.Status{}
	for _, status := range c.Jobs.List() {
		all[status.ID] = status
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(all)), c.Orders.ListOpen(), closed[max(len(closed)-maxClosed, 0):]) {
		if o, found, _ := c.orderOf(name); found { // job_status reports one that cannot be read
			all[name] = c.StatusOf(o)
		}
	}
	newestFirst := slices.SortedFunc(maps.Values(all), func(a, b jobs.Status) int { return id.Compare(b.ID, a.ID) })
	list.Jobs, list.Paging = PageOf(newestFirst, page, func(status jobs.Status) jobs.Status {
		status.Result = nil
		return status
	})
	return list, nil
}

// AwaitJob returns how a job stands once it has ended, or after waiting some seconds.
func (c Call[S]) AwaitJob(ctx context.Context, name jobs.ID, seconds float64) (jobs.Status, error) {
	maxWait := time.Duration(seconds * float64(time.Second))
	if _, found, err := c.orderOf(name); found || err != nil {
		return c.awaitOrder(ctx, name, maxWait, func(order.Order) bool { return false })
	}
	job, err := c.Jobs.Find(name)
	if err != nil {
		return jobs.Status{}, err
	}
	return job.Wait(ctx, maxWait, c.reportProgress), nil
}

func (c Call[S]) reportProgress(status jobs.Status) { c.Progress(status.Progress, status.Summary()) }

// CancelJob stops a job and waits until it has cleaned up, or until a provider has said that it is too late.
func (c Call[S]) CancelJob(ctx context.Context, name jobs.ID) (jobs.Status, error) {
	if o, found, err := c.orderOf(name); found || err != nil {
		if err == nil && !o.Status().Ended() {
			err = c.Orders.Cancel(name)
		}
		if err != nil {
			return jobs.Status{}, err
		}
		return c.awaitOrder(ctx, name, c.MaxWait, func(o order.Order) bool {
			return o.Unstoppable && o.Step == order.Waiting || c.missingProvider(o) != nil
		})
	}
	job, err := c.Jobs.Find(name)
	if err != nil {
		return jobs.Status{}, err
	}
	return job.Cancel(ctx), nil
}

// Pending is in the answer to work that outlasted its call. The outcome is then the job's result.
type Pending struct {
	JobID jobs.ID `json:"job_id,omitempty"`
}
