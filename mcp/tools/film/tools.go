// Package film is Film's inventory of tools. A tool is a declaration and one call into the editor; no logic lives here.
package film

import (
	"caskfilm/engine/project"
	"caskfilm/internal/editor"
	"caskfilm/mcp/guidance"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
)

// Inventory returns every tool that agents may call.
func Inventory(e *editor.Editor) (inventory []host.Tool) {
	for _, group := range []struct {
		area  profile.Area
		tools []tool
	}{
		{profile.Project, metaTools},
		{profile.Project, projectTools},
		{profile.History, historyTools},
		{profile.History, jobTools},
		{profile.Library, libraryTools},
		{profile.Library, assetTools},
		{profile.Library, analysisTools},
		{profile.Timeline, timelineTools},
		{profile.Timeline, lookTools},
		{profile.Timeline, rangeTools},
		{profile.Timeline, trackTools},
		{profile.Timeline, markerTools},
		{profile.Clips, clipTools},
		{profile.Clips, trimTools},
		{profile.Clips, treatmentTools},
		{profile.Clips, groupTools},
		{profile.Clips, graphicTools},
		{profile.Effects, transitionTools},
		{profile.Effects, modifierTools},
		{profile.Captions, transcriptTools},
		{profile.Captions, captionTools},
		{profile.Canvas, cardTools},
		{profile.Canvas, boardTools},
		{profile.Generation, generationTools},
		{profile.Generation, takeTools},
		{profile.Generation, voiceTools},
		{profile.Scenes, sceneTools},
		{profile.Scenes, propTools},
		{profile.Scenes, shotTools},
		{profile.Export, exportTools},
		{profile.Export, interchangeTools},
	} {
		for _, bind := range group.tools {
			bound := bind(e)
			bound.Area = group.area
			inventory = append(inventory, bound)
		}
	}
	return inventory
}

// NewHost returns a host for the inventory.
func NewHost(e *editor.Editor) *host.Host {
	h := host.New(Inventory(e), guidance.Overview.Text(), e.Log)
	h.Prompts = guidance.Prompts
	return h
}

type (
	spec = host.Spec
	// tool is a declaration that waits for its editor.
	tool func(*editor.Editor) host.Tool
)

const (
	core, cut, all          = profile.Core, profile.Cut, profile.All
	destructive, idempotent = host.Destructive, host.Idempotent
	backend, orients        = host.Backend, host.Orients
)

// declare makes a tool of a function of the editor. Whatever it writes goes through a commit,
// which checks the lease and labels the undo entry with the tool and its caller.
func declare[In, Out any](kind host.Kind, s spec, run func(editor.Call, In) (Out, error)) tool {
	s.Kind = kind
	return func(e *editor.Editor) host.Tool {
		return host.Declare(s, types, func(call host.Call, in In) (Out, error) {
			origin := project.Origin{Label: call.Label, Tool: call.Tool, Who: call.Caller.Name}
			return run(editor.Call{Editor: e, Ctx: call.Ctx, Origin: origin, Progress: call.Progress, Expected: call.Expected, Saw: call.Saw}, in)
		})
	}
}

func read[In, Out any](s spec, run func(editor.Call, In) (Out, error)) tool {
	return declare(host.Read, s, run)
}

func act[In, Out any](s spec, run func(editor.Call, In) (Out, error)) tool {
	return declare(host.Act, s, run)
}

// edit makes a tool of a change to a draft. Its answer is the report of what changed.
func edit[In any](s spec, apply func(*editor.Edit, In) error) tool {
	return declare(host.Edit, s, func(c editor.Call, in In) (editor.Report, error) {
		return c.Edit(func(e *editor.Edit) error { return apply(e, in) })
	})
}

// aboutHost makes a read that is answered by the host rather than the editor.
func aboutHost[In, Out any](s spec, run func(host.Call, In) (Out, error)) tool {
	s.Kind = host.Read
	return func(*editor.Editor) host.Tool { return host.Declare(s, types, run) }
}

// bare adapts a function that takes no arguments.
func bare[Out any](run func(editor.Call) (Out, error)) func(editor.Call, struct{}) (Out, error) {
	return func(c editor.Call, _ struct{}) (Out, error) { return run(c) }
}
