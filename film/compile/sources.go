package compile

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"caskfilm/export/picture"
	"caskfilm/film"
	"caskfilm/film/filmapp"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/library/lut"
	"caskfilm/media/colourspace"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// newCompiler probes files as they are now, so that one that was replaced on the disk is never served stale.
func (r *Renderer) newCompiler(ctx context.Context, subject Subject, needed dependencies) (*compiler, error) {
	film := &compiler{
		Subject: subject, Catalog: picture.NewCatalog(), Fonts: r.Fonts,
		files: map[id.Asset]*decode.Source{}, captioner: NewCaptioner(subject, r.Fonts), layouts: map[cache.Key]graphicLayout{},
		links: map[id.Asset]*link{}, twins: library.IndexRedacted(subject.State.Assets.Values()),
	}
	var paths map[id.Asset]string
	paths, film.Offline = subject.locate(needed.assets)
	if err := r.openLinks(ctx, film, paths); err != nil {
		return nil, err
	}
	var mu sync.Mutex
	outdated := map[id.Asset]string{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(process.Cores())
	for name, path := range paths {
		if film.links[name] != nil {
			continue
		}
		group.Go(func() error {
			asset, _ := subject.State.Assets.Get(name)
			source, err := r.Prober.Reopen(ctx, path, asset)
			if err != nil {
				return filmapp.Remedies.Explain(err)
			}
			var table *colourspace.LUT
			if asset.Media.Kind == library.LUT {
				if table, err = lut.Read(path, asset.Interpretation.Encoding); err != nil {
					return filmapp.Remedies.Explain(err)
				}
			}
			mu.Lock()
			defer mu.Unlock()
			film.addSource(name, source, table)
			if source.OutdatedNote.Text != "" {
				outdated[name] = filmapp.Remedies.Text(source.OutdatedNote)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, name := range slices.SortedFunc(maps.Keys(outdated), id.Compare) {
		film.warn(outdated[name])
	}
	return film, film.checkReplaced(needed.clips)
}

func (c *compiler) addSource(name id.Asset, source *decode.Source, lut *colourspace.LUT) {
	if c.Sources[source.ID] == nil {
		c.Sources[source.ID] = source
	}
	c.files[name] = c.Sources[source.ID]
	if lut != nil {
		c.LUTs[source.ID] = lut
	}
	if source.Media.Kind == library.Font {
		c.FontFiles[graphic.Font(name)] = source.Path
	}
}

// newOnlineCompiler is newCompiler for a span whose every file must be there, but for those that are only heard in its preroll.
func (r *Renderer) newOnlineCompiler(
	ctx context.Context, subject Subject, span mediatime.Range, types ...effect.MediaType,
) (*compiler, error) {
	if err := subject.State.Timelines.CheckNested(subject.Timeline.ID, span); err != nil {
		return nil, err
	}
	if err := subject.checkOnline(span, types...); err != nil {
		return nil, err
	}
	needed := subject.dependenciesWithPreroll(span, types...)
	paths, _ := subject.locate(needed.assets)
	for name, path := range paths {
		asset, _ := subject.State.Assets.Get(name)
		if err := asset.VerifyContent(ctx, path); err != nil {
			return nil, err
		}
	}
	return r.newCompiler(ctx, subject, needed)
}

// checkReplaced accepts a file that has changed since it was imported, so long as it still has what its clips play, and has no redactions.
func (c *compiler) checkReplaced(clips []timeline.Placed) error {
	for _, name := range slices.SortedFunc(maps.Keys(c.files), id.Compare) {
		asset, _ := c.State.Assets.Get(name)
		source := c.files[name]
		if asset.MatchesAt(source.Path, source.Fingerprint) {
			continue
		}
		if err := asset.CheckReplaceable(c.State.Assets); err != nil {
			return fmt.Errorf("%s has changed since it was imported: %w", source.Path, filmapp.Remedies.Explain(err))
		}
		c.warn(fmt.Sprintf("%s (%s) has changed since it was imported; its new contents were used", source.Path, name))
		for _, clip := range clips {
			if clip.Asset != name {
				continue
			}
			track, rate := c.State.Timelines.TrackOf(clip.Clip), c.State.Timelines.TimelineOf(clip.Track).Format.Rate
			if err := film.ExtentOf(source.Media).For(clip.Clip).CheckClip(clip.Clip, track, rate); err != nil {
				return fault.New(fault.BadMedia, "%s has been replaced by a file that does not fit %s: %v", source.Path, clip.ID, err)
			}
		}
	}
	return nil
}
