// Package export turns a composition into a file. It knows no timeline and no project.
//
//	plan     a pure function: pieces to copy or encode         plan.go
//	render   tasks for parallel workers, and one sound mix     task.go, soundtrack.go
//	mux      under a temporary name, verify, then rename       mux.go, verify.go, destination.go
package export

import (
	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/media/mediatime"
	"caskfilm/media/subtitle"
)

// Composition is a span of a film as plain data: what is seen, heard and written, and the files that this takes.
type Composition struct {
	Format mediatime.Format
	Span   mediatime.Range
	Shots  []Shot
	Mix    mix.Mix
	Texts
	picture.Catalog
	// Warnings are what was noticed in making it.
	Warnings []string
}

// Shot is a run of frames in which the same things are on screen.
type Shot struct {
	Start  mediatime.Ticks
	Recipe picture.Recipe
}

// Texts are what goes with a film in words. Soft captions and chapters go in its file, and sidecars beside it.
type Texts struct {
	Soft, Sidecars []Subtitles
	Chapters       []subtitle.Cue
}
