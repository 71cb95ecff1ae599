package compile

import (
	"image"
	"slices"

	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/shake"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// maxLayers is the most pictures in one frame, counting those inside nested timelines.
const maxLayers = 200

// sections divides a span wherever what is seen changes. A split, or a cut that is covered, divides nothing.
func (c *compiler) sections(span mediatime.Range) (sections []export.Section, err error) {
	rate := c.Timeline.Format.Rate
	for at := span.Start; at < span.End; {
		recipe, _, err := c.compose(at, int(rate.Count(span.End-at)))
		if err != nil {
			return nil, err
		}
		if last := len(sections) - 1; last >= 0 && sections[last].Recipe.ContinuesInto(recipe) {
			sections[last].Recipe.Extend(recipe)
		} else {
			sections = append(sections, export.Section{Start: at, Recipe: recipe})
		}
		at += rate.Time(int64(recipe.Frames))
	}
	burned, err := c.burnedCaptions(span)
	return splitAtCaptions(sections, burned, span, rate), err
}

// compose returns the recipe from a time on, for as many of some frames as it holds, and the clips that can be seen, from the top down.
func (c *compiler) compose(at mediatime.Ticks, frames int) (picture.Recipe, []timeline.Placed, error) {
	return (&composer{compiler: c, frames: frames}).recipe(at)
}

func (c *composer) recipe(at mediatime.Ticks) (picture.Recipe, []timeline.Placed, error) {
	format := c.Timeline.Format
	stack, seen := c.stack(c.Timeline, mediatime.Clock{At: at, Step: format.Rate.Frame()}, format.Size())
	if stack.Background.A < 255 {
		stack.Background = draw.Black
	}
	c.drawLinks()
	return picture.Recipe{Format: format, Frames: c.frames, Picture: stack.Picture()}, seen, c.err
}

// composer builds one recipe. Every clock that it is given counts the recipe's frames.
type composer struct {
	*compiler
	// frames is how long all that it has met stays as it is.
	frames int
	layers int
	// nestSampling is that of the nest that is being composed, which its clips take if they have none.
	nestSampling mediatime.Sampling
	// frameRefs are the moments of files that are in the first frame.
	frameRefs []FrameRef
	undrawn   []undrawn
	err       error
}

// limitTo notes that something is so only while a clock stays on its present side of a span's edges.
func (c *composer) limitTo(clock mediatime.Clock, span mediatime.Range) {
	c.frames = min(c.frames, clock.FramesUntil(span.Start), clock.FramesUntil(span.End))
}

// stack goes down a timeline's tracks, and leaves out what is covered.
func (c *composer) stack(film timeline.Timeline, clock mediatime.Clock, size image.Point) (stack picture.Stack, seen []timeline.Placed) {
	stack.Size = size
	if film.Background != nil {
		stack.Background = *film.Background
	}
	var rows []row
	for _, track := range slices.Backward(c.State.Timelines.TracksOf(film.ID)) {
		if track.Kind == timeline.Video && !track.Disabled {
			rows = append(rows, row{Segment: c.State.Timelines.SegmentAt(track.ID, clock.At), tracks: [2]timeline.Track{track, track}})
		}
	}
	for i := 0; i < len(rows) && c.err == nil && !stack.Hides(image.Rectangle{Max: size}); i++ {
		rows[i].mergeAngleTransition(rows[i+1:])
		c.limitTo(clock, rows[i].Span)
		layers := slices.DeleteFunc(c.rowLayers(rows[i], clock, size), func(l picture.Layer) bool { return stack.Hides(l.Bounds()) })
		for _, layer := range slices.Backward(layers) {
			stack.Layers = slices.Concat(flattenNest(layer, stack), stack.Layers)
		}
		for side, clip := range rows[i].Clips {
			if len(layers) > 0 && clip.Outputs(effect.Picture, rows[i].tracks[side]) {
				seen = append(seen, clip)
			}
		}
	}
	return stack, seen
}

// row is what a track is showing, and the track of each of those clips.
type row struct {
	timeline.Segment
	tracks [2]timeline.Track
}

// mergeAngleTransition makes one transition, from picture to picture, of the two at a switch of cameras. Each alone has a hidden side.
func (r *row) mergeAngleTransition(below []row) {
	for i, other := range below {
		if r.Transition == nil || other.Zone != r.Zone || len(other.Clips) < 2 {
			continue
		}
		for side, clip := range r.Clips {
			if clip.Hidden && !r.Clips[1-side].Hidden && !other.Clips[side].Hidden && other.Clips[1-side].Hidden {
				r.Clips[side], r.tracks[side] = other.Clips[side], other.tracks[side]
				r.Span = r.Span.Intersect(other.Span)
				below[i].Clips = nil
				return
			}
		}
	}
}

// rowLayers returns the layers of a row, from the bottom up.
func (c *composer) rowLayers(showing row, clock mediatime.Clock, size image.Point) []picture.Layer {
	var sides [2][]picture.Layer
	for i, clip := range showing.Clips {
		if layer, ok := c.layer(clip, showing.tracks[i], clock, size); ok {
			sides[i] = []picture.Layer{layer}
		}
	}
	if len(showing.Clips) < 2 {
		return sides[0]
	}
	// Going by the middle of each frame makes a transition the same backwards, and wastes no frame on either picture alone.
	progress := clock.Shifted(c.State.Timelines.FrameOf(showing.Clips[0].Clip)/2 - showing.Zone.Start)
	return blendedTransition(picture.Transition{
		Style: showing.Transition.Style, Clock: progress, Length: showing.Zone.Length(),
		From: picture.Stack{Size: size, Layers: sides[0]}.Picture(), To: picture.Stack{Size: size, Layers: sides[1]}.Picture(),
	}, size)
}

// layer fits a clip, and then applies its modifiers, its fades and its track's modifiers.
func (c *composer) layer(clip timeline.Placed, track timeline.Track, clock mediatime.Clock, size image.Point) (picture.Layer, bool) {
	if !clip.Outputs(effect.Picture, track) {
		return picture.Layer{}, false
	}
	c.layers++
	if c.layers > maxLayers {
		c.err = fault.New(fault.OutOfRange, "one frame has over %d layers, counting those of nested timelines, which is the limit", maxLayers)
		return picture.Layer{}, false
	}
	keyClock := clip.KeyClock(clock)
	follows, modifiers := clip.Modifiers.Split(effect.Follow)
	own := c.steps(modifiers, keyClock)
	fades, shared := c.fades(clip, clock), c.steps(track.Modifiers, clock)
	layer := picture.Layer{Steps: slices.Concat(own, shared)}
	zoom := 1.0
	for _, step := range layer.Steps {
		zoom *= step.Modifiers.MaxScale()
	}
	ok := true
	if clip.IsGraphic() {
		layer, fades, ok = c.graphic(clip, fades, size, zoom)
	} else {
		what, steadying := c.steadied(c.contentOf(clip, clock), clip.Clip)
		fit, pan := c.follow(clip, shake.Refollowed(follows, steadying), keyClock, what.shape, size)
		staysPut := layer.Solid()
		layer = c.fit(what, fit, size, zoom*steadying, staysPut && pan == nil)
		if pan != nil {
			own = slices.Insert(own, 0, pan.step(&layer, what, fit, size, staysPut))
		}
		if clip.Fit.HasBlurredFill(what.shape, size) {
			crops, rest := modifiers.Split(effect.Crop) // these are of the picture, and not of its fill
			layer.Picture.Backdrop.Layer.Steps, own = c.steps(crops, keyClock), c.steps(rest, keyClock)
		}
	}
	layer.Steps = append([]picture.Step(nil), slices.Concat(own, fades, shared)...)
	if _, untouched := layer.Untouched(); !untouched {
		layer.Steps = append(blendOf(layer.Picture), layer.Steps...)
	}
	return layer, ok
}

// activeModifiers returns the picture modifiers that act now. They name their LUTs by content.
func (c *composer) activeModifiers(modifiers effect.Stack, clock mediatime.Clock) effect.Stack {
	now, frames := modifiers.For(effect.Picture).ActiveAt(clock)
	c.frames = min(c.frames, frames)
	return c.withLUTs(now)
}

func (c *composer) withLUTs(modifiers effect.Stack) (active effect.Stack) {
	for _, m := range modifiers {
		if table := c.files[m.LUT()]; table != nil {
			active = append(active, m.WithLUT(id.Asset(table.ID)))
		} else if m.LUT() == "" && m.Kind != effect.Stabilise { // which is the footage's to do
			active = append(active, m)
		}
	}
	return active
}

// steps gives a clock only to the modifiers from the first that needs one, so that the others are cached wherever they are.
func (c *composer) steps(modifiers effect.Stack, clock mediatime.Clock) (steps []picture.Step) {
	active := c.activeModifiers(modifiers, clock)
	steady := 0
	for steady < len(active) && !active[steady:steady+1].TimeVarying() {
		steady++
	}
	if steady > 0 {
		steps = append(steps, picture.Step{Modifiers: active[:steady]})
	}
	if steady < len(active) {
		steps = append(steps, picture.Step{Clock: clock, Modifiers: active[steady:]})
	}
	return steps
}

// fades starts on a frame that shows nothing of the clip, and ends on one.
func (c *composer) fades(clip timeline.Placed, clock mediatime.Clock) (steps []picture.Step) {
	in, out := clip.PictureFade.Spans(clip.Span())
	if !in.Empty() {
		c.limitTo(clock, in)
		if clock.At < in.End {
			elapsed := clock.Shifted(-in.Start)
			steps = append(steps, picture.Step{Clock: elapsed, Fade: in.Length(), Motion: clip.PictureFade.In.Motion})
		}
	}
	if !out.Empty() {
		c.limitTo(clock, out)
		if clock.At >= out.Start {
			left := clock.Until(out.End - c.State.Timelines.FrameOf(clip.Clip))
			steps = append(steps, picture.Step{Clock: left, Fade: out.Length(), Motion: clip.PictureFade.Out.Motion})
		}
	}
	return steps
}
