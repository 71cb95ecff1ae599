package export

import (
	"image"
	"reflect"
	"slices"
	"sync"

	"caskfilm/media/draw"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Recipe says how to make a run of frames. It is plain data and holds no timeline
// position, so the same frames have the same recipe wherever a ripple puts them.
type Recipe struct {
	Format   mediatime.Format `json:"format"`
	Frames   int              `json:"frames"`
	Picture  Picture          `json:"picture"`
	Captions []Caption        `json:"captions,omitempty"`
}

// Picture is a tree. Exactly one field is set, and each is a kind of [node] with a file of its own.
type Picture struct {
	Footage    *Footage    `json:"footage,omitempty"`
	Drawing    *Drawing    `json:"drawing,omitempty"`
	Stack      *Stack      `json:"stack,omitempty"`
	Backdrop   *Backdrop   `json:"backdrop,omitempty"`
	Transition *Transition `json:"transition,omitempty"`
}

// node is what the planner and the compositor ask of every kind of picture.
type node interface {
	// later returns the same picture some frames on. It is how a run is cut into pieces,
	// so anything animated must carry its own clock and advance it here.
	later(frames int) Picture
	// footage lists the files that are read, from the bottom up.
	footage() []Footage
	size() image.Point
	// opaque reports whether the picture hides all that is under it.
	opaque() bool
	play(s *studio) player
}

// player gives a picture's frames. They are asked for in order, from 0.
type player func(frame int) (raster.Frame, error)

func (p Picture) node() node {
	switch {
	case p.Footage != nil:
		return *p.Footage
	case p.Drawing != nil:
		return *p.Drawing
	case p.Backdrop != nil:
		return *p.Backdrop
	case p.Transition != nil:
		return *p.Transition
	}
	return *p.Stack
}

// steady reports whether every frame is the same.
func (p Picture) steady() bool { return reflect.DeepEqual(p.node().later(1), p) }

// play makes a steady picture only once.
func (p Picture) play(s *studio) player {
	if p.steady() {
		return once(p.node().play(s))
	}
	return p.node().play(s)
}

func once[T any](next func(frame int) (T, error)) func(int) (T, error) {
	first := sync.OnceValues(func() (T, error) { return next(0) })
	return func(int) (T, error) { return first() }
}

// direct returns the one file, if any, and its place over black, of a picture that ffmpeg can make by itself.
func (p Picture) direct() (footage *Footage, at image.Point, ok bool) {
	if stack := p.Stack; stack != nil && stack.Ground == draw.Black && len(stack.Layers) <= 1 {
		if len(stack.Layers) == 0 {
			return nil, at, true
		} else if at, ok = stack.Layers[0].untouched(); ok {
			p = stack.Layers[0].Picture
		}
	}
	return p.Footage, at, p.Footage != nil && p.Footage.opaque() && p.Footage.Modifiers == nil && p.Footage.Clock.Step >= 0
}

// painted reports whether the frames go through the compositor.
func (r Recipe) painted() bool {
	_, _, direct := r.Picture.direct()
	return !direct || r.Captions != nil
}

// part returns the recipe for some of the frames.
func (r Recipe) part(from, to int) Recipe {
	return Recipe{r.Format, to - from, r.Picture.node().later(from), captionsFrom(r.Captions, from, to)}
}

// runsOnInto reports whether next has the picture that this recipe would show if it went on.
func (r Recipe) runsOnInto(next Recipe) bool {
	return r.Format == next.Format && reflect.DeepEqual(r.Picture.node().later(r.Frames), next.Picture)
}

// extend adds the frames of a recipe that this one runs on into.
func (r *Recipe) extend(next Recipe) {
	r.Captions = slices.Clip(r.Captions)
	for _, caption := range next.Captions {
		caption.From, caption.To = caption.From+r.Frames, caption.To+r.Frames
		r.Captions = append(r.Captions, caption)
	}
	r.Frames += next.Frames
}

// numbered gives frames the timestamps 0, 1, 2 at a rate.
func numbered(rate mediatime.Rate) []ffmpeg.Filter {
	return []ffmpeg.Filter{ffmpeg.F("settb=%v/%v", rate.Den, rate.Num), "setpts=N"}
}
