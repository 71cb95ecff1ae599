package export

import (
	"image"
	"reflect"

	"caskfilm/internal/ffmpeg"
	"caskfilm/internal/mediatime"
	"caskfilm/timeline"
)

// Recipe says how to make a run of frames. It is plain data and holds no timeline
// position, so the same frames have the same recipe wherever a ripple puts them.
type Recipe struct {
	Format  timeline.Format `json:"format"`
	Frames  int             `json:"frames"`
	Picture Picture         `json:"picture"`
}

// Picture is a tree. Exactly one field is set, and each is a kind of [node] with a file of its own.
// Whatever takes pictures and gives one (a transition, a modifier, a title over a shot) is one more field.
type Picture struct {
	Footage *Footage `json:"footage,omitempty"`
	Stack   *Stack   `json:"stack,omitempty"`
}

// node is what the planner and the renderer ask of every kind of picture.
type node interface {
	// later returns the same picture some time on. It is how a run is cut into pieces, and how a look
	// starts in the middle, so anything animated must carry its own clock and advance it here.
	later(by mediatime.Ticks, sources Catalog) Picture
	// footage lists the files that are read, from the bottom up.
	footage() []Footage
	// opaque reports whether the picture hides all that is under it.
	opaque(sources Catalog) bool
	// render adds filters that give the frames at a size, in delivery colour, numbered from 0.
	render(r *rendering, size image.Point) ffmpeg.Pad
}

func (p Picture) node() node {
	if p.Footage != nil {
		return *p.Footage
	}
	return *p.Stack
}

func (r Recipe) size() image.Point { return image.Pt(r.Format.Width, r.Format.Height) }

// part returns the recipe for some of the frames.
func (r Recipe) part(from, to int, sources Catalog) Recipe {
	return Recipe{r.Format, to - from, r.Picture.node().later(r.Format.Rate.Time(int64(from)), sources)}
}

// runsOnInto reports whether next is what this recipe would show if it went on.
func (r Recipe) runsOnInto(next Recipe, sources Catalog) bool {
	return reflect.DeepEqual(r.part(r.Frames, r.Frames+next.Frames, sources), next)
}

// rendering is one recipe being added to an ffmpeg command.
type rendering struct {
	*stage
	rate   mediatime.Rate
	frames int
}

// numbered gives frames the timestamps 0, 1, 2 at a rate.
func numbered(rate mediatime.Rate) []ffmpeg.Filter {
	return []ffmpeg.Filter{ffmpeg.F("settb=%v/%v", rate.Den, rate.Num), "setpts=N"}
}
