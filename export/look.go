package export

import (
	"bytes"
	"context"
	"image"
	"os"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/cache"
	"caskfilm/internal/ffmpeg"
	"caskfilm/internal/mediatime"
	"caskfilm/library"
	"caskfilm/timeline"
)

// View is the part of a frame to look at, and the size to see it at.
type View struct {
	Region image.Rectangle
	Size   image.Point
}

// Look is one frame of a film.
type Look struct {
	At    mediatime.Ticks
	Image *image.RGBA
	// Clips are those that can be seen, from the top down.
	Clips    []timeline.Placed
	Warnings []string
}

// Look renders the frames that start at some times, by the recipes that an export would use.
func (r *Renderer) Look(ctx context.Context, subject Subject, times []mediatime.Ticks, view View) ([]Look, error) {
	format := subject.Timeline.Format
	films := make([]*Film, len(times))
	for i, at := range times {
		films[i] = subject.film(mediatime.Span(at, format.Rate.Frame()), timeline.Video)
	}
	if err := r.attach(ctx, subject, showSlate, films...); err != nil {
		return nil, err
	}
	sources := films[0].catalog()
	looks, recipes := make([]Look, len(times)), make([]Recipe, len(times))
	for i, at := range times {
		recipes[i] = Recipe{Format: format, Frames: 1}
		recipes[i].Picture, looks[i].Clips = films[i].compose(at, sources)
	}
	images, err := r.stills(ctx, recipes, sources, view)
	for i := range images {
		looks[i].At, looks[i].Image, looks[i].Warnings = times[i], images[i], films[i].Warnings
	}
	return looks, err
}

// Glimpse is a moment of a file.
type Glimpse struct {
	Source *library.Source
	At     mediatime.Ticks
}

// Glimpses renders frames of files, each fitted into a frame of a size, as a timeline of that size would show it.
func (r *Renderer) Glimpses(ctx context.Context, glimpses []Glimpse, frame image.Point, view View) ([]*image.RGBA, error) {
	sources, recipes := Catalog{}, make([]Recipe, len(glimpses))
	for i, glimpse := range glimpses {
		source := newSource(glimpse.Source)
		sources[source.ID] = source
		picture := Picture{Stack: &Stack{[]Layer{fitted(source, glimpse.At, frame)}}}
		recipes[i] = Recipe{timeline.Format{Width: frame.X, Height: frame.Y, Rate: timeline.DefaultFormat.Rate}, 1, picture}
	}
	return r.stills(ctx, recipes, sources, view)
}

// stills renders one-frame recipes, or finds them in the cache.
func (r *Renderer) stills(ctx context.Context, recipes []Recipe, sources Catalog, view View) ([]*image.RGBA, error) {
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return nil, err
	}
	keys, found := make([]cache.Key, len(recipes)), map[cache.Key]*image.RGBA{}
	var tasks []task
	for i, recipe := range recipes {
		keys[i] = cache.KeyOf("look", rendererVersion, tool.Build, recipe, view)
		if found[keys[i]] != nil {
			continue
		}
		pixels, cached := r.Cache.Bytes(keys[i])
		if !cached {
			tasks = append(tasks, task{recipe, keys[i]})
		}
		found[keys[i]] = &image.RGBA{Pix: pixels, Stride: 4 * view.Size.X, Rect: image.Rectangle{Max: view.Size}}
	}
	batches := divide(tasks, sources)
	pool, ctx := errgroup.WithContext(ctx)
	pool.SetLimit(workers())
	for _, b := range batches {
		pool.Go(func() error {
			pixels, err := grab(ctx, b, sources, view, threadsEach(len(batches)))
			for i := range pixels {
				found[b.tasks[i].key].Pix = pixels[i]
				_ = r.Cache.PutBytes(b.tasks[i].key, pixels[i]) // a full cache is no reason not to look
			}
			return err
		})
	}
	if err := pool.Wait(); err != nil {
		return nil, err
	}
	images := make([]*image.RGBA, len(keys))
	for i, key := range keys {
		images[i] = found[key]
	}
	return images, nil
}

// grab returns the RGBA pixels of each task in a batch.
func grab(ctx context.Context, b batch, sources Catalog, view View, threads int) (pixels [][]byte, err error) {
	recipes, size := b.runs(sources), 4*view.Size.X*view.Size.Y
	err = perform(sources, recipes, threads, func(s *stage) (err error) {
		var parts []ffmpeg.Pad
		for _, recipe := range recipes {
			parts = append(parts, s.Pipe(s.add(recipe), view.filters(recipe)...))
		}
		var out bytes.Buffer
		command := ffmpeg.Command{Stdout: &out}
		if len(s.tables) > 0 {
			if command.Dir, err = os.MkdirTemp("", "caskfilm-"); err != nil {
				return err
			}
			defer os.RemoveAll(command.Dir)
		}
		options := ffmpeg.Options{"f": "rawvideo", "fps_mode": "passthrough"}
		if err := s.run(ctx, command, parts, numbered(mediatime.PerSecond(1)), ffmpeg.Stdout, options); err != nil {
			return err
		}
		if out.Len() != size*len(b.tasks) {
			return errShort
		}
		for range b.tasks {
			pixels = append(pixels, out.Next(size))
		}
		return nil
	})
	return pixels, err
}

func (v View) filters(recipe Recipe) []ffmpeg.Filter {
	toRGB := ffmpeg.F(":flags=%v:in_color_matrix=%v:in_range=tv", exactScaling, library.Delivery.Matrix)
	resize := ffmpeg.F("scale=%v:%v", v.Size.X, v.Size.Y)
	if v.Region == (image.Rectangle{Max: recipe.size()}) {
		return []ffmpeg.Filter{resize + toRGB, "format=rgba", "setsar=1"}
	}
	crop := ffmpeg.F("crop=%v:%v:%v:%v", v.Region.Dx(), v.Region.Dy(), v.Region.Min.X, v.Region.Min.Y)
	return []ffmpeg.Filter{"scale=iw:ih" + toRGB, "format=rgba", crop, resize, "setsar=1"}
}
