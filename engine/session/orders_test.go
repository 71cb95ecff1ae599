package session

import (
	"testing"

	"caskfilm/engine/jobs"
	"caskfilm/generation/order"
	"caskfilm/internal/fault"
)

func TestAnEngineLeavesAnotherAppsOrdersAlone(t *testing.T) {
	s := holdNotes(t, nil)
	call := Call[*notebook]{Session: s, Progress: func(float64, string) {}}
	// Each is left as by an engine that died, so whichever resumes it will fail it. One with no app is the original's.
	placeFor := func(app string) jobs.ID {
		job, err := s.Jobs.NextID()
		must(t, err)
		claim, err := s.Orders.Place(order.Order{Job: job, Label: "Generate", For: order.Destination{App: app}}, "", "")
		must(t, err)
		claim.Release()
		return job
	}
	others, own := []jobs.ID{placeFor("other"), placeFor("")}, placeFor("toy")
	s.resumeOrders()
	if status, err := call.AwaitJob(t.Context(), own, 45); err != nil || status.State != jobs.Failed {
		t.Fatalf("its own order is %+v, %v", status, err)
	}
	for _, job := range others {
		if _, err := call.CancelJob(t.Context(), job); !fault.Is(err, fault.NotFound) {
			t.Errorf("cancelling %s gave %v", job, err)
		}
		if o, _, _ := s.Orders.Find(job); o.Step != order.Placed || s.Orders.Cancelled(job) {
			t.Errorf("%s has been moved on to %s", job, o.Step)
		}
	}
	if list, _ := call.ListJobs(Page{}); len(list.Jobs) != 1 {
		t.Errorf("the jobs are %+v", list.Jobs)
	}
}
