package edit

import (
	"context"

	"caskfilm/engine/project"
	"caskfilm/flow"
)

// Edit is a draft of the project, and the answer that is being made for it.
type Edit struct {
	View
	Report Report
	// measure, if set, completes the report.
	measure func()
}

// Measure has a function complete the report once the commit has found the draft sound, since a cycle cannot be laid out.
func (e *Edit) Measure(measure func()) { e.measure = measure }

// Edit makes one commit and one undo entry, or changes nothing.
func (c Call) Edit(ctx context.Context, apply func(*Edit) error) (Report, error) {
	open, err := c.Project()
	if err != nil {
		return Report{}, err
	}
	return c.Commit(ctx, open, open.Commit, apply)
}

// committer is one of a project's ways to commit.
type committer func(context.Context, project.Origin, func(*flow.State) error) (flow.Outcome, error)

// Commit applies an edit to a draft of a project, and reports what changed.
func (c Call) Commit(ctx context.Context, open *flow.Project, commit committer, apply func(*Edit) error) (Report, error) {
	edit := &Edit{}
	outcome, err := commit(ctx, c.Origin, func(draft *flow.State) error {
		edit.View = c.ViewOf(open.Dir, draft)
		return apply(edit)
	})
	if err != nil {
		return Report{}, err
	}
	for _, warning := range outcome.Warnings {
		edit.Warn("%s", warning)
	}
	if edit.measure != nil {
		edit.measure()
	}
	edit.Report.describe(outcome, open.Dir)
	return edit.Report, nil
}

// Note adds a remark to the report.
func (e *Edit) Note(format string, args ...any) { e.Report.Note(format, args...) }

// Warn adds a warning to the report.
func (e *Edit) Warn(format string, args ...any) { e.Report.Warn(format, args...) }
