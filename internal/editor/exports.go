package editor

import (
	"context"
	"path/filepath"

	"caskfilm/export"
	"caskfilm/internal/jobs"
)

// Output says what of a timeline to export, and how.
type Output struct {
	Preset export.PresetName `json:"preset,omitempty" doc:"Default web. Lossless is for checking pixels."`
	Part
}

func (c Call) request(output Output) (request export.Request, err error) {
	if request.Subject, request.Span, err = c.within(output.Part); err != nil {
		return request, err
	}
	request.Preset, err = export.FindPreset(output.Preset)
	return request, err
}

// PreviewExport says what an export would copy, reuse and encode.
func (c Call) PreviewExport(output Output) (export.Preview, error) {
	request, err := c.request(output)
	if err != nil {
		return export.Preview{}, err
	}
	return c.renderer.Preview(c.Ctx, request)
}

var exportJob = jobs.Kind{Name: "export", OneAtATime: true}

// StartExport exports the film as it is now. Later edits do not reach it.
func (c Call) StartExport(output Output, to export.Destination) (jobs.Status, error) {
	request, err := c.request(output)
	if err != nil {
		return jobs.Status{}, err
	}
	request.Destination = to
	if err := c.renderer.Check(c.Ctx, request); err != nil {
		return jobs.Status{}, err
	}
	job, err := jobs.Start(c.Jobs, exportJob, "Export "+filepath.Base(to.Path), func(ctx context.Context, report func(jobs.Progress)) (export.Result, error) {
		return c.renderer.Export(ctx, request, report)
	})
	if err != nil {
		return jobs.Status{}, err
	}
	return job.Status(), nil
}
