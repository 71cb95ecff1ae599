package compile

import (
	"maps"
	"slices"

	"caskfilm/common/exports"
	"caskfilm/common/looks"
	"caskfilm/film/flowlink"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// ErrOffline lists files that are missing.
func ErrOffline(assets ...library.Asset) error {
	return exports.ErrOffline("find them with asset_relink", assets...)
}

// locate finds the files of some assets, and lists those that are offline.
func (s Subject) locate(assets map[id.Asset]bool) (paths map[id.Asset]string, offline []library.Asset) {
	paths = map[id.Asset]string{}
	for _, name := range slices.SortedFunc(maps.Keys(assets), id.Compare) {
		asset, _ := s.State.Assets.Get(name)
		if path, found := flowlink.Locate(asset, s.Dir); found {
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

// addOfflineSlates gives each missing picture a slate, in Flow projects too.
func (r *Renderer) addOfflineSlates(film *compiler) error {
	film.standIns = true
	for _, asset := range film.Offline {
		film.warn(ErrOffline(asset).Error())
		if asset.Media.Picture == nil {
			continue
		}
		slate, err := looks.OfflineSlate(r.Cache, r.Fonts, asset)
		if err != nil {
			return err
		}
		film.addSource(asset.ID, slate, nil)
	}
	return nil
}
