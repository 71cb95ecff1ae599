package boards

import (
	"context"
	"image"
	"slices"

	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// panelsToLoad lists the panels, up to a limit, that have something and are large enough to show it.
func (s *storyboard) panelsToLoad(has func(panel int) bool) (panels []int) {
	const minWidth, tooMany = 40, "There are too many cards here to show each one's picture and sound; look at a region or a board."
	for i, panel := range s.Panels {
		if !has(i) {
			continue
		}
		if float64(panel.Width)*s.Scale >= minWidth && len(panels) < maxThumbnails {
			panels = append(panels, i)
		} else if !slices.Contains(s.warnings, tooMany) {
			s.warnings = append(s.warnings, tooMany)
		}
	}
	return panels
}

func loadWaveforms(ctx context.Context, c edit.Call, s *storyboard) error {
	var assets []id.Asset
	panels := s.panelsToLoad(func(i int) bool { return s.clips[i].Sound.Asset != "" })
	for _, i := range panels {
		assets = append(assets, s.clips[i].Sound.Asset)
	}
	levels, warnings, err := timelines.MeasureLevels(ctx, c, s.View, assets)
	for _, i := range panels {
		s.Panels[i].Waveform = timelines.Waveform(levels[s.clips[i].Sound.Asset], 0, func(from, to float64) mediatime.Range {
			at := func(part float64) mediatime.Ticks {
				return s.clips[i].Sound.In + mediatime.Ticks(part*float64(s.clips[i].Sound.Length))
			}
			return mediatime.Range{Start: at(from), End: at(to)}
		})
	}
	s.warnings = append(s.warnings, warnings...)
	return err
}

// loadThumbnails gives each panel the middle frame of its range. Sizes go by steps, so that a second look finds them in the cache.
func loadThumbnails(ctx context.Context, c edit.Call, s *storyboard) error {
	batches := map[image.Point][]int{}
	for _, i := range s.panelsToLoad(func(i int) bool { return s.Panels[i].HasPicture }) {
		step, shape := 160, image.Point{}
		if asset, isFile := s.Assets.Get(s.clips[i].Picture.Asset); isFile {
			shape = edit.DisplaySize(asset)
		} else {
			film, _ := s.Timelines.All.Get(s.clips[i].Picture.Nested)
			shape = film.Format.Size()
		}
		for room := draw.Fit(shape, s.PictureSize(s.Panels[i])); step < min(max(room.X, room.Y), draw.MaxSide/2); {
			step *= 2
		}
		size := edit.EvenFrameSize(draw.Fit(shape, image.Pt(step, step)))
		batches[size] = append(batches[size], i)
	}
	for size, panels := range batches {
		if err := loadThumbnailsAt(ctx, c, size, s, panels); err != nil {
			return err
		}
	}
	return nil
}

func loadThumbnailsAt(ctx context.Context, c edit.Call, size image.Point, s *storyboard, panels []int) error {
	var refs []compile.FrameRef
	var files []int
	for _, i := range panels {
		picture := s.clips[i].Picture
		extent, _ := s.Timelines.ExtentOf(picture, s.Extent)
		middle := max(min(picture.In+picture.Length/2, extent.Length-mediatime.Second/10), 0)
		if asset, isFile := s.Assets.Get(picture.Asset); isFile {
			refs = append(refs, compile.FrameRef{Asset: asset, At: middle})
			files = append(files, i)
			continue
		}
		subject, _ := s.Subject(picture.Nested)
		at := middle.Floor(subject.Timeline.Format.Rate.Frame())
		rendered, err := c.Renderer.Look(ctx, subject, []mediatime.Ticks{at}, edit.WholeView(edit.FrameSize(subject), size))
		if err != nil {
			return err
		}
		s.setThumbnails(rendered, i)
	}
	rendered, err := c.RenderAssetFrames(ctx, s.View, refs, size, edit.WholeView(size, size))
	if err == nil {
		s.setThumbnails(rendered, files...)
	}
	return err
}

func (s *storyboard) setThumbnails(rendered compile.Looks, panels ...int) {
	for n, i := range panels {
		s.Panels[i].Picture = rendered.Frames[n].Image
	}
	s.warnings = append(s.warnings, rendered.Warnings...)
}
