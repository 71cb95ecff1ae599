package framing

import (
	"slices"

	"caskfilm/film/edit"
	"caskfilm/library/shake"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// steadiedLayer is layerOf with the warp and the zoom of any stabilise.
func (o *Observer) steadiedLayer(v edit.View, clip timeline.Placed, at mediatime.Ticks) layer {
	m, ok := stabiliserOf(v, clip)
	if !ok {
		return layerOf(v, clip, at)
	}
	path, solved := o.steadyings[m.ID]
	if !solved {
		asset, _ := v.Assets.Get(clip.Asset)
		path, _ = shake.RoughPath(asset, m) // rendering reports shake that is damaged
		o.steadyings[m.ID] = path
	}
	if path == nil {
		return layerOf(v, clip, at)
	}
	clip.Modifiers = shake.Refollowed(clip.Modifiers, path.Zoom)
	l := layerOf(v, clip, at)
	l.toFrame = path.WarpAt(clip.SourceFrameAt(at, v.Timelines.FrameOf(clip.Clip))).Inverse().Then(l.toFrame)
	return l
}

func stabiliserOf(v edit.View, clip timeline.Placed) (effect.Modifier, bool) {
	asset, _ := v.Assets.Get(clip.Asset)
	return slices.Concat(asset.Modifiers, clip.Modifiers).Stabiliser()
}
