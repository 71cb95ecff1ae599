package edit

import (
	"slices"

	"caskfilm/media/effect"
	"caskfilm/timeline"
)

// linkedSounds lists the linked clips that are heard in place of a muted picture: its detached sound, or a microphone.
func (v View) linkedSounds(clip timeline.Placed) []timeline.Placed {
	if !clip.Muted || !v.Has(clip, effect.Picture) || !v.Has(clip, effect.Sound) {
		return nil
	}
	return slices.DeleteFunc(v.Timelines.Linked(clip), func(c timeline.Placed) bool { return v.Has(c, effect.Picture) })
}

// DetachedSound returns the clip that a picture's own sound was moved to, if it was.
func (v View) DetachedSound(clip timeline.Placed) (timeline.Placed, bool) {
	for _, sound := range v.linkedSounds(clip) {
		if sound.SourceName() == clip.SourceName() {
			return sound, true
		}
	}
	return timeline.Placed{}, false
}

// SoundsOf returns, each once, the clips that have the sound of some clips.
func (v View) SoundsOf(clips []timeline.Placed) (sounds []timeline.Placed) {
	for _, clip := range clips {
		if sound, ok := v.DetachedSound(clip); ok {
			clip = sound
		} else if microphones := v.linkedSounds(clip); len(microphones) > 0 {
			clip = microphones[0]
		}
		sounds = append(sounds, clip)
	}
	return DistinctClips(sounds)
}
