// Package exports takes films and stills out of a project: one at a time, or one for each row of a sheet.
package exports

import (
	"context"

	common "caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/export/destination"
	"caskfilm/flow"
	"caskfilm/flow/edit"
)

// Guard keeps destinations off a project's media.
var Guard = common.Guard[*flow.State]{Format: flow.Format, Assets: func(state *flow.State) common.Assets { return state.Assets }}

// Start exports the film as it is now, or with data one for each row. Later edits do not reach it.
func Start(ctx context.Context, c edit.Call, output OutputArg, to destination.Destination, data common.Data) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	to.Path = output.pathFor(to.Path)
	if data.Path != "" {
		return startRows(c, open, output, common.Batch{Data: data, Path: to.Path, Overwrite: to.Overwrite})
	}
	request, err := output.request(c.ViewOf(open.Dir, open.Snapshot()), to.Path)
	if err != nil {
		return jobs.Status{}, err
	}
	if request.Destination, err = Guard.Protect(open, to); err != nil {
		return jobs.Status{}, err
	}
	if err := c.Renderer.Check(ctx, request); err != nil {
		return jobs.Status{}, err
	}
	return common.Start(c.Jobs, to.Path, func(ctx context.Context, report func(jobs.Progress)) (export.Result, error) {
		return c.Renderer.Export(ctx, request, report)
	})
}
