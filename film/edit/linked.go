package edit

import (
	"reflect"

	"caskfilm/film/flowlink"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/timeline"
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

// WithCurrentLinks returns a view, only to be read, in which every Flow project is as [View.FindCurrent] gives it.
func (v View) WithCurrentLinks() View {
	stored := v.Assets
	v.State = new(*v.State)
	v.Assets = stored.Draft()
	for asset := range stored.Values() {
		if asset.Media.Linked != nil {
			v.Assets.Put(asset.ID, flowlink.Current(asset, v.Dir))
		}
	}
	return v
}

// ClipsOf is [View.ClipsOf] for clips that are about to be edited, so that sound which has been added in Flow can be.
func (e *Edit) ClipsOf(set ClipsArg) ([]timeline.Placed, error) {
	clips, err := e.View.ClipsOf(set)
	for _, clip := range DistinctBy(clips, func(clip timeline.Placed) id.Asset { return clip.Asset }) {
		e.keepGainedSound(clip.Asset)
	}
	return clips, err
}

// keepGainedSound stores a Flow project anew if it was silent, and now is not.
func (e *Edit) keepGainedSound(name id.Asset) {
	if stored, _ := e.Assets.Get(name); stored.Media.Sound == nil {
		if now := flowlink.Current(stored, e.Dir); now.Media.Sound != nil {
			e.KeepLinked(now)
		}
	}
}
