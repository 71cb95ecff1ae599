package jobs

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"caskfilm/internal/home"
)

func wait(job *Job) Status { return job.Wait(context.Background(), time.Minute, func(Status) {}) }

func start(t *testing.T, m *Manager, kind Kind, work Work[int]) *Job {
	t.Helper()
	job, err := Start(m, kind, "", work)
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func TestQueuedJobsWaitTheirTurnEvenPastACancelledOne(t *testing.T) {
	m, serial := NewManager(home.At(t.TempDir()), zerolog.Nop()), Kind{"export", true}
	halfway, release := make(chan bool), make(chan bool)
	first := start(t, m, serial, func(_ context.Context, report func(Progress)) (int, error) {
		report(Progress{0.5, "working"})
		halfway <- true
		<-release
		return 1, nil
	})
	quick := func(context.Context, func(Progress)) (int, error) { return 3, nil }
	second, third := start(t, m, serial, quick), start(t, m, serial, quick)
	<-halfway
	if got := second.Cancel(t.Context()); got.State != Cancelled {
		t.Errorf("the second job is %s", got.State)
	}
	if got := third.Wait(t.Context(), 50*time.Millisecond, func(Status) {}); got.State != Queued {
		t.Errorf("the third job is %s while the first runs", got.State)
	}
	if got := first.Status(); got.Progress != 0.5 || got.SecondsLeft == nil {
		t.Errorf("the first job reports %+v", got)
	}
	close(release)
	if got := wait(third); got.State != Done || string(got.Result) != "3" || len(m.Active()) != 0 {
		t.Errorf("the third job ended as %+v", got)
	}
}

func TestAPanicFailsOnlyItsJobAndIdsOutliveTheEngine(t *testing.T) {
	user := home.At(t.TempDir())
	for _, want := range []ID{"job_1", "job_2"} {
		job := start(t, NewManager(user, zerolog.Nop()), Kind{}, func(context.Context, func(Progress)) (int, error) { panic("broken") })
		if got := wait(job); got.ID != want || got.State != Failed || !strings.Contains(got.Error.Message, "broken") {
			t.Errorf("got %+v", got)
		}
	}
}
