// Package compile turns a timeline into what is rendered: recipes for its pictures and a mix for its sound.
// A look at one frame and a whole film come from the same recipes.
package compile

import (
	"slices"

	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/film"
	flowcompile "caskfilm/flow/compile"
	"caskfilm/internal/cache"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/library/probe"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Renderer makes looks and exports of timelines.
type Renderer struct {
	*export.Exporter
	Prober *probe.Prober
	// Flow draws the Flow projects that are assets, in Flow's own fonts.
	Flow *flowcompile.Renderer
}

// Subject is a timeline in a snapshot of a project.
type Subject struct {
	State    *film.State
	Dir      string
	Timeline timeline.Timeline
}

// Duration is the length of the whole film.
func (s Subject) Duration() mediatime.Ticks { return s.State.Timelines.Duration(s.Timeline.ID) }

// compiler turns a subject into recipes and mixes. It holds the files that some parts of it need.
type compiler struct {
	Subject
	picture.Catalog
	Fonts    *draw.Fonts
	Warnings []string
	// Offline lists the files that are missing, where that is allowed.
	Offline []library.Asset

	// standIns lets a Flow project do without a file or a font that is missing.
	standIns  bool
	files     map[id.Asset]*decode.Source
	links     map[id.Asset]*link
	captioner Captioner
	layouts   map[cache.Key]graphicLayout
	twins     library.RedactedIndex
}

func (c *compiler) warn(warning string) {
	if !slices.Contains(c.Warnings, warning) {
		c.Warnings = append(c.Warnings, warning)
	}
}
