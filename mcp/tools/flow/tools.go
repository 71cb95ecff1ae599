// Package flow is Flow's inventory of tools. A tool is a declaration and one call into the editor; no logic lives here.
// Its file has the name of the one that it calls: node_align is in align.go, here and in flow/nodes.
package flow

import (
	"context"
	"slices"

	"caskfilm/engine/session"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/flowapp"
	"caskfilm/internal/app"
	"caskfilm/mcp/guidance"
	flowguides "caskfilm/mcp/guidance/flow"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
	"caskfilm/mcp/tools/common"
)

// toolsByArea has each area's tools in the order of the reference.
var toolsByArea = map[app.Area][][]tool{
	app.Project: {capabilitiesTools, guidanceTools, projectTools},

	flowapp.Composition: {compositionReadTools, checkTools, lookTools, sheetTools, compositionTools},

	flowapp.Nodes: {nodeReadTools, addTools, importTools, nodeSetTools, nodeTreeTools},

	flowapp.Animation: {keyframeTools, animationTools},

	flowapp.Camera: {cameraTools},

	flowapp.Library: {libraryTools, iconsTools, fontsTools},

	flowapp.Audio: {audioTools},

	flowapp.Generation: {generationTools},

	flowapp.Export: {exportsTools},
}

// Inventory returns every tool that agents may call.
func Inventory(e *edit.Editor) []host.Tool {
	var inventory []host.Tool
	for area, tools := range toolsByArea {
		for _, bind := range slices.Concat(tools...) {
			inventory = append(inventory, common.InArea(area, bind(e))...)
		}
	}
	inventory = append(inventory, common.Compact(bindingOf(e), edit.Describe)...)
	slices.SortStableFunc(inventory, func(a, b host.Tool) int {
		return slices.Index(flowapp.App.Areas, a.Area) - slices.Index(flowapp.App.Areas, b.Area)
	})
	return inventory
}

// ForPerson returns the tools that agents are never served.
func ForPerson(e *edit.Editor) []host.Tool {
	tools := slices.Concat(common.Person(bindingOf(e)), common.ForAgentPane(bindingOf(e)))
	for _, bind := range personTools {
		tools = append(tools, bind(e))
	}
	return tools
}

func bindingOf(e *edit.Editor) common.Binding[*flow.State] {
	return common.Binding[*flow.State]{Session: e.Session, Types: types}
}

// NewHost returns a host for the inventory.
func NewHost(e *edit.Editor) *host.Host {
	return common.NewHost(e.Session, Inventory(e), flowguides.Guides.Text(guidance.Overview))
}

type (
	spec = host.Spec
	// tool is a declaration that waits for its editor.
	tool func(*edit.Editor) host.Tool
)

const (
	core, all               = profile.Core, profile.All
	destructive, idempotent = host.Destructive, host.Idempotent
	backend, orients        = host.OpenWorld, host.NamesProject
)

// declare makes a tool of a function of the editor.
func declare[In, Out any](kind host.Kind, s spec, run func(context.Context, edit.Call, In) (Out, error)) tool {
	s.Kind = kind
	return func(e *edit.Editor) host.Tool {
		return common.Declare(bindingOf(e), s, func(ctx context.Context, call session.Call[*flow.State], in In) (Out, error) {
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

// view makes a read that needs only the open project's latest state.
func view[In, Out any](s spec, run func(edit.View, In) (Out, error)) tool {
	return read(s, func(_ context.Context, c edit.Call, in In) (out Out, err error) {
		v, err := c.View()
		if err != nil {
			return out, err
		}
		return run(v, in)
	})
}

// measure makes a read that lays nodes out.
func measure[In, Out any](s spec, run func(edit.View, In) (Out, error)) tool {
	return read(s, func(ctx context.Context, c edit.Call, in In) (out Out, err error) {
		v, err := c.ViewToMeasure(ctx)
		if err != nil {
			return out, err
		}
		return run(v, in)
	})
}

// commit makes a tool of a change to a draft. Its answer is the report of what changed.
func commit[In any](s spec, apply func(*edit.Edit, In) error) tool {
	return declare(host.Edit, s, func(ctx context.Context, c edit.Call, in In) (edit.Report, error) {
		return c.Edit(ctx, func(e *edit.Edit) error { return apply(e, in) })
	})
}
