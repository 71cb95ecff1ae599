package edit

import (
	"reflect"

	"caskfilm/film/flowlink"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// FindCurrent returns an asset. If that is a Flow project, it has the size, length and names that the project has now.
func (v View) FindCurrent(name id.Asset) (library.Asset, error) {
	asset, err := v.Assets.Find(name)
	return flowlink.Current(asset, v.Dir), err
}

// KeepLinked stores what has been read of an asset's Flow project. It is still taken to have sound while clips may need that.
func (e *Edit) KeepLinked(now library.Asset) {
	if now.Media.Linked == nil {
		return
	}
	stored, _ := e.Assets.Get(now.ID)
	if now.Media.Sound == nil && len(e.Timelines.Uses()[now.ID]) > 0 {
		now.Media.Sound = stored.Media.Sound
	}
	if !reflect.DeepEqual(now, stored) {
		e.Assets.Put(now.ID, now)
	}
}
