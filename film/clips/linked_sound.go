package clips

import (
	"caskfilm/film/edit"
	"caskfilm/timeline"
)

// withDetached returns some clips and their detached sound, each once.
func withDetached(v edit.View, clips []timeline.Placed) []timeline.Placed {
	for _, clip := range clips {
		if sound, ok := v.DetachedSound(clip); ok {
			clips = append(clips, sound)
		}
	}
	return edit.DistinctClips(clips)
}
