package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"

	"caskfilm/engine/jobs"
	"caskfilm/mcp/client"
)

// BarSteps is the length of a progress bar.
const BarSteps = 1000

// NewBar returns a progress bar that shows only on a terminal.
func NewBar() *progressbar.ProgressBar {
	return progressbar.NewOptions(BarSteps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(OnTerminal()),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
}

// Follow waits for a job, with a progress bar on a terminal and a line for each tenth elsewhere. Interrupting it cancels the job.
func Follow[Result any](ctx context.Context, conn *Connection, job jobs.ID) (Result, error) {
	const pollSeconds = 0.2
	bar := NewBar()
	defer bar.Finish()
	tenth := 0
	result, err := client.Await[Result](ctx, conn.Call, job, pollSeconds, func(status jobs.Status) {
		bar.Describe(status.Summary())
		bar.Set(int(status.Progress * BarSteps))
		if now := int(status.Progress * 10); now > tenth && !OnTerminal() {
			tenth = now
			fmt.Fprintf(os.Stderr, "%3.0f%% %s\n", 100*status.Progress, status.Summary())
		}
	})
	if err != nil && ctx.Err() != nil {
		_, err = client.Ask[jobs.Status](context.WithoutCancel(ctx), conn.Call, "job_cancel", client.Args{"job_id": job})
		return result, errors.Join(errors.New("cancelled"), err)
	}
	return result, err
}
