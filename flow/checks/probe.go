package checks

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// probes paces the painting of small pictures, in which contrast is measured.
type probes struct {
	// interval is how often a text is measured again, outside a crowd, and videoInterval how often a video may be opened.
	interval, videoInterval mediatime.Ticks
	// next and nextVideo are the earliest times for another.
	next, nextVideo mediatime.Ticks
	failed          bool
}

func newProbes(film mediatime.Range) probes {
	const mostRepeats, mostVideoFrames = 100, 16
	return probes{
		interval:      max(mediatime.Second, film.Length()/mostRepeats),
		videoInterval: max(mediatime.Second/2, film.Length()/mostVideoFrames),
	}
}

// probe measures the texts that are due, all in one picture.
func (s *shot) probe(ctx context.Context) {
	if s.probes.failed || s.End <= s.probes.next {
		return
	}
	due := s.dueTexts()
	if len(due) == 0 {
		return
	}
	region, size := s.pictureOf(due)
	texts := make(map[id.Node]bool, len(due))
	for _, seen := range due {
		texts[seen.node.Model.ID] = true
	}
	picture, err := s.painter.Paint(ctx, s.Start, region, size, texts)
	if err != nil {
		s.probes.failed = true
		s.unchecked = append(s.unchecked, fmt.Sprintf("Contrast was not measured from %s on: %v.", seconds(s.Start), err))
		return
	}
	for _, seen := range due {
		measure := measureContrast(seen, swatches{pixels: picture, region: region})
		measure.measured, measure.at, measure.confirmed = true, s.Start, seen.contrast.faint()
		seen.contrast = measure
	}
	// A picture of a crowd costs as much as many samples.
	const nodesPerSecond = 2000
	s.probes.next = s.Start + max(2*sampleStep, mediatime.Second*mediatime.Ticks(s.crowd)/nodesPerSecond, 4*s.slack)
}

// dueTexts lists those that have not been measured lately, or that were found faint just once.
func (s *shot) dueTexts() (due []*sighting) {
	videos, missing := s.troublesomePictures()
	overAny := func(seen *sighting, pictures []vector.Rect) bool {
		return slices.ContainsFunc(pictures, func(r vector.Rect) bool { return !r.Intersect(seen.bounds).Empty() })
	}
	const nodesPerRepeat, fewestRepeats = 3000, 6
	crowded := s.film.Length() / mediatime.Ticks(max(nodesPerRepeat/s.crowd, fewestRepeats))
	interval, opensVideo := max(s.probes.interval, crowded), false
	for _, seen := range s.steadyTexts {
		last := seen.contrast
		fresh := last.measured && s.End-last.at <= interval && (!last.faint() || last.confirmed)
		if fresh || seen.em < smallestScenery*s.unit || seen.cover != nil || overAny(seen, missing) {
			continue
		}
		if !overAny(seen, videos) {
			due = append(due, seen)
		} else if s.Start >= s.probes.nextVideo {
			due, opensVideo = append(due, seen), true
		}
	}
	if opensVideo {
		s.probes.nextVideo = s.Start + s.probes.videoInterval
	}
	return due
}

// troublesomePictures returns the bounds of the first few videos, and of the first few pictures whose files are missing.
func (s *shot) troublesomePictures() (videos, missing []vector.Rect) {
	for _, n := range s.pictures {
		if s.presenceOf(n.Properties.AssetID) == library.Missing && len(missing) < deepest {
			missing = append(missing, n.ScreenBounds())
		} else if s.videoOf(n) != nil && len(videos) < deepest {
			videos = append(videos, n.ScreenBounds())
		}
	}
	return videos, missing
}

// pictureOf returns the part of the screen that holds some texts, and the least size at which each is a few pixels high.
func (s *shot) pictureOf(texts []*sighting) (region vector.Rect, size image.Point) {
	const pixelsPerEm, mostPixels = 5, 640 * 360
	region, smallest := texts[0].bounds, math.Inf(1)
	for _, seen := range texts {
		region = raster.BoundingBox(region.Min, region.Max, seen.bounds.Min, seen.bounds.Max)
		smallest = min(smallest, seen.em)
	}
	region = region.Outset(smallest / 2).Intersect(s.frame)
	scale := min(pixelsPerEm/smallest, math.Sqrt(mostPixels/(region.Size().X*region.Size().Y)))
	return region, vector.Rect{Max: region.Size().Times(scale)}.RoundOut().Size()
}
