package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"

	"caskfilm/engine/jobs"
	"caskfilm/internal/drive"
)

const barSteps = 1000

// newBar returns a progress bar that shows only on a terminal.
func newBar() *progressbar.ProgressBar {
	return progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(onTerminal()),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
}

// follow waits for a job, with a progress bar on a terminal and a line for each tenth elsewhere. Interrupting it cancels the job.
func follow[Result any](ctx context.Context, s *session, job jobs.ID) (Result, error) {
	const pollSeconds = 0.2
	bar := newBar()
	defer bar.Finish()
	tenth := 0
	result, err := drive.Await[Result](ctx, s.call, job, pollSeconds, func(status jobs.Status) {
		bar.Describe(status.Summary())
		bar.Set(int(status.Progress * barSteps))
		if now := int(status.Progress * 10); now > tenth && !onTerminal() {
			tenth = now
			fmt.Fprintf(os.Stderr, "%3.0f%% %s\n", 100*status.Progress, status.Summary())
		}
	})
	if err != nil && ctx.Err() != nil {
		_, err = drive.Ask[jobs.Status](context.WithoutCancel(ctx), s.call, "job_cancel", drive.Args{"job_id": job})
		return result, errors.Join(errors.New("cancelled"), err)
	}
	return result, err
}
