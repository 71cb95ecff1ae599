// Package export turns a composition into a file. It knows no timeline and no project.
//
//	plan     a pure function: pieces to copy or encode         plan.go
//	render   tasks for parallel workers, and one sound mix     task.go, soundtrack.go
//	mux      under a temporary name, verify, then rename       run.go, mux.go, verify.go
package export

import (
	"cmp"
	"maps"
	"slices"

	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
	"caskfilm/media/subtitle"
)

// Composition is a span of a film as plain data: what is seen, heard and written, and the files that this takes.
type Composition struct {
	Format   mediatime.Format
	Span     mediatime.Range
	Sections []Section
	Mix      mix.Mix
	Texts
	picture.Catalog
	// Lottie is the whole film as JSON, in place of sections and a mix, for that preset.
	Lottie []byte
	// Warnings are what was noticed in making it.
	Warnings []string
}

// Section is a run of frames in which the same things are on screen.
type Section struct {
	Start  mediatime.Ticks
	Recipe picture.Recipe
}

// Texts are what goes with a film in words. Soft captions and chapters go in its file, and sidecars beside it.
type Texts struct {
	Soft, Sidecars []Subtitles
	Chapters       []subtitle.Cue
}

// mainFootage returns the video that fills the most of a film, or nil if it has none.
func (c Composition) mainFootage() *decode.Source {
	pixels := map[decode.SourceID]int{}
	for _, section := range c.Sections {
		for _, footage := range section.Recipe.Picture.AllFootage() {
			if c.Sources[footage.Source].Media.Kind == library.Video {
				pixels[footage.Source] += section.Recipe.Frames * min(footage.Size.X*footage.Size.Y, c.Format.Width*c.Format.Height)
			}
		}
	}
	if len(pixels) == 0 {
		return nil
	}
	return c.Sources[slices.MaxFunc(slices.Sorted(maps.Keys(pixels)), func(a, b decode.SourceID) int {
		return cmp.Compare(pixels[a], pixels[b])
	})]
}
