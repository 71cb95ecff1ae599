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

// Edit makes one commit and one undo entry, or changes nothing.
func (c Call) Edit(ctx context.Context, apply func(*Edit) error) (Report, error) {
	open, err := c.Project()
	if err != nil {
		return Report{}, err
	}
	return c.Commit(ctx, open, open.Commit, apply)
}

// committer is one of a project's ways to commit.
type committer func(context.Context, project.Origin, func(*film.State) error) (film.Outcome, error)

// Commit applies an edit to a draft of a project, and reports what changed.
func (c Call) Commit(ctx context.Context, open *film.Project, commit committer, apply func(*Edit) error) (Report, error) {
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
