package exports

import (
	"cmp"
	"context"
	"fmt"

	"caskfilm/engine/session"
	"caskfilm/export/destination"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/interchange"
	"caskfilm/film/interchange/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/library/decode"
)

// InterchangeResult is the answer to writing a timeline for another editor.
type InterchangeResult struct {
	// Unredacted comes first, since missing it could show what was meant to be hidden.
	Unredacted string          `json:"redactions_lost,omitempty"`
	Path       string          `json:"path"`
	Format     string          `json:"format"`
	Duration   edit.Seconds    `json:"duration"`
	LeftOut    model.Omissions `json:"left_out,omitempty"`
	Warnings   []string        `json:"warnings,omitempty"`
}

// WriteInterchange writes a timeline in the format that a path's ending names.
func WriteInterchange(ctx context.Context, c edit.Call, on edit.TimelineArg, to destination.Destination) (InterchangeResult, error) {
	v, err := c.View()
	if err != nil {
		return InterchangeResult{}, err
	}
	subject, err := v.Subject(on.TimelineID)
	if err != nil {
		return InterchangeResult{}, err
	}
	format, err := interchange.WritableFormatOf(to.Path)
	if err != nil {
		return InterchangeResult{}, err
	}
	probe := func(asset library.Asset) (*decode.Source, error) { return c.Source(ctx, v, asset) }
	described, err := interchange.Describe(subject.State, subject.Dir, subject.Timeline.ID, probe)
	if err != nil {
		return InterchangeResult{}, err
	}
	contents, err := format.Write(described.Sequence, &described.LeftOut)
	if err != nil {
		return InterchangeResult{}, err
	}
	answer := InterchangeResult{Path: to.Path, Format: format.Name, Duration: edit.Seconds(described.Length), LeftOut: described.LeftOut}
	if len(described.Redacted) > 0 {
		answer.Unredacted = fmt.Sprintf("REDACTIONS ARE NOT CARRIED OVER. Another editor will show all that is hidden in %s. "+
			"Redact it again there, or hand over a video from export_start instead of the original files.", assets.ListNames(described.Redacted))
		answer.Warnings = append(answer.Warnings, answer.Unredacted)
	}
	if len(described.Offline) > 0 {
		offline := assets.ListNames(described.Offline)
		answer.Warnings = append(answer.Warnings, fmt.Sprintf("The file points at media that is offline: %s.", offline))
	}
	to.Path = format.File(to.Path)
	return answer, c.WriteFile(to, contents)
}

// ImportResult is the answer to importing another editor's timeline.
type ImportResult struct {
	edit.Report
	// Offline lists the first of the assets whose files were not found.
	Offline []id.Asset      `json:"offline,omitempty"`
	LeftOut model.Omissions `json:"left_out,omitempty"`
}

// ImportTimelineArgs says how to read another editor's file.
type ImportTimelineArgs struct {
	FPS        string      `json:"fps,omitempty" doc:"For an EDL, which states no rate. Like 25 or 29.97."`
	Encoding   string      `json:"encoding,omitempty" doc:"Like windows-1252, if it is neither UTF-8 nor marked."`
	TimelineID id.Timeline `json:"timeline_id,omitempty" doc:"For a file of only markers: puts them on this timeline instead."`
}

// ImportTimeline adds the timeline in a file, those that it nests and their media, as one undo entry.
func ImportTimeline(ctx context.Context, c edit.Call, path string, how ImportTimelineArgs) (answer ImportResult, err error) {
	v, err := c.WritableView(ctx)
	if err != nil {
		return answer, err
	}
	defer process.BeginLowMemory()()
	document, err := openTimeline(v, path, how)
	if err != nil {
		return answer, err
	}
	c.Expected = v.Dir
	if how.TimelineID != "" {
		report, err := c.Edit(ctx, func(e *edit.Edit) error { return importMarkers(e, document, how.TimelineID) })
		return ImportResult{Report: report, LeftOut: document.LeftOut}, err
	}
	im := newImporter(document, path)
	planned, job, err := edit.RunAnalysis(ctx, c, v, path, func(ctx context.Context, s edit.Analysis) (edit.PlannedEdit, error) {
		return edit.PlannedEdit{Next: "Call " + c.Origin.Tool + " again.", Apply: im.apply}, im.findMedia(ctx, s)
	})
	if err != nil {
		return answer, err
	}
	if job != "" {
		return answer, fault.New(fault.Timeout, "the media is still being examined, as %s, so nothing has changed yet; wait for it with job_status, and then call again", job)
	}
	if answer.Report, err = c.Edit(ctx, planned.Apply); err != nil {
		im.discardUnpacked()
		return ImportResult{}, err
	}
	// The answer has the lists below instead of every clip, which timeline_get reads.
	answer.Added, answer.Shifted, answer.NotListed = nil, nil, 0
	answer.Duration = new(edit.Seconds(im.Length))
	answer.Offline = im.offline[:min(len(im.offline), session.MaxIDs)]
	answer.LeftOut = im.LeftOut
	return answer, nil
}

func openTimeline(v edit.View, path string, how ImportTimelineArgs) (document interchange.Document, err error) {
	var rates model.Rates
	if how.FPS != "" {
		if rates.Given, err = edit.ParseFPS(how.FPS); err != nil {
			return document, err
		}
	}
	switch subject, err := v.Subject(how.TimelineID); {
	case how.TimelineID != "" && err != nil:
		return document, err
	case how.TimelineID != "":
		rates.Given = cmp.Or(rates.Given, subject.Timeline.Format.Rate)
	case !subject.Timeline.RateUnset:
		rates.Likely = subject.Timeline.Format.Rate
	}
	if document, err = interchange.Open(path, how.Encoding, rates); err != nil {
		return document, err
	}
	if rate := document.Format.Rate; how.FPS != "" && rate != rates.Given {
		return document, fault.Invalid("%s would be at %s fps, not %s; fps is for an EDL, and timeline_set changes a rate afterwards",
			path, rate, rates.Given)
	}
	return document, nil
}
