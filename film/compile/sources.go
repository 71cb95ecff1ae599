package compile

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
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
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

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

// newCompiler examines files as they are now, so that one that was replaced on the disk is never served stale.
func (r *Renderer) newCompiler(ctx context.Context, subject Subject, needed dependencies) (*compiler, error) {
	film := &compiler{
		Subject: subject, Catalog: picture.NewCatalog(), Fonts: r.Fonts,
		files: map[id.Asset]*decode.Source{}, captioner: NewCaptioner(subject, r.Fonts), layouts: map[cache.Key]graphicLayout{},
		twins: library.IndexRedacted(subject.State.Assets.Values()),
	}
	var paths map[id.Asset]string
	paths, film.Offline = subject.locate(needed.assets)
	var mu sync.Mutex
	outdated := map[id.Asset]string{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(process.Cores())
	for name, path := range paths {
		group.Go(func() error {
			asset, _ := subject.State.Assets.Get(name)
			examined, err := r.Prober.Reopen(ctx, path, asset)
			var table *raster.LUT
			if err == nil && asset.Media.Kind == library.LUT {
				table, err = lut.Read(path, asset.Interpretation.Encoding)
			}
			if err == nil {
				mu.Lock()
				defer mu.Unlock()
				if film.addSource(name, examined, table); examined.OutdatedNote.Text != "" {
					outdated[name] = filmapp.Remedies.Text(examined.OutdatedNote)
				}
			}
			return filmapp.Remedies.Explain(err)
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

func (f *compiler) addSource(name id.Asset, source *decode.Source, lut *raster.LUT) {
	if f.Sources[source.ID] == nil {
		f.Sources[source.ID] = source
	}
	f.files[name] = f.Sources[source.ID]
	if lut != nil {
		f.LUTs[source.ID] = lut
	}
	if source.Media.Kind == library.Font {
		f.FontFiles[graphic.Font(name)] = source.Path
	}
}

// newOnlineCompiler is attach for a span whose every file must be there. Those that are only heard just outside it may be missing.
func (r *Renderer) newOnlineCompiler(ctx context.Context, subject Subject, span mediatime.Range, senses ...effect.MediaType) (*compiler, error) {
	if err := subject.State.Timelines.CheckNested(subject.Timeline.ID, span); err != nil {
		return nil, err
	}
	if err := subject.checkOnline(span, senses...); err != nil {
		return nil, err
	}
	needed := subject.dependenciesWithPreroll(span, senses...)
	paths, _ := subject.locate(needed.assets)
	for name, path := range paths {
		asset, _ := subject.State.Assets.Get(name)
		if err := asset.VerifyContent(ctx, path); err != nil {
			return nil, err
		}
	}
	return r.newCompiler(ctx, subject, needed)
}

func (s Subject) dependenciesWithPreroll(span mediatime.Range, senses ...effect.MediaType) dependencies {
	needed := s.dependencies([]mediatime.Range{span}, senses...)
	maps.Copy(needed.assets, s.dependencies([]mediatime.Range{withPreroll(span)}, effect.Sound).assets)
	return needed
}

func (s Subject) checkOnline(span mediatime.Range, senses ...effect.MediaType) error {
	if _, offline := s.locate(s.dependencies([]mediatime.Range{span}, senses...).assets); len(offline) > 0 {
		return ErrOffline(offline...)
	}
	return nil
}

// OfflineSlate draws what is shown in place of a missing file.
func (r *Renderer) OfflineSlate(asset library.Asset, size image.Point) *image.RGBA {
	return r.Fonts.Slate(size, draw.ErrorColour, "Media offline", asset.Name, string(asset.ID))
}

// addOfflineSlates gives each missing picture a slate of its own shape, so that the frame is laid out as it will be once the file is back.
func (r *Renderer) addOfflineSlates(film *compiler) error {
	for _, asset := range film.Offline {
		if film.warn(ErrOffline(asset).Error()); asset.Media.Picture == nil {
			continue
		}
		size := draw.Fit(image.Pt(asset.Media.Picture.DisplaySize()), image.Pt(1280, 1280))
		key := cache.KeyOf("slate", picture.Version, asset.ID, asset.Name, size)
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
		film.addSource(asset.ID, decode.GeneratedSource(path, key, size.X, size.Y), nil)
	}
	return nil
}

// checkReplaced accepts a file that has changed since it was imported, so long as it still has what its clips play, and has no redactions.
func (f *compiler) checkReplaced(clips []timeline.Placed) error {
	for _, name := range slices.SortedFunc(maps.Keys(f.files), id.Compare) {
		asset, _ := f.State.Assets.Get(name)
		source := f.files[name]
		if asset.MatchesAt(source.Path, source.Fingerprint) {
			continue
		}
		if err := asset.CheckReplaceable(f.State.Assets); err != nil {
			return fmt.Errorf("%s has changed since it was imported: %w", source.Path, filmapp.Remedies.Explain(err))
		}
		f.warn(fmt.Sprintf("%s (%s) has changed since it was imported; its new contents were used", source.Path, name))
		for _, clip := range clips {
			if clip.Asset != name {
				continue
			}
			err := film.ExtentOf(source.Media).For(clip.Clip).CheckClip(clip.Clip, f.State.Timelines.TrackOf(clip.Clip), f.State.Timelines.TimelineOf(clip.Track).Format.Rate)
			if err != nil {
				return fault.New(fault.BadMedia, "%s has been replaced by a file that does not fit %s: %v", source.Path, clip.ID, err)
			}
		}
	}
	return nil
}
