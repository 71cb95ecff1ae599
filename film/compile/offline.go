package compile

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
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

func (s Subject) checkOnline(span mediatime.Range, types ...effect.MediaType) error {
	if _, offline := s.locate(s.dependencies([]mediatime.Range{span}, types...).assets); len(offline) > 0 {
		return ErrOffline(offline...)
	}
	return nil
}

// offlineSlate draws what is shown in place of a missing file.
func (r *Renderer) offlineSlate(asset library.Asset, size image.Point) *image.RGBA {
	return r.Fonts.Slate(size, draw.ErrorColour, "Media offline", asset.Name, string(asset.ID))
}

// addOfflineSlates gives each missing picture a slate of its own shape, so that the frame is laid out as it will be once the file is back.
func (r *Renderer) addOfflineSlates(film *compiler) error {
	for _, asset := range film.Offline {
		film.warn(ErrOffline(asset).Error())
		if asset.Media.Picture == nil {
			continue
		}
		size := draw.Fit(image.Pt(asset.Media.Picture.DisplaySize()), image.Pt(1280, 1280))
		key := cache.KeyOf("slate", picture.Version, asset.ID, asset.Name, size)
		path, err := r.Cache.File(key, "slate.png", func(path string) error {
			var file bytes.Buffer
			if err := png.Encode(&file, r.offlineSlate(asset, size)); err != nil {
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
