package edit

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film"
)

// JobOutput is what a job has made for a project. It is plain data, so that it can wait on the disk for the lease.
type JobOutput interface {
	// Apply can be repeated without harm, since a crash may come between the commit and forgetting the output.
	Apply(*Edit) error
}

// Deliver adds a job's output to a project as one undo entry. If the project cannot be written to just now, the output is held.
func (c Call) Deliver(ctx context.Context, open *film.Project, output JobOutput) (Report, error) {
	report, err := c.Commit(ctx, open, open.CommitJobResult, output.Apply)
	if !session.Transient(err) {
		return report, err
	}
	report = HeldReport(err)
	report.Revision = open.Snapshot().Revision
	return report, c.Hold(open, output)
}

// HeldReport answers for an output that waits for the lease.
func HeldReport(why error) (report Report) {
	report.Held = true
	report.Warnings = []string{session.HeldWarning(why)}
	return report
}
