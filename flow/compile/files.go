package compile

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"caskfilm/common/exports"
	"caskfilm/common/looks"
	"caskfilm/export/picture"
	"caskfilm/flow/drawing"
	"caskfilm/flow/flowapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
	"caskfilm/media/typeset"
)

// ErrOffline lists files that are missing.
func ErrOffline(assets ...library.Asset) error {
	return exports.ErrOffline("library_import each from where it is now, with `replace` set to its id", assets...)
}

// files opens the media of one look or export as they are asked for. It probes each as it is now,
// so that one that was replaced on the disk is never served stale. It is safe for many goroutines.
type files struct {
	ctx      context.Context
	renderer *Renderer
	subject  Subject
	// slates stand in for missing pictures, and silence for missing sound. Both are otherwise errors.
	slates bool

	mu sync.Mutex
	// sources has nil for a file that could not be opened, and err says why the first of those could not.
	sources  map[id.Asset]*decode.Source
	err      error
	warnings []string
	// animations has the Lottie files that were drawn, and pngs the images in those.
	animations map[id.Asset]*drawing.Drawer
	pngs       map[display.ImageID][]byte
}

func (r *Renderer) newFiles(ctx context.Context, subject Subject) *files {
	return &files{
		ctx: ctx, renderer: r, subject: subject,
		sources: map[id.Asset]*decode.Source{}, animations: map[id.Asset]*drawing.Drawer{}, pngs: map[display.ImageID][]byte{},
	}
}

// source returns an asset's file, or nil.
func (f *files) source(name id.Asset) *decode.Source {
	f.mu.Lock()
	defer f.mu.Unlock()
	source, known := f.sources[name]
	if !known {
		asset, _ := f.subject.State.Assets.Get(name)
		var err error
		if source, err = f.open(asset); f.err == nil {
			f.err = err
		}
		f.sources[name] = source
	}
	return source
}

// open accepts a file that has changed since it was imported, so long as it is still of its kind.
func (f *files) open(asset library.Asset) (*decode.Source, error) {
	path, found := asset.Locate(f.subject.Dir)
	if !found && f.slates {
		f.warnings = append(f.warnings, ErrOffline(asset).Error())
		if asset.Media.Picture == nil {
			return nil, nil
		}
		return looks.OfflineSlate(f.renderer.Cache, f.renderer.Fonts, asset)
	}
	if !found {
		return nil, ErrOffline(asset)
	}
	source, err := f.renderer.Prober.WithLottie().Reopen(f.ctx, path, asset)
	switch {
	case err != nil:
		return nil, flowapp.Remedies.Explain(err)
	case source.Media.Kind != asset.Media.Kind:
		return nil, fault.New(fault.BadMedia, "%s (%s) was %s when it was imported, and is now %s; put it back, or library_import it with `replace`",
			path, asset.ID, asset.Media.Kind, source.Media.Kind)
	case !asset.MatchesAt(path, source.Fingerprint):
		f.warnings = append(f.warnings, fmt.Sprintf("%s (%s) has changed since it was imported; its new contents were used", path, asset.ID))
	}
	return source, nil
}

func (f *files) warn(warning string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !slices.Contains(f.warnings, warning) {
		f.warnings = append(f.warnings, warning)
	}
}

// outcome returns what was noticed in opening the files, and any failure.
func (f *files) outcome() (warnings []string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Sorted(slices.Values(f.warnings)), f.err
}

// Image names the pixels that an asset has at a time of its own.
func (f *files) Image(asset id.Asset, at mediatime.Ticks) (name display.ImageID, frame int) {
	source := f.source(asset)
	if source == nil || source.Media.Kind == library.Lottie {
		return "", 0
	}
	if source.Media.Kind == library.Video {
		frame = source.Index.FrameNumberAt(source.Media.Picture.Zero + at)
	}
	return display.ImageID(source.ID), frame
}

// Glyph names the picture of an emoji.
func (f *files) Glyph(picture typeset.PictureID) display.ImageID { return display.ImageID(picture) }

// addTo puts in a catalog the files that have been opened.
func (f *files) addTo(catalog picture.Catalog) {
	f.mu.Lock()
	defer f.mu.Unlock()
	maps.Copy(catalog.PNGs, f.pngs)
	for _, name := range slices.SortedFunc(maps.Keys(f.sources), id.Compare) {
		if source := f.sources[name]; source != nil {
			catalog.Sources[source.ID] = source
		}
	}
}
