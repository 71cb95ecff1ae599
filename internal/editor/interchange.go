package editor

import (
	"fmt"

	"caskfilm/export"
	"caskfilm/film/interchange"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// HandedOver is the answer to writing a timeline for another editor.
type HandedOver struct {
	// Unredacted comes first, since missing it could show what was meant to be hidden.
	Unredacted string                `json:"redactions_lost,omitempty"`
	Path       string                `json:"path"`
	Format     string                `json:"format"`
	Duration   Seconds               `json:"duration"`
	LeftOut    interchange.Omissions `json:"left_out,omitempty"`
	Warnings   []string              `json:"warnings,omitempty"`
}

// ExportInterchange writes a timeline in the format that a path's ending names.
func (c Call) ExportInterchange(on OnTimeline, to export.Destination) (HandedOver, error) {
	v, err := c.view()
	if err != nil {
		return HandedOver{}, err
	}
	subject, err := v.subject(on.TimelineID)
	if err != nil {
		return HandedOver{}, err
	}
	format, err := interchange.FormatOf(to.Path)
	if err != nil {
		return HandedOver{}, err
	}
	described, err := interchange.Describe(subject.State, subject.Dir, subject.Timeline.ID, func(asset library.Asset) (*library.Source, error) {
		return c.source(c.Ctx, v, asset)
	})
	if err != nil {
		return HandedOver{}, err
	}
	contents, err := format.Write(described.Sequence, &described.LeftOut)
	if err != nil {
		return HandedOver{}, err
	}
	answer := HandedOver{Path: to.Path, Format: format.Name, Duration: Seconds(described.Length), LeftOut: described.LeftOut}
	if len(described.Redacted) > 0 {
		answer.Unredacted = fmt.Sprintf("REDACTIONS ARE NOT CARRIED OVER. Another editor will show all that is hidden in %s. "+
			"Redact it again there, or hand over a video from export_start instead of the original files.", listAssets(described.Redacted))
		answer.Warnings = append(answer.Warnings, answer.Unredacted)
	}
	if len(described.Offline) > 0 {
		answer.Warnings = append(answer.Warnings, fmt.Sprintf("The file points at media that is offline: %s.", listAssets(described.Offline)))
	}
	to.Path = format.File(to.Path)
	return answer, c.write(to, contents)
}

// TakenOver is the answer to importing another editor's timeline.
type TakenOver struct {
	Report
	// Offline lists the first of the assets whose files were not found.
	Offline []id.Asset            `json:"offline,omitempty"`
	LeftOut interchange.Omissions `json:"left_out,omitempty"`
}

// ImportTimeline adds the timeline in a file, those that it nests and their media, as one undo entry.
func (c Call) ImportTimeline(path, fps string) (answer TakenOver, err error) {
	v, err := c.writable()
	if err != nil {
		return answer, err
	}
	var rates interchange.Rates
	if fps != "" {
		if rates.Given, err = parseFPS(fps); err != nil {
			return answer, err
		}
	}
	if active, _ := v.subject(""); !active.Timeline.RateOpen {
		rates.Likely = active.Timeline.Format.Rate
	}
	document, err := interchange.Open(path, rates)
	if err != nil {
		return answer, err
	}
	if rate := document.Format.Rate; fps != "" && rate != rates.Given {
		return answer, fault.New(fault.InvalidArgument, "%s would be at %s fps, not %s; fps is for an EDL, and timeline_set changes a rate afterwards", path, rate, rates.Given)
	}
	takeover := newTakeover(document, path)
	planned, job, err := slowly(c, v, path, func(s study) (plan, error) {
		return plan{"Call " + c.Origin.Tool + " again.", takeover.apply}, takeover.examine(s)
	})
	if err != nil {
		return answer, err
	} else if job != "" {
		return answer, fault.New(fault.Timeout, "the media is still being examined, as %s, so nothing has changed yet; wait for it with job_status, and then call again", job)
	}
	c.Expected = v.dir
	if answer.Report, err = c.Edit(planned.apply); err != nil {
		return TakenOver{}, err
	}
	// The answer has the lists below instead of every clip, which timeline_get reads.
	answer.Added, answer.Shifted, answer.NotListed, answer.Duration = nil, nil, 0, new(Seconds(takeover.Length))
	answer.Offline, answer.LeftOut = takeover.offline[:min(len(takeover.offline), mostIDs)], takeover.LeftOut
	return answer, nil
}
