package picture

import (
	"bytes"
	"context"
	"image"
	"slices"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/cache"
	"caskfilm/internal/process"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// View is the part of a frame to look at, and the size to see it at.
type View struct {
	Region image.Rectangle
	Size   image.Point
}

// Stills renders one-frame recipes, or finds them in the cache. It lists the sources that could not be wholly decoded,
// and keeps nothing that was made with those.
func (o Options) Stills(ctx context.Context, kept *cache.Cache, recipes []Recipe, view View) ([]*image.RGBA, []decode.SourceID, error) {
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return nil, nil, err
	}
	keys, found := make([]cache.Key, len(recipes)), map[cache.Key]*image.RGBA{}
	var due []Recipe
	var dueKeys []cache.Key
	for i, recipe := range recipes {
		keys[i] = cache.KeyOf("look", Version, tool.Build, recipe, view)
		if found[keys[i]] != nil {
			continue
		}
		pixels, cached := kept.Bytes(keys[i])
		if !cached {
			due, dueKeys = append(due, recipe), append(dueKeys, keys[i])
		}
		found[keys[i]] = &image.RGBA{Pix: pixels, Stride: 4 * view.Size.X, Rect: image.Rectangle{Max: view.Size}}
	}
	o.Target = Delivery
	batches := o.Batches(due)
	o.Threads = ThreadsPerBatch(len(batches))
	pool, ctx := errgroup.WithContext(ctx)
	pool.SetLimit(process.Workers())
	damaged := make([][]decode.SourceID, len(batches))
	for n, b := range batches {
		pool.Go(func() error {
			got, err := ffmpeg.RetryOnStall(func() (stillBatch, error) { return renderStills(ctx, b, o, view) })
			for i, pixels := range got.pixels {
				found[dueKeys[b.Places[i]]].Pix = pixels
				if got.damaged == nil {
					_ = kept.PutBytes(dueKeys[b.Places[i]], pixels) // a full cache is no reason not to look
				}
			}
			damaged[n] = got.damaged
			return err
		})
	}
	if err := pool.Wait(); err != nil {
		return nil, nil, err
	}
	images := make([]*image.RGBA, len(keys))
	for i, key := range keys {
		images[i] = found[key]
	}
	return images, slices.Concat(damaged...), nil
}

// stillBatch has the RGBA pixels of each recipe in a batch.
type stillBatch struct {
	pixels  [][]byte
	damaged []decode.SourceID
}

func renderStills(ctx context.Context, b Batch, o Options, view View) (got stillBatch, err error) {
	recipes, size := MergeRuns(b.Recipes), 4*view.Size.X*view.Size.Y
	err = o.Run(recipes, func(s *Command) error {
		var out bytes.Buffer
		finish := append(view.filters(recipes[0].Format.Size()), RenumberFilters(mediatime.PerSecond(1))...)
		options := ffmpeg.Options{"f": "rawvideo", "fps_mode": "passthrough"}
		if err := s.Render(ctx, ffmpeg.Command{Stdout: &out}, recipes, finish, ffmpeg.Stdout, options); err != nil {
			return err
		}
		if out.Len() != size*len(b.Recipes) {
			return ErrMissingFrames
		}
		for range b.Recipes {
			got.pixels = append(got.pixels, out.Next(size))
		}
		got.damaged = s.Damaged(recipes...)
		return nil
	})
	return got, err
}

func (v View) filters(frame image.Point) []ffmpeg.Filter {
	resize := ffmpeg.F("scale=%v:%v", v.Size.X, v.Size.Y)
	if v.Region == (image.Rectangle{Max: frame}) {
		return []ffmpeg.Filter{resize + fromDelivery, "format=rgba", "setsar=1"}
	}
	crop := ffmpeg.F("crop=%v:%v:%v:%v", v.Region.Dx(), v.Region.Dy(), v.Region.Min.X, v.Region.Min.Y)
	return []ffmpeg.Filter{"scale=iw:ih" + fromDelivery, "format=rgba", crop, resize, "setsar=1"}
}
