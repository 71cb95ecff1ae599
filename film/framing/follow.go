package framing

import (
	"errors"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/library/subject"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// WindowOf returns the part of its picture that a clip's fit keeps, if it crops footage or a timeline.
func WindowOf(v edit.View, clip timeline.Placed) (window framing.Window, crops bool) {
	asset, _ := v.Assets.Get(clip.Asset)
	if !v.Has(clip, effect.Picture) || clip.Nested == "" && !isFootage(asset) {
		return window, false
	}
	picture, _ := pictureOf(v, clip.Clip)
	return clip.Fit.Window(picture, frameOf(v, clip.Clip))
}

// take is some clips that crop the same media to the same shape. They share one path, so the frame does not hop at a jump cut.
type take struct {
	window framing.Window
	clips  []timeline.Placed
}

func (t take) suits(clip timeline.Placed, window framing.Window) bool {
	return t.window == window && t.clips[0].SourceName() == clip.SourceName()
}

func takesOf(v edit.View, clips []timeline.Placed) (takes []take) {
	for _, clip := range clips {
		window, crops := WindowOf(v, clip)
		if !crops {
			continue
		}
		i := slices.IndexFunc(takes, func(t take) bool { return t.suits(clip, window) })
		if i < 0 {
			i, takes = len(takes), append(takes, take{window: window})
		}
		takes[i].clips = append(takes[i].clips, clip)
	}
	return takes
}

// Follow gives each of some clips that is cropped a path that keeps its subject in frame. One whose media cannot be read is left as it is.
func (o *Observer) Follow(e *edit.Edit, clips []timeline.Placed) error {
	return o.follow(e, clips, spareToWatch)
}

// spareToWatch is how much is watched beyond clips' edges, as of 1080p30, when that need not be quick.
const spareToWatch = 30 * mediatime.Second

func (o *Observer) follow(e *edit.Edit, clips []timeline.Placed, spare mediatime.Ticks) error {
	paths, err := o.pathsOf(e.View, takesOf(e.View, clips), spare)
	for _, path := range paths {
		path.layOn(e, path.clips)
	}
	return err
}

// takePath is a take's path through a stretch of its source.
type takePath struct {
	take
	stretch mediatime.Range
	keys    anim.Keys
}

// pathsOf also watches beyond the clips' edges, for transitions and trims. Some spare time is shared among the takes for that.
func (o *Observer) pathsOf(v edit.View, takes []take, spare mediatime.Ticks) (paths []takePath, err error) {
	for _, t := range takes {
		share := mediatime.Ticks(float64(spare) / float64(len(takes)) / max(effortOf(v, t.clips[0].Clip), 1))
		used := t.used(v)
		for _, stretch := range t.stretches(v, max(share/mediatime.Ticks(len(used)), mediatime.Second)) {
			found, failure := o.studyOf(v, t.clips[0], stretch)
			if err = errors.Join(err, failure); failure != nil {
				break
			}
			if len(o.wantedStudies) == 0 {
				paths = append(paths, takePath{take: t, stretch: stretch, keys: found.Path(t.window, used)})
			}
		}
	}
	return paths, err
}

// layOn gives the path to those of some clips that it suits.
func (p takePath) layOn(e *edit.Edit, clips []timeline.Placed) {
	const kept = 30 * mediatime.Second // beyond each edge
	for _, clip := range clips {
		played := sourceOf(e.View, clip, clip.Span())
		if !played.Overlaps(p.stretch) {
			continue
		}
		if window, _ := WindowOf(e.View, clip); p.suits(clip, window) {
			setPath(e, clip, window, p.keys.During(mediatime.Range{Start: played.Start - kept, End: played.End + kept}))
		}
	}
}

func paramOf(window framing.Window) effect.ParamName {
	if window.Axis == framing.Vertical {
		return "y"
	}
	return "x"
}

func setPath(e *edit.Edit, clip timeline.Placed, window framing.Window, path anim.Keys) {
	if clip.FreezeAt != nil {
		path = anim.Keys{{Value: path.At(*clip.FreezeAt)}}
	}
	follows := effect.NewFollow(paramOf(window), path)
	for i, earlier := range e.Timelines.Path(clip.Clip) {
		if i < len(follows) {
			follows[i].ID = earlier.ID
		}
	}
	e.Timelines.SetPath(clip.ID, follows)
}

// used returns the source that the clips play.
func (t take) used(v edit.View) (spans []mediatime.Range) {
	for _, clip := range t.clips {
		spans = append(spans, sourceOf(v, clip, clip.Span()))
	}
	return mediatime.Union(spans)
}

// stretches returns the source to watch: what is used, with a handle at each end, and the short gaps between.
func (t take) stretches(v edit.View, handle mediatime.Ticks) (spans []mediatime.Range) {
	const bridged = 4 * mediatime.Second
	extent := v.ExtentOf(t.clips[0])
	if extent.Still {
		return t.used(v)
	}
	for _, used := range t.used(v) {
		padded := mediatime.Range{Start: (used.Start - handle).Floor(mediatime.Second), End: (used.End + handle).Ceil(mediatime.Second)}
		spans = mediatime.AppendMerged(spans, padded.Intersect(mediatime.Range{End: max(extent.Length, used.End)}), bridged)
	}
	return spans
}

// effortOf says how many times as long as 1080p30 a clip's media takes to watch.
func effortOf(v edit.View, clip timeline.Clip) float64 {
	const pixelsEachSecond, least = 1920 * 1080 * 30, 0.25
	size, _ := pictureOf(v, clip)
	frame := v.Timelines.FrameOf(clip)
	if asset, _ := v.Assets.Get(clip.Asset); asset.Media.Picture != nil && asset.Media.Picture.Rate.Num > 0 {
		frame = asset.Media.Picture.Rate.Frame()
	}
	return max(float64(size.X*size.Y)*mediatime.Second.Over(frame)/pixelsEachSecond, least)
}

// studyOf returns what happens in a span of what a clip plays.
func (o *Observer) studyOf(v edit.View, clip timeline.Placed, span mediatime.Range) (subject.Study, error) {
	if clip.Nested != "" {
		return o.studyTimeline(v, clip.Nested, span)
	}
	asset, _ := v.Assets.Get(clip.Asset)
	if !isFootage(asset) {
		return subject.Study{}, nil
	}
	own, err := o.study(excerpt{asset: asset.ID, span: span})
	if err != nil || !slices.ContainsFunc(asset.Modifiers, effect.Modifier.PlacesOnly) {
		return own, err
	}
	placed := subject.Study{Span: own.Span, Frame: own.Frame, Lead: own.Lead}
	placed.Include(own, subject.Placing{
		Span:   own.Span,
		TimeOf: func(at mediatime.Ticks) mediatime.Ticks { return at },
		MapAt:  func(at mediatime.Ticks) raster.Affine { return AssetMap(asset, at) },
	})
	return placed, nil
}

// studyTimeline puts together the studies of the pictures that are on top in a nested timeline.
func (o *Observer) studyTimeline(v edit.View, name id.Timeline, span mediatime.Range) (subject.Study, error) {
	film, _ := v.Timelines.All.Get(name)
	whole := subject.Study{Span: span, Frame: film.Format.Rate.Frame()}
	for _, segment := range v.Timelines.Topmost(name) {
		shown := segment.Span.Intersect(span)
		clip, ok := v.Timelines.Clip(segment.Clip)
		if !ok || shown.Empty() {
			continue
		}
		played := sourceOf(v, clip, shown)
		inner, err := o.studyOf(v, clip, played)
		if err != nil {
			return whole, err
		}
		placing := subject.Placing{Span: shown, TimeOf: clip.TimeOf}
		placing.MapAt = func(at mediatime.Ticks) raster.Affine { return layerOf(v, clip, at).toFrame }
		if isStill(v, clip) {
			placing.TimeOf = func(at mediatime.Ticks) mediatime.Ticks {
				return shown.Start + shown.Length().Scaled(min(max(at-played.Start, 0), played.Length()), played.Length())
			}
		}
		whole.Include(inner, placing)
	}
	return whole, nil
}
