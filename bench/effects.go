package main

import (
	"fmt"
	"log"

	"caskfilm/mcp/client"
	"caskfilm/media/effect"
	"caskfilm/media/transition"
)

// modifierCase is a modifier as it might be used. Many do nothing at their defaults.
type modifierCase struct {
	params client.Args
	// unmarked says that it leaves the frames' marks unreadable.
	unmarked bool
	// inset says that it shows only around a picture that is smaller than the frame.
	inset bool
}

var modifierCases = map[effect.Kind]modifierCase{
	"transform":       {params: client.Args{"scale": 1.1, "rotation": 3}, unmarked: true},
	"follow":          {unmarked: true},
	"crop":            {params: client.Args{"bottom": 0.1}},
	"opacity":         {params: client.Args{"opacity": 0.9}},
	"colour":          {params: grade},
	"lut":             {params: client.Args{"asset_id": "asset_2"}},
	"blur":            {unmarked: true},
	"sharpen":         {},
	"pixelate":        {unmarked: true},
	"vignette":        {unmarked: true},
	"grain":           {},
	"chroma_key":      {},
	"mask":            {params: client.Args{"x": 0.1, "y": 0.1, "width": 0.8, "height": 0.8, "feather": 0.1}, unmarked: true},
	"rounded_corners": {},
	"stabilise":       {unmarked: true},
	"border":          {},
	"shadow":          {unmarked: true, inset: true},
	"redact":          {params: client.Args{"x": 0.3, "y": 0.3, "width": 0.3, "height": 0.3}},
}

func (b bench) modifiers() {
	for _, kind := range effect.Kinds {
		name := fmt.Sprint("modifier/", kind.Kind)
		if kind.MediaType() != effect.Picture || !wanted(name) {
			continue
		}
		used, ok := modifierCases[kind.Kind]
		if !ok {
			panic(name + " has no setting")
		}
		log.Println(name)
		c := everydayFilm{device: camera, frame: wide, unmarked: used.unmarked}.cut()
		if kind.Kind == effect.Follow {
			c.frame = tall
			b.costOf(c, panThroughout).row("Modifier `follow`, always moving", "")
			continue
		}
		b.costOf(c, func(a agent) {
			a.do("library_import", client.Args{"paths": b.lut()})
			if used.inset {
				a.do("modifier_add", client.Args{"clip_ids": bothClips, "kind": effect.Transform, "params": client.Args{"scale": 0.9}})
			}
			args := client.Args{"kind": kind.Kind, "params": used.params}
			if kind.Kind == effect.Redact {
				args["asset_id"] = "asset_1"
			} else {
				args["clip_ids"] = bothClips
			}
			a.await("modifier_add", args)
		}).row(fmt.Sprintf("Modifier `%s`", kind.Kind), "")
	}
}

// panThroughout is the dearest path that a crop can follow: from one side of the picture to the other, with no hold.
func panThroughout(a agent) {
	a.do("clip_set_fit", client.Args{"clip_ids": bothClips, "fit": "cover", "follow": false})
	keys := []client.Args{{"time": 0, "value": 0.16}, {"time": frameTime(everydayFrames()), "value": 0.84}}
	for _, clip := range bothClips {
		follow := must(client.Ask[struct{ ID string }](ctx, a.call, "modifier_add", client.Args{"clip_id": clip, "kind": effect.Follow})).ID
		a.do("keyframe_set", client.Args{"modifier_id": follow, "param": "x", "keys": keys})
	}
}

// transitions times films that are a transition but for their first and last frames.
func (b bench) transitions() {
	for _, kind := range transition.Kinds {
		name := fmt.Sprint("transition/", kind.Kind)
		if !wanted(name) {
			continue
		}
		log.Println(name)
		c := everydayFilm{device: camera, frame: wide}.cut()
		half := everydayFrames() / 2
		c.handle = half - 1
		c.clips[0].frames, c.clips[0].dissolves = half, true
		c.clips[1].frames, c.clips[1].first = half, c.clips[1].first+c.handle
		b.costOf(c, func(a agent) {
			a.do("transition_set", client.Args{"clip_id": "clip_1", "kind": kind.Kind, "duration": frameTime(2 * c.handle)})
		}).row(fmt.Sprintf("Transition `%s`", kind.Kind), "")
	}
}
