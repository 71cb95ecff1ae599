package export

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/project"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// SourceID stands for a file's exact contents and how they are read, wherever the file is.
type SourceID cache.Key

// Source is a file that a film uses.
type Source struct {
	*library.Source
	ID SourceID
	// Splice is nil where nothing can be copied from the file, and NoSplice then says why.
	Splice   *Splice
	NoSplice string
	// Table is what a LUT holds.
	Table *raster.Table
}

// Catalog finds what recipes name.
type Catalog struct {
	Sources map[SourceID]*Source
	Art     map[ArtID]draw.Art
	// Captions are set only when they are painted.
	Fonts    *draw.Fonts
	FontFile func(graphic.Font) string
}

// ErrOffline lists files that are missing.
func ErrOffline(assets ...library.Asset) error {
	names := fault.List(assets, 100, func(asset library.Asset) string { return fmt.Sprintf("%s (%s)", asset.Path, asset.ID) })
	return fault.New(fault.Offline, "media is offline: %s; put the files back, or find them with asset_relink", names)
}

// locate finds the files of some assets, and lists those that are offline.
func (s Subject) locate(assets map[id.Asset]bool) (paths map[id.Asset]string, offline []library.Asset) {
	paths = map[id.Asset]string{}
	for _, name := range slices.SortedFunc(maps.Keys(assets), id.Compare) {
		asset, _ := s.State.Assets.Get(name)
		if path, found := asset.Locate(s.Dir); found {
			paths[name] = path
		} else {
			offline = append(offline, asset)
		}
	}
	return paths, offline
}

// attach examines files as they are now, so that one that was replaced on the disk is never served stale.
func (r *Renderer) attach(ctx context.Context, subject Subject, needed cast) (*Film, error) {
	film := &Film{
		Subject: subject, Catalog: Catalog{map[SourceID]*Source{}, map[ArtID]draw.Art{}, r.Fonts, subject.FontFile},
		files: map[id.Asset]*Source{}, captioner: NewCaptioner(subject, r.Fonts), drawings: map[cache.Key]drawn{},
	}
	var paths map[id.Asset]string
	paths, film.Offline = subject.locate(needed.assets)
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU())
	for name, path := range paths {
		group.Go(func() error {
			asset, _ := subject.State.Assets.Get(name)
			examined, err := r.Examiner.Examine(ctx, path, asset.Reading)
			var table *raster.Table
			if err == nil && asset.Media.Kind == library.LUT {
				table, err = library.ReadLUT(path)
			}
			if err == nil {
				mu.Lock()
				defer mu.Unlock()
				film.use(name, examined).Table = table
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return film, film.checkReplaced(needed.clips)
}

func (f *Film) use(name id.Asset, examined *library.Source) *Source {
	key := SourceID(examined.Key())
	if f.Sources[key] == nil {
		f.Sources[key] = &Source{Source: examined, ID: key}
	}
	f.files[name] = f.Sources[key]
	return f.files[name]
}

// attachAll is attach for a span whose every file must be there. Those that are only heard just outside it may be missing.
func (r *Renderer) attachAll(ctx context.Context, subject Subject, span mediatime.Range, senses ...effect.Sense) (*Film, error) {
	if err := subject.checkOnline(span, senses...); err != nil {
		return nil, err
	}
	return r.attach(ctx, subject, subject.castWithEarshot(span, senses...))
}

func (s Subject) castWithEarshot(span mediatime.Range, senses ...effect.Sense) cast {
	needed := s.cast([]mediatime.Range{span}, senses...)
	maps.Copy(needed.assets, s.cast([]mediatime.Range{withEarshot(span)}, effect.Sound).assets)
	return needed
}

func (s Subject) checkOnline(span mediatime.Range, senses ...effect.Sense) error {
	if _, offline := s.locate(s.cast([]mediatime.Range{span}, senses...).assets); len(offline) > 0 {
		return ErrOffline(offline...)
	}
	return nil
}

// OfflineSlate draws what is shown in place of a missing file.
func (r *Renderer) OfflineSlate(asset library.Asset, size image.Point) *image.RGBA {
	return r.Fonts.Slate(size, draw.Alarm, "Media offline", asset.Name, string(asset.ID))
}

// standIn gives each missing picture a slate of its own shape, so that the frame is laid out as it will be once the file is back.
func (r *Renderer) standIn(film *Film) error {
	for _, asset := range film.Offline {
		if film.warn(ErrOffline(asset).Error()); asset.Media.Picture == nil {
			continue
		}
		size := draw.Fit(image.Pt(asset.Media.Picture.Displayed()), image.Pt(1280, 1280))
		key := cache.KeyOf("slate", rendererVersion, asset.ID, asset.Name, size)
		path, err := r.Cache.File(key, "slate.png", func(path string) error {
			var file bytes.Buffer
			if err := png.Encode(&file, r.OfflineSlate(asset, size)); err != nil {
				return err
			}
			return os.WriteFile(path, file.Bytes(), 0o600)
		})
		if err != nil {
			return err
		}
		film.use(asset.ID, library.Drawn(path, key, size.X, size.Y))
	}
	return nil
}

// checkReplaced accepts a file that has changed since it was imported, so long as it still has what its clips play, and has no redactions.
func (f *Film) checkReplaced(clips []timeline.Placed) error {
	for _, name := range slices.SortedFunc(maps.Keys(f.files), id.Compare) {
		asset, _ := f.State.Assets.Get(name)
		source := f.files[name]
		if source.Fingerprint.SameContent(asset.Fingerprint) {
			continue
		}
		if err := asset.CheckReplaceable(f.State.Assets); err != nil {
			return fmt.Errorf("%s has changed since it was imported: %w", source.Path, err)
		}
		f.warn(fmt.Sprintf("%s (%s) has changed since it was imported; its new contents were used", source.Path, name))
		for _, clip := range clips {
			if clip.Asset != name {
				continue
			}
			err := project.ExtentOf(source.Media).For(clip.Clip).Admits(clip.Clip, f.State.Cut.TrackOf(clip.Clip), f.State.Cut.TimelineOf(clip.Track).Format.Rate)
			if err != nil {
				return fault.New(fault.BadMedia, "%s has been replaced by a file that does not fit %s: %v", source.Path, clip.ID, err)
			}
		}
	}
	return nil
}
