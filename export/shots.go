package export

import (
	"image"
	"slices"
	"sort"

	"caskfilm/internal/mediatime"
	"caskfilm/timeline"
)

// shot is a run of frames in which the same things are on screen.
type shot struct {
	start  mediatime.Ticks
	recipe Recipe
}

// shots divides the film wherever what is seen changes. A split, or a cut that is covered, divides nothing.
func (f *Film) shots(sources Catalog) []shot {
	edges := []mediatime.Ticks{f.Span.Start, f.Span.End}
	for _, lane := range f.Lanes {
		for _, clip := range lane.Clips {
			if lane.Track.Kind == timeline.Video {
				edges = append(edges, max(clip.Start, f.Span.Start), min(clip.End(), f.Span.End))
			}
		}
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	var shots []shot
	for i, start := range edges[:len(edges)-1] {
		picture, _ := f.compose(start, sources)
		recipe := Recipe{f.Format, int(f.Format.Rate.Count(edges[i+1] - start)), picture}
		if last := len(shots) - 1; last >= 0 && shots[last].recipe.runsOnInto(recipe, sources) {
			shots[last].recipe.Frames += recipe.Frames
		} else {
			shots = append(shots, shot{start, recipe})
		}
	}
	return shots
}

// compose returns the picture at a time and the clips that can be seen in it, from the top down.
func (f *Film) compose(at mediatime.Ticks, sources Catalog) (Picture, []timeline.Placed) {
	frame := image.Rect(0, 0, f.Format.Width, f.Format.Height)
	var layers []Layer
	var seen []timeline.Placed
	for _, lane := range slices.Backward(f.Lanes) {
		clip, ok := lane.at(at)
		if !ok || lane.Track.Kind != timeline.Video {
			continue
		}
		layer := fitted(f.Sources[clip.Asset], clip.SourceTime(at), frame.Size())
		if !slices.ContainsFunc(layers, func(above Layer) bool { return layer.Box.In(above.Box) && above.Picture.node().opaque(sources) }) {
			layers, seen = append(layers, layer), append(seen, clip)
		}
	}
	if len(layers) == 1 && layers[0].Box == frame && layers[0].Picture.node().opaque(sources) {
		return layers[0].Picture, seen
	}
	slices.Reverse(layers)
	return Picture{Stack: &Stack{layers}}, seen
}

func fitted(source *Source, at mediatime.Ticks, frame image.Point) Layer {
	return Layer{footageOf(source, at), contain(image.Pt(source.Media.Picture.Displayed()), frame)}
}

func (l Lane) at(time mediatime.Ticks) (timeline.Placed, bool) {
	i := sort.Search(len(l.Clips), func(i int) bool { return l.Clips[i].End() > time })
	if i == len(l.Clips) || l.Clips[i].Start > time {
		return timeline.Placed{}, false
	}
	return l.Clips[i], true
}
