package flow_test

import (
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/internal/fault"
)

func TestTheHistorySaysWhatChangedSinceARevisionOrACheckpoint(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Add("text", args{"text": "Earlier"})
	e.JSON("checkpoint_create", args{"name": "One text"})
	e.Add("container", args{"name": "Later"})
	for _, since := range []any{1, "1", "checkpoint_1"} {
		answer := e.JSON("history_list", args{"since": since})
		e.Contains(answer, `"since_revision":1`, "node_add_container", `"name":"Later"`)
		if strings.Contains(answer, "node_add_text") || strings.Contains(answer, "Earlier") {
			t.Errorf("since %v: %s", since, answer)
		}
	}
	e.Contains(e.JSON("history_list", nil), "node_add_text", "node_add_container")
	e.Refuses("history_list", args{"since": "yesterday"}, fault.InvalidArgument, "checkpoint_list")
	e.Refuses("history_list", args{"since": "checkpoint_2"}, fault.NotFound, "checkpoint_1")
	e.Refuses("history_list", args{"since": 9}, fault.OutOfRange)
}

func TestJobStatusListsTheJobsWhenGivenNoID(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Contains(e.JSON("job_status", nil), `"jobs":[]`)
	e.Refuses("job_status", args{"job_id": "job_1"}, fault.NotFound, "job_1")
	e.Export("film.mp4", args{"end": 0.1})
	e.Contains(e.JSON("job_status", nil), `"jobs":[{"job_id":"job_1"`)
	e.Contains(e.JSON("job_status", args{"job_id": "job_1"}), `"state":"done"`, `"result":{`)
}
