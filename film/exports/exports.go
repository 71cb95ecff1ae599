// Package exports takes films out of a project and into one: exports, batches, documents and other editors' timelines.
package exports

import (
	"context"

	common "caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/export/destination"
	"caskfilm/export/preset"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
)

// OutputArg says what of a timeline to export, and how.
type OutputArg struct {
	preset.Encoding
	edit.RangeArg
}

func newRequest(v edit.View, output OutputArg) (compile.Request, error) {
	subject, span, err := v.FindRange(output.RangeArg)
	if err != nil {
		return compile.Request{}, err
	}
	return compile.NewRequest(subject, span, output.Encoding)
}

// Preview says what an export would copy, reuse and encode.
func Preview(ctx context.Context, c edit.Call, output OutputArg) (export.Preview, error) {
	v, err := c.View()
	if err != nil {
		return export.Preview{}, err
	}
	request, err := newRequest(v, output)
	if err != nil {
		return export.Preview{}, err
	}
	return c.Renderer.Preview(ctx, request)
}

// Start exports the film as it is now, or with data one for each row. Later edits do not reach it.
func Start(
	ctx context.Context, c edit.Call, several []id.Timeline, output OutputArg, to destination.Destination, data common.Data,
) (jobs.Status, error) {
	if len(several) > 0 {
		return startSeveral(ctx, c, several, output, to, data)
	}
	if data.Path != "" {
		return startRows(c, []id.Timeline{output.TimelineID}, output, to, data)
	}
	following := c.FollowJobs()
	v, err := c.View()
	if err != nil {
		return jobs.Status{}, err
	}
	request, err := newRequest(v, output)
	if err != nil {
		return jobs.Status{}, err
	}
	if request.Destination, err = c.Protect(to); err != nil {
		return jobs.Status{}, err
	}
	if err := request.Check(ctx); err != nil {
		return jobs.Status{}, err
	}
	work := func(ctx context.Context, report func(jobs.Progress)) (export.Result, error) {
		return exportFollowed(ctx, c, request, following, report)
	}
	return common.Start(c.Jobs, to.Path, work)
}

// exportFollowed waits for the paths that earlier edits have left to jobs, and takes them in if nothing else has changed.
func exportFollowed(
	ctx context.Context, c edit.Call, request compile.Request, following []*jobs.Job, report func(jobs.Progress),
) (export.Result, error) {
	if len(following) == 0 {
		return c.Renderer.Export(ctx, request, report)
	}
	followed := edit.AwaitEdits(ctx, following, request.State.Revision, report)
	c.Expected, c.Saw = request.Dir, nil // the call has been answered
	now, err := c.View()
	unchanged := err == nil && now.Revision == followed
	if unchanged {
		request.State = now.State
	}
	result, err := c.Renderer.Export(ctx, request, report)
	if !unchanged {
		result.Warnings = append(result.Warnings, "The project was edited while its crops were being worked out, so in this export "+
			"those of long clips stand still. Export again to have them follow.")
	}
	return result, err
}
