package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"

	"caskfilm/internal/jobs"
)

// follow waits for a job, with a progress bar on a terminal and a line for each tenth elsewhere. Interrupting it cancels the job.
func follow(ctx context.Context, s *session, job jobs.ID) (jobs.Status, error) {
	const steps, pollSeconds = 1000, 0.2
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(onTerminal()),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
	defer bar.Finish()
	for tenth := 0; ; {
		status, err := ask[jobs.Status](ctx, s, "job_status", object{"job_id": job, "wait_seconds": pollSeconds})
		if ctx.Err() != nil {
			status, err = ask[jobs.Status](context.WithoutCancel(ctx), s, "job_cancel", object{"job_id": job})
		}
		switch {
		case err != nil:
			return status, err
		case status.State == jobs.Done:
			return status, nil
		case status.State == jobs.Failed:
			return status, status.Error
		case status.State == jobs.Cancelled:
			return status, errors.New("cancelled")
		}
		bar.Describe(status.Summary())
		bar.Set(int(status.Progress * steps))
		if now := int(status.Progress * 10); now > tenth && !onTerminal() {
			tenth = now
			fmt.Fprintf(os.Stderr, "%3.0f%% %s\n", 100*status.Progress, status.Summary())
		}
	}
}
