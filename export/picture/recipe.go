// Package picture makes frames from recipes, which are plain data. It knows no timeline and no project.
//
// A recipe that is one file over black is left to ffmpeg. Any other is composited here, between ffmpegs that decode and one that encodes.
package picture

import (
	"context"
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
	Captions []CaptionSpan    `json:"captions,omitempty"`
}

// Picture is a tree. Exactly one field is set, and each is a kind of [node] with a file of its own.
type Picture struct {
	Footage    *Footage    `json:"footage,omitempty"`
	Drawing    *Drawing    `json:"drawing,omitempty"`
	Painted    *Painted    `json:"painted,omitempty"`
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
	frames(ctx context.Context, s *compositor) frameSource
}

// frameSource gives a picture's frames. They are asked for in order, from 0.
type frameSource func(frame int) (*raster.Frame, error)

func (p Picture) node() node {
	switch {
	case p.Footage != nil:
		return *p.Footage
	case p.Drawing != nil:
		return *p.Drawing
	case p.Painted != nil:
		return *p.Painted
	case p.Backdrop != nil:
		return *p.Backdrop
	case p.Transition != nil:
		return *p.Transition
	}
	return *p.Stack
}

// Later returns the same picture some frames on.
func (p Picture) Later(frames int) Picture { return p.node().later(frames) }

// AllFootage lists the files that are read, from the bottom up.
func (p Picture) AllFootage() []Footage { return p.node().footage() }

// static reports whether every frame is the same.
func (p Picture) static() bool { return reflect.DeepEqual(p.Later(1), p) }

// frames makes a steady picture only once.
func (p Picture) frames(ctx context.Context, c *compositor) frameSource {
	if p.static() {
		return once(p.node().frames(ctx, c))
	}
	return p.node().frames(ctx, c)
}

// keepable is a frame or a layer.
type keepable[T any] interface{ Retained() T }

// once keeps the first frame, and gives it for every other.
func once[T keepable[T]](next func(frame int) (T, error)) func(int) (T, error) {
	first := sync.OnceValues(func() (T, error) {
		made, err := next(0)
		if err != nil {
			return made, err
		}
		return made.Retained(), nil
	})
	return func(int) (T, error) { return first() }
}

// direct returns the one file, if any, and its place over black, of a picture that ffmpeg can make by itself.
func (p Picture) direct() (footage *Footage, at image.Point, ok bool) {
	if stack := p.Stack; stack != nil && stack.Background == draw.Black && len(stack.Layers) <= 1 {
		if len(stack.Layers) == 0 {
			return nil, at, true
		}
		at, ok = stack.Layers[0].Untouched()
		if ok {
			p = stack.Layers[0].Picture
		}
	}
	footage = p.Footage
	return footage, at, footage != nil && footage.opaque() && footage.Modifiers == nil && footage.Clock.Step >= 0 && !footage.Uneven()
}

// composited reports whether a recipe's frames go through the compositor. Footage that needs tone mapping or another gamut does.
func (o Options) composited(recipe Recipe) bool {
	footage, _, direct := recipe.Picture.direct()
	if !direct || recipe.Captions != nil {
		return true
	}
	return footage != nil && !sameTransferAndGamut(o.Sources[footage.Source].Media.Picture.Colour, o.Target.Colour)
}

// Part returns the recipe for some of the frames.
func (r Recipe) Part(from, to int) Recipe {
	part := r.Picture.Later(from).first(to - from)
	return Recipe{Format: r.Format, Frames: to - from, Picture: part, Captions: CaptionsIn(r.Captions, from, to)}
}

// ContinuesInto reports whether next has the picture that this recipe would show if it went on.
func (r Recipe) ContinuesInto(next Recipe) bool {
	return r.Format == next.Format && reflect.DeepEqual(r.Picture.Later(r.Frames), next.Picture)
}

// Extend adds the frames of a recipe that this one continues into.
func (r *Recipe) Extend(next Recipe) {
	r.Captions = slices.Clip(r.Captions)
	for _, caption := range next.Captions {
		caption.From, caption.To = caption.From+r.Frames, caption.To+r.Frames
		r.Captions = append(r.Captions, caption)
	}
	r.Frames += next.Frames
}

// RenumberFilters gives frames the timestamps 0, 1, 2 at a rate.
func RenumberFilters(rate mediatime.Rate) []ffmpeg.Filter {
	return []ffmpeg.Filter{ffmpeg.F("settb=%v/%v", rate.Den, rate.Num), "setpts=N"}
}

// MergeRuns joins the recipes that follow on from one another, so that their footage is opened and decoded once.
func MergeRuns(recipes []Recipe) []Recipe {
	var runs []Recipe
	for _, recipe := range recipes {
		if last := len(runs) - 1; last >= 0 && runs[last].ContinuesInto(recipe) {
			runs[last].Extend(recipe)
		} else {
			runs = append(runs, recipe)
		}
	}
	return runs
}
