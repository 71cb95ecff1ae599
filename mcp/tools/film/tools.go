// Package film is Film's inventory of tools. A tool is a declaration and one call into the editor; no logic lives here.
package film

import (
	"context"
	"slices"

	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/app"
	"caskfilm/mcp/guidance"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
	"caskfilm/mcp/tools/common"
)

// Inventory returns every tool that agents may call.
func Inventory(e *edit.Editor) []host.Tool {
	b := bindingOf(e)
	inventory := slices.Concat(common.Projects(b), common.History(b, edit.Describe), common.Checkpoints(b, edit.Describe), common.Jobs(b))
	for _, group := range []struct {
		area  app.Area
		tools []tool
	}{
		{app.Project, metaTools},
		{app.Project, projectTools},
		{filmapp.Library, libraryTools},
		{filmapp.Library, assetTools},
		{filmapp.Library, analysisTools},
		{filmapp.Timeline, timelineTools},
		{filmapp.Timeline, lookTools},
		{filmapp.Timeline, rangeTools},
		{filmapp.Timeline, trackTools},
		{filmapp.Timeline, markerTools},
		{filmapp.Clips, clipTools},
		{filmapp.Clips, trimTools},
		{filmapp.Clips, treatmentTools},
		{filmapp.Clips, groupTools},
		{filmapp.Clips, graphicTools},
		{filmapp.Effects, transitionTools},
		{filmapp.Effects, modifierTools},
		{filmapp.Captions, transcriptTools},
		{filmapp.Captions, captionTools},
		{filmapp.Canvas, cardTools},
		{filmapp.Canvas, boardTools},
		{filmapp.Generation, generationTools},
		{filmapp.Generation, takeTools},
		{filmapp.Generation, voiceTools},
		{filmapp.Scenes, sceneTools},
		{filmapp.Scenes, propTools},
		{filmapp.Scenes, shotTools},
		{filmapp.Export, exportTools},
		{filmapp.Export, interchangeTools},
	} {
		for _, bind := range group.tools {
			inventory = append(inventory, common.InArea(group.area, bind(e))...)
		}
	}
	slices.SortStableFunc(inventory, func(a, b host.Tool) int {
		return slices.Index(filmapp.App.Areas, a.Area) - slices.Index(filmapp.App.Areas, b.Area)
	})
	return inventory
}

func bindingOf(e *edit.Editor) common.Binding[*film.State] {
	return common.Binding[*film.State]{Session: e.Session, Types: types}
}

// NewHost returns a host for the inventory.
func NewHost(e *edit.Editor) *host.Host {
	h := host.New(filmapp.App, Inventory(e), guidance.Overview.Text(), e.Log)
	h.Prompts = guidance.Prompts
	return h
}

type (
	spec = host.Spec
	// tool is a declaration that waits for its editor.
	tool func(*edit.Editor) host.Tool
)

const (
	core, cut, all          = profile.Core, profile.Cut, profile.All
	destructive, idempotent = host.Destructive, host.Idempotent
	backend, orients        = host.OpenWorld, host.NamesProject
)

// declare makes a tool of a function of the editor.
func declare[In, Out any](kind host.Kind, s spec, run func(context.Context, edit.Call, In) (Out, error)) tool {
	s.Kind = kind
	return func(e *edit.Editor) host.Tool {
		return common.Declare(bindingOf(e), s, func(ctx context.Context, call session.Call[*film.State], in In) (Out, error) {
			return run(ctx, e.NewCall(call), in)
		})
	}
}

func read[In, Out any](s spec, run func(context.Context, edit.Call, In) (Out, error)) tool {
	return declare(host.Read, s, run)
}

func act[In, Out any](s spec, run func(context.Context, edit.Call, In) (Out, error)) tool {
	return declare(host.Act, s, run)
}

// commit makes a tool of a change to a draft. Its answer is the report of what changed.
func commit[In any](s spec, apply func(*edit.Edit, In) error) tool {
	return declare(host.Edit, s, func(ctx context.Context, c edit.Call, in In) (edit.Report, error) {
		return c.Edit(ctx, func(e *edit.Edit) error { return apply(e, in) })
	})
}

// readHost makes a read that is answered by the host rather than the editor.
func readHost[In, Out any](s spec, run func(context.Context, host.Call, In) (Out, error)) tool {
	s.Kind = host.Read
	return func(*edit.Editor) host.Tool { return host.Declare(s, types, run) }
}

// withoutArgs adapts a function that takes no arguments.
func withoutArgs[Out any](run func(context.Context, edit.Call) (Out, error)) func(context.Context, edit.Call, struct{}) (Out, error) {
	return func(ctx context.Context, c edit.Call, _ struct{}) (Out, error) { return run(ctx, c) }
}
