// Package compile turns a composition into what is rendered: recipes for its frames and a mix for its sound.
// A look at one frame and a whole film are painted from the same display trees.
package compile

import (
	"caskfilm/export"
	"caskfilm/flow"
	"caskfilm/flow/evaluate"
	"caskfilm/library/probe"
)

// Renderer makes looks and exports of compositions.
type Renderer struct {
	*export.Exporter
	Prober *probe.Prober
	// Scenes keeps what has been worked out of each node, from one snapshot to the next.
	Scenes *evaluate.Cache
}

// Subject is a snapshot of the project in a folder.
type Subject struct {
	State *flow.State
	Dir   string
	// Fill, if set, replaces the {{names}} in its texts.
	Fill func(text string) string
}

// Scene returns a subject at any time.
func (r *Renderer) Scene(subject Subject) *evaluate.Scene {
	return evaluate.New(subject.State, evaluate.Options{Fonts: r.Fonts, Cache: r.Scenes, Dir: subject.Dir, Fill: subject.Fill})
}
