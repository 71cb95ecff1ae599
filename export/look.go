package export

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"slices"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// View is the part of a frame to look at, and the size to see it at.
type View struct {
	Region image.Rectangle
	Size   image.Point
}

// Looks are some frames.
type Looks struct {
	Frames   []Look
	Warnings []string
	// Offline lists the files that slates stand in for, or that were done without.
	Offline []library.Asset
}

// Look is one frame of a film.
type Look struct {
	At    mediatime.Ticks
	Image *image.RGBA
	// Clips are those that can be seen, from the top down.
	Clips []timeline.Placed
	// Sightings are the frames of files that are in it.
	Sightings []library.Sighting
}

// Look renders the frames that start at some times, by the recipes that an export would use.
func (r *Renderer) Look(ctx context.Context, subject Subject, times []mediatime.Ticks, view View) (Looks, error) {
	var spans []mediatime.Range
	for _, at := range times {
		spans = append(spans, mediatime.Span(at, subject.Timeline.Format.Rate.Frame()))
	}
	return r.look(ctx, subject, subject.cast(spans, effect.Picture), len(times), view, func(film *Film, i int) (Recipe, Look, error) {
		c := &composer{Film: film, frames: 1}
		recipe, clips, err := c.recipe(times[i])
		if err == nil {
			recipe.Captions, err = film.burned(spans[i])
		}
		return recipe, Look{At: times[i], Clips: clips, Sightings: c.sightings(recipe.Picture)}, err
	})
}

// Glimpse is a moment of a file.
type Glimpse struct {
	Asset library.Asset
	At    mediatime.Ticks
	// Over is the colour behind it, if not black.
	Over draw.Colour
}

// Glimpses renders frames of files with their own modifiers, each fitted into a frame of a size, as a timeline of that size would show it.
func (r *Renderer) Glimpses(ctx context.Context, subject Subject, glimpses []Glimpse, frame image.Point, view View) (Looks, error) {
	needed := cast{assets: map[id.Asset]bool{}}
	for _, glimpse := range glimpses {
		for _, name := range append(glimpse.Asset.Modifiers.Tables(), glimpse.Asset.ID) {
			needed.assets[name] = true
		}
	}
	return r.look(ctx, subject, needed, len(glimpses), view, func(film *Film, i int) (Recipe, Look, error) {
		c, name := &composer{Film: film}, glimpses[i].Asset.ID
		if film.files[name].Media.Picture == nil {
			return Recipe{}, Look{}, fault.New(fault.BadMedia, "%s has been replaced by a file with no picture", film.files[name].Path)
		}
		layer := c.fitted(c.footage(name, mediatime.Clock{At: glimpses[i].At}), timeline.Fit{}, frame, 1, true)
		look := Look{At: glimpses[i].At, Sightings: c.sightings(layer.Picture)}
		format := mediatime.Format{Width: frame.X, Height: frame.Y, Rate: mediatime.DefaultFormat.Rate}
		return Recipe{Format: format, Frames: 1, Picture: Stack{frame, cmp.Or(glimpses[i].Over, draw.Black), []Layer{layer}}.picture()}, look, c.err
	})
}

// sightings lists the frames of files that have gone into a picture.
func (c *composer) sightings(picture Picture) (all []library.Sighting) {
	only := picture.Footage
	whole := only != nil && len(c.glimpses) == 1 && !only.cropped() &&
		!slices.ContainsFunc(only.Modifiers, func(m effect.Modifier) bool { return m.Kind == effect.Transform })
	for _, glimpse := range c.glimpses {
		asset := glimpse.Asset
		all = append(all, asset.Sightings(c.files[asset.ID].FrameAt(glimpse.At), whole, c.State.Assets)...)
	}
	return all
}

func (r *Renderer) look(ctx context.Context, subject Subject, needed cast, count int, view View, compose func(*Film, int) (Recipe, Look, error)) (Looks, error) {
	film, err := r.attach(ctx, subject, needed)
	if err == nil {
		err = r.standIn(film)
	}
	looks, recipes := make([]Look, count), make([]Recipe, count)
	for i := 0; i < count && err == nil; i++ {
		recipes[i], looks[i], err = compose(film, i)
	}
	if err != nil {
		return Looks{}, err
	}
	images, err := r.stills(ctx, recipes, film.Catalog, view)
	for i := range images {
		looks[i].Image = images[i]
	}
	return Looks{looks, film.Warnings, film.Offline}, err
}

// stills renders one-frame recipes, or finds them in the cache.
func (r *Renderer) stills(ctx context.Context, recipes []Recipe, catalog Catalog, view View) ([]*image.RGBA, error) {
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
	batches := divide(tasks, catalog)
	pool, ctx := errgroup.WithContext(ctx)
	pool.SetLimit(workers())
	for _, b := range batches {
		pool.Go(func() error {
			pixels, err := grab(ctx, b, setting{Catalog: catalog, threads: threadsEach(len(batches))}, view)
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
func grab(ctx context.Context, b batch, in setting, view View) (pixels [][]byte, err error) {
	recipes, size := b.runs(), 4*view.Size.X*view.Size.Y
	err = in.perform(recipes, func(s *stage) error {
		var out bytes.Buffer
		finish := append(view.filters(recipes[0].Format.Size()), numbered(mediatime.PerSecond(1))...)
		if err := s.render(ctx, ffmpeg.Command{Stdout: &out}, recipes, finish, ffmpeg.Stdout, ffmpeg.Options{"f": "rawvideo", "fps_mode": "passthrough"}); err != nil {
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

func (v View) filters(frame image.Point) []ffmpeg.Filter {
	resize := ffmpeg.F("scale=%v:%v", v.Size.X, v.Size.Y)
	if v.Region == (image.Rectangle{Max: frame}) {
		return []ffmpeg.Filter{resize + fromDelivery, "format=rgba", "setsar=1"}
	}
	crop := ffmpeg.F("crop=%v:%v:%v:%v", v.Region.Dx(), v.Region.Dy(), v.Region.Min.X, v.Region.Min.Y)
	return []ffmpeg.Filter{"scale=iw:ih" + fromDelivery, "format=rgba", crop, resize, "setsar=1"}
}
