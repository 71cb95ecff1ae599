package compile

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/film/flowlink"
	flowcompile "caskfilm/flow/compile"
	"caskfilm/internal/cache"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// link is a Flow project that is read once for a whole look or export, so that all of that shows one revision.
type link struct {
	asset library.Asset
	names []string
	// feeds has one for each set of values that has been asked for.
	feeds   map[cache.Key]*flowcompile.Feed
	newFeed func(timeline.Values) *flowcompile.Feed
}

// openLinks reads the Flow projects among some files.
func (r *Renderer) openLinks(ctx context.Context, film *compiler, paths map[id.Asset]string) (err error) {
	for _, name := range slices.SortedFunc(maps.Keys(paths), id.Compare) {
		if asset, _ := film.State.Assets.Get(name); asset.Media.Linked != nil {
			if film.links[name], err = r.openLink(ctx, film, asset, paths[name]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Renderer) openLink(ctx context.Context, film *compiler, asset library.Asset, path string) (*link, error) {
	project, err := flowlink.Read(path)
	if err != nil {
		return nil, err
	}
	if !project.Is(asset) {
		film.warn(fmt.Sprintf("%s is another project than was imported as %s, and was used in its place; asset_relink finds the other",
			project.Dir, asset.ID))
	}
	newFeed := func(values timeline.Values) *flowcompile.Feed {
		return r.Flow.NewFeed(ctx, project.With(values).Subject, film.Catalog, film.standIns)
	}
	return &link{asset: asset, names: project.Names(), feeds: map[cache.Key]*flowcompile.Feed{}, newFeed: newFeed}, nil
}

func (l *link) feed(values timeline.Values) *flowcompile.Feed {
	key := cache.KeyOf(values)
	if l.feeds[key] == nil {
		l.feeds[key] = l.newFeed(values)
	}
	return l.feeds[key]
}

// outcome passes on a feed's warnings, and words its error.
func (c *compiler) outcome(from *link, feed *flowcompile.Feed, err error) error {
	for _, warning := range feed.Warnings() {
		c.warn(flowlink.Within(from.asset, errors.New(warning)).Error())
	}
	if err != nil {
		return flowlink.Within(from.asset, err)
	}
	return nil
}

// linkedPicture returns a Flow project's picture with its asset's modifiers. It has no frames until [composer.drawLinks].
func (c *composer) linkedPicture(from *link, values timeline.Values, clock mediatime.Clock) content {
	feed, steps := from.feed(values), c.steps(from.asset.Modifiers, clock)
	return content{shape: feed.Size(), scalable: true, at: func(size image.Point) picture.Picture {
		painted := &picture.Painted{Size: size, Alpha: !feed.Opaque()}
		c.undrawn = append(c.undrawn, undrawn{from: from, feed: feed, clock: clock, painted: painted})
		layer := picture.FullLayer(picture.Picture{Painted: painted})
		layer.Steps = steps
		return picture.Stack{Size: size, Layers: []picture.Layer{layer}}.Picture()
	}}
}

// undrawn is a picture in a recipe whose length is not yet known.
type undrawn struct {
	from    *link
	feed    *flowcompile.Feed
	clock   mediatime.Clock
	painted *picture.Painted
}

// drawLinks gives the recipe's Flow pictures their frames, once it is whole.
func (c *composer) drawLinks() {
	for i := 0; i < len(c.undrawn) && c.err == nil; i++ {
		next := c.undrawn[i]
		drawn, err := next.feed.Picture(next.clock, c.frames, next.painted.Size)
		if c.err = c.outcome(next.from, next.feed, err); c.err == nil {
			*next.painted = *drawn.Painted
		}
	}
}

// linkedSound returns a span of a Flow project's mix.
func (b *mixBuilder) linkedSound(from *link, span mediatime.Range) mix.Mix {
	if b.err != nil {
		return mix.Mix{}
	}
	feed := from.feed(nil)
	sound, err := feed.Mix(span)
	b.err = b.outcome(from, feed, err)
	for _, bus := range sound.Buses {
		b.regions += len(bus.Regions)
	}
	return sound
}
