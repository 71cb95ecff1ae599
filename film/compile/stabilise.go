package compile

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/library"
	"caskfilm/library/shake"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// steadied returns a clip's footage with the stabilise of the clip or of its asset, and how much that zooms it.
func (c *composer) steadied(what content, clip timeline.Clip) (content, float64) {
	asset, _ := c.State.Assets.Get(clip.Asset)
	source := c.files[clip.Asset]
	m, ok := slices.Concat(asset.Modifiers, clip.Modifiers).Stabiliser()
	if !ok || source == nil || source.Media.Kind != library.Video {
		return what, 1
	}
	name := shake.PathID(asset, source, m)
	if c.Paths[name] == nil {
		path, err := shake.Path(asset, source, m)
		c.err = cmp.Or(c.err, err)
		if path == nil {
			c.warn(fmt.Sprintf("%s is not steadied, since the shake of %s as it is now has not been measured; modifier_set on %s measures it",
				clip.ID, asset.ID, m.ID))
			return what, 1
		}
		c.Paths[name] = path
	}
	played := clip.SourceRange().Intersect(mediatime.Range{End: source.Media.Duration})
	if clip.FreezeAt == nil && !shake.Reach(m.Steadying().Span, source.Media).ContainsRange(played) {
		c.warn(fmt.Sprintf("%s now plays far more than was steadied; modifier_set on %s steadies it all", clip.ID, m.ID))
	}
	unsteady := what.at
	what.at = func(size image.Point) picture.Picture {
		shown := unsteady(size)
		shown.Footage.Modifiers = append(slices.Clip(shown.Footage.Modifiers), effect.AlongPath(name))
		return shown
	}
	return what, c.Paths[name].Zoom
}
