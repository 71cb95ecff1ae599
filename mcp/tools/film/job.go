package film

import (
	"caskfilm/engine/jobs"
	"caskfilm/internal/editor"
)

var jobTools = []tool{
	read(spec{
		Name: "job_list", Title: "List jobs", Profile: all,
		Does: "This engine's exports and other long work, and the user's generations, newest first.",
	}, editor.Call.ListJobs),

	read(spec{
		Name: "job_status", Title: "Check on a job", Profile: core,
		Does: "A job's `state` (queued, running, done, failed, cancelled), `progress` from 0 to 1, `seconds_left`, and its `result` or `error`.",
	}, func(c editor.Call, in struct {
		ID   jobs.ID `json:"job_id"`
		Wait float64 `json:"wait_seconds,omitempty" min:"0" max:"45" doc:"Wait up to this long for it to end."`
	}) (jobs.Status, error) {
		return c.AwaitJob(in.ID, in.Wait)
	}),

	act(spec{
		Name: "job_cancel", Title: "Cancel a job", Profile: cut, Flags: destructive | idempotent | backend,
		Does: "Stops a job and its processes, or cancels it at the provider, and leaves no partial file. A job that has ended stays as it is. " +
			"Paid work that has begun may not stop: it then goes on, is charged, and its result is kept.",
	}, func(c editor.Call, in struct {
		ID jobs.ID `json:"job_id"`
	}) (jobs.Status, error) {
		return c.CancelJob(in.ID)
	}),
}
