package edit

import (
	"context"
	"fmt"

	"caskfilm/engine/project"
	"caskfilm/film"
	"caskfilm/internal/fault"
	"caskfilm/media/draw"
)

// Edit is a draft of the project, and the answer that is being made for it.
type Edit struct {
	View
	Fonts  *draw.Fonts
	Report Report
	// OverlapHint is what to try instead if the edit is refused for an overlap.
	OverlapHint string
}

// Attempt applies an edit to a draft and commits it, without looking at any footage.
type Attempt func(ctx context.Context, c Call, apply func(*Edit) error) (Report, error)

// Framer makes an edit, and frames what that brings into live versions. It repeats the attempt once it has seen the footage.
type Framer func(ctx context.Context, c Call, attempt Attempt, apply func(*Edit) error) (Report, error)

// Edit makes one commit and one undo entry, or changes nothing. If live versions need a long look at new footage, a job makes it.
func (c Call) Edit(ctx context.Context, apply func(*Edit) error) (Report, error) {
	return c.framer(ctx, c, AttemptEdit, apply)
}

// AttemptEdit is the [Attempt] on the open project.
func AttemptEdit(ctx context.Context, c Call, apply func(*Edit) error) (Report, error) {
	open, err := c.Project()
	if err != nil {
		return Report{}, err
	}
	return c.commit(ctx, open, open.Commit, apply)
}

// committer is one of a project's ways to commit.
type committer func(context.Context, project.Origin, func(*film.State) error) (film.Outcome, error)

// Commit is [Call.Edit] for a job's result, in any project. It returns only once the edit has been made.
func (c Call) Commit(ctx context.Context, open *film.Project, commit committer, apply func(*Edit) error) (Report, error) {
	c.InJob = true
	attempt := func(ctx context.Context, c Call, apply func(*Edit) error) (Report, error) {
		return c.commit(ctx, open, commit, apply)
	}
	return c.framer(ctx, c, attempt, apply)
}

// commit applies an edit to a draft of a project, and reports what changed.
func (c Call) commit(ctx context.Context, open *film.Project, commit committer, apply func(*Edit) error) (Report, error) {
	edit := &Edit{Fonts: c.Renderer.Fonts}
	outcome, err := commit(ctx, c.Origin, func(draft *film.State) error {
		edit.View = c.ViewOf(open, draft)
		return apply(edit)
	})
	if fault.Is(err, fault.Overlap) && edit.OverlapHint != "" {
		return Report{}, fmt.Errorf("%w; %s", err, edit.OverlapHint)
	}
	if err != nil {
		return Report{}, err
	}
	edit.WarnAll(outcome.Warnings)
	edit.Report.describe(outcome, open.Dir)
	return edit.Report, nil
}

// Note adds a remark to the report.
func (e *Edit) Note(format string, args ...any) { e.Report.Note(format, args...) }

// Warn adds a warning to the report.
func (e *Edit) Warn(format string, args ...any) { e.Report.Warn(format, args...) }

// WarnAll adds several.
func (e *Edit) WarnAll(warnings []string) {
	for _, warning := range warnings {
		e.Warn("%s", warning)
	}
}

// ReportID gives the id of something new, in a list if the call could have made several.
func (e *Edit) ReportID(name string, several bool) {
	if several {
		e.Report.IDs = append(e.Report.IDs, name)
	} else {
		e.Report.ID = name
	}
}

// RippleOverlapHint is the [Edit.OverlapHint] of edits that ripple.
const RippleOverlapHint = "a ripple moves every sync-locked track, so first move or trim the clip in the way, " +
	"or use range_extract, which cuts through all of them"
