// Package film is Film's inventory of tools. A tool is a declaration and one call into the editor; no logic lives here.
// Its file has the name of the one that it calls: clip_set_speed is in speed.go, here and in film/clips.
package film

import (
	"caskfilm/film/framing"
	"context"
	"slices"

	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/app"
	"caskfilm/mcp/guidance"
	filmguides "caskfilm/mcp/guidance/film"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
	"caskfilm/mcp/tools/common"
)

// toolsByArea has each area's tools in the order of the reference.
var toolsByArea = map[app.Area][]tool{
	app.Project: slices.Concat(
		observeTools, capabilitiesTools, guidanceTools, projectTools, checkTools, duplicateTools, collectTools, selectionTools,
	),
	filmapp.Library: slices.Concat(
		importTools, listTools, searchTools, detailTools, usesTools, assetRenderTools, labelTools, interpretTools, relinkTools,
		removeTools, placeOnCanvasTools, saveFrameTools, analysisTools, findShotsTools,
	),
	filmapp.Timeline: slices.Concat(
		timelineTools, readTools, reframeTools, lookTools, mapTools, reviewTools, loudnessTools, rangeTools, trackTools,
		duckingTools, markerTools,
	),
	filmapp.Clips: slices.Concat(
		clipTools, placeTools, replaceTools, moveTools, reorderTools, splitTools, deleteTools, trimTools, speedTools,
		freezeTools, silencesTools, beatsTools, enableTools, fitTools, layoutTools, fadeTools, gainTools, detachTools,
		linkTools, nestTools, multicamTools, graphicTools, fontsTools,
	),
	filmapp.Effects: slices.Concat(
		transitionTools, catalogTools, modifierTools, presetTools, keyframeTools,
	),
	filmapp.Captions: slices.Concat(
		transcribeTools, transcriptTools, transcriptSearchTools, correctionTools, scriptTools, cutWordsTools, fillersTools,
		captionTrackTools, checkCaptionsTools, subtitleFileTools, wrapTools, cueTools,
	),
	filmapp.Canvas: slices.Concat(
		canvasTools, cardTools, canvasRenderTools, arrangeTools, boardTools, assembleTools,
	),
	filmapp.Generation: slices.Concat(
		modelTools, priceTools, requestTools, takeTools, voiceTools,
	),
	filmapp.Scenes: slices.Concat(
		sceneTools, shotFrameTools, floorplanTools, continuityTools, lightTools, propTools, animationTools, shotTools,
		cameraTools, shotRenderTools,
	),
	filmapp.Export: slices.Concat(
		presetsTools, exportsTools, exportFrameTools, interchangeTools,
	),
}

// Inventory returns every tool that agents may call.
func Inventory(e *edit.Editor) []host.Tool {
	b := bindingOf(e)
	inventory := slices.Concat(common.Projects(b), common.History(b, edit.Describe), common.Checkpoints(b, edit.Describe), common.Jobs(b))
	for area, tools := range toolsByArea {
		for _, bind := range tools {
			inventory = append(inventory, common.InArea(area, bind(e))...)
		}
	}
	slices.SortStableFunc(inventory, func(a, b host.Tool) int {
		return slices.Index(filmapp.App.Areas, a.Area) - slices.Index(filmapp.App.Areas, b.Area)
	})
	return inventory
}

// ForPerson returns the tools that agents are never served.
func ForPerson(e *edit.Editor) []host.Tool {
	tools := common.Person(bindingOf(e))
	for _, bind := range personTools {
		tools = append(tools, bind(e))
	}
	return tools
}

func bindingOf(e *edit.Editor) common.Binding[*film.State] {
	return common.Binding[*film.State]{Session: e.Session, Types: types}
}

// NewHost returns a host for the inventory.
func NewHost(e *edit.Editor) *host.Host {
	h := common.NewHost(e.Session, Inventory(e), filmguides.Guides.Text(guidance.Overview))
	h.Prompts = filmguides.Prompts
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

// observed declares an edit that goes by what is in the picture.
func observed[In any](s spec, apply func(*edit.Edit, *framing.Observer, In) error) tool {
	return declare(host.Edit, s, func(ctx context.Context, c edit.Call, in In) (edit.Report, error) {
		return framing.Edit(ctx, c, in, func(e *edit.Edit, o *framing.Observer) error { return apply(e, o, in) })
	})
}

// withoutArgs adapts a function that takes no arguments.
func withoutArgs[Out any](run func(context.Context, edit.Call) (Out, error)) func(context.Context, edit.Call, struct{}) (Out, error) {
	return func(ctx context.Context, c edit.Call, _ struct{}) (Out, error) { return run(ctx, c) }
}
