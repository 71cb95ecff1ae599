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
	"caskfilm/internal/draw"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/project"
	"caskfilm/library"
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
}

func newSource(examined *library.Source) *Source {
	return &Source{Source: examined, ID: SourceID(examined.Key())}
}

// Catalog finds the sources that recipes name.
type Catalog map[SourceID]*Source

func (f *Film) catalog() Catalog {
	catalog := Catalog{}
	for _, source := range f.Sources {
		catalog[source.ID] = source
	}
	return catalog
}

// locate finds the file of every asset in some films, and lists those that are offline.
func (s Subject) locate(films ...*Film) (paths map[id.Asset]string, offline []library.Asset) {
	used := map[id.Asset]bool{}
	for _, film := range films {
		for _, lane := range film.Lanes {
			for _, clip := range lane.Clips {
				used[clip.Asset] = true
			}
		}
	}
	paths = map[id.Asset]string{}
	for _, name := range slices.SortedFunc(maps.Keys(used), id.Compare) {
		asset, _ := s.State.Assets.Get(name)
		if path, found := asset.Locate(s.Dir); found {
			paths[name] = path
		} else {
			offline = append(offline, asset)
		}
	}
	return paths, offline
}

// ErrOffline lists files that are missing.
func ErrOffline(assets ...library.Asset) error {
	names := fault.List(assets, 100, func(asset library.Asset) string { return fmt.Sprintf("%s (%s)", asset.Path, asset.ID) })
	return fault.New(fault.Offline, "media is offline: %s; put the files back, or find them with asset_relink", names)
}

// whenOffline says what becomes of a film whose files are missing.
type whenOffline bool

const (
	refuse    whenOffline = false
	showSlate whenOffline = true
)

// attach examines the files of some films as they are now, so that a file replaced on the disk is never served stale.
func (r *Renderer) attach(ctx context.Context, subject Subject, policy whenOffline, films ...*Film) error {
	paths, offline := subject.locate(films...)
	if len(offline) > 0 && policy == refuse {
		return ErrOffline(offline...)
	}
	var mu sync.Mutex
	sources := map[id.Asset]*Source{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU())
	for name, path := range paths {
		group.Go(func() error {
			asset, _ := subject.State.Assets.Get(name)
			examined, err := r.Examiner.Examine(ctx, path, asset.Reading)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			sources[name] = newSource(examined)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, film := range films {
		film.Sources = sources
		if err := film.checkReplaced(subject); err != nil {
			return err
		}
	}
	for _, asset := range offline {
		slate, err := r.slate(asset)
		if err != nil {
			return err
		}
		sources[asset.ID], films[0].Warnings = newSource(slate), append(films[0].Warnings, ErrOffline(asset).Error())
	}
	return nil
}

// OfflineSlate draws what is shown in place of a missing file.
func OfflineSlate(asset library.Asset, size image.Point) *image.RGBA {
	return draw.Slate(size, draw.Alarm, "Media offline", asset.Name, string(asset.ID))
}

// slate returns a still of the missing picture's own shape, so that the frame is laid out as it will be once the file is back.
func (r *Renderer) slate(asset library.Asset) (*library.Source, error) {
	size := draw.Fit(image.Pt(asset.Media.Picture.Displayed()), image.Pt(1280, 1280))
	key := cache.KeyOf("slate", rendererVersion, asset.ID, asset.Name, size)
	path, err := r.Cache.File(key, "slate.png", func(path string) error {
		var file bytes.Buffer
		if err := png.Encode(&file, OfflineSlate(asset, size)); err != nil {
			return err
		}
		return os.WriteFile(path, file.Bytes(), 0o600)
	})
	return library.Drawn(path, key, size.X, size.Y), err
}

// checkReplaced accepts a file that has changed since it was imported, so long as it still has what its clips play.
func (f *Film) checkReplaced(subject Subject) error {
	for _, name := range slices.SortedFunc(maps.Keys(f.Sources), id.Compare) {
		asset, _ := subject.State.Assets.Get(name)
		source := f.Sources[name]
		if source.Fingerprint.SameContent(asset.Fingerprint) {
			continue
		}
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s (%s) has changed since it was imported; its new contents were used", source.Path, name))
		extent := project.ExtentOf(source.Media)
		for _, lane := range f.Lanes {
			for _, clip := range lane.Clips {
				if clip.Asset != name {
					continue
				}
				if err := extent.Admits(clip.Clip, lane.Track, f.Format.Rate); err != nil {
					return fault.New(fault.BadMedia, "%s has been replaced by a file that does not fit %s: %v", source.Path, clip.ID, err)
				}
			}
		}
	}
	return nil
}
