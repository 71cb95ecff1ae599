package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"caskfilm/export"
	"caskfilm/film/edit"
	"caskfilm/library"
	"caskfilm/mcp/client"
)

// agent shows each call that it makes. After a failure it makes no more.
type agent struct {
	call client.Caller
	err  error
}

func ask[Answer any](ctx context.Context, a *agent, tool string, args client.Args) (answer Answer) {
	if a.logCall(tool, args) {
		answer, a.err = client.Ask[Answer](ctx, a.call, tool, args)
	}
	return answer
}

func (a *agent) logCall(tool string, args client.Args) (goOn bool) {
	if shown, _ := json.Marshal(args); a.err == nil {
		fmt.Printf("  %-22s %s\n", tool, shown)
	}
	return a.err == nil
}

func (a *agent) edit(ctx context.Context, tool string, args client.Args) edit.Report {
	return ask[edit.Report](ctx, a, tool, args)
}

// run calls a tool that starts a job, and waits for its result.
func run[Result any](ctx context.Context, a *agent, tool string, args client.Args) (result Result) {
	if a.logCall(tool, args) {
		result, a.err = client.Run[Result](ctx, a.call, tool, args)
	}
	return result
}

// export exports a timeline, and saves its contact sheet beside it.
func (a *agent) export(ctx context.Context, timeline, path string) {
	result := run[export.Result](ctx, a, "export_start", client.Args{"timeline_id": timeline, "path": path, "overwrite": true})
	if args := (client.Args{"timeline_id": timeline, "width": 1400}); a.logCall("timeline_render_sheet", args) {
		fmt.Printf("    %d frames in %.1f s: %d copied, %d reused, %d encoded\n", result.Frames, result.Elapsed, result.Copied, result.Reused, result.Encoded)
		picture, err := client.Look(ctx, a.call, "timeline_render_sheet", args)
		if err != nil {
			a.err = err
			return
		}
		a.err = os.WriteFile(library.Stem(path)+".jpg", picture, 0o666)
	}
}
