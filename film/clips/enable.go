package clips

import (
	"cmp"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/timeline"
)

// SetEnabled enables or disables clips, and their sound or picture alone.
func SetEnabled(e *edit.Edit, set edit.ClipsArg, enabled, muted, hidden *bool) error {
	clips, err := e.ClipsOf(set)
	if err == nil && cmp.Or(enabled, muted, hidden) == nil {
		return fault.Invalid("give enabled, muted or hidden")
	}
	for _, clip := range clips {
		sound, apart := e.DetachedSound(clip)
		if !apart {
			sound = clip
		}
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) {
			c.Disabled, c.Hidden = !*cmp.Or(enabled, new(!c.Disabled)), *cmp.Or(hidden, &c.Hidden)
		})
		e.Timelines.Change(sound.ID, func(c *timeline.Clip) {
			c.Disabled, c.Muted = !*cmp.Or(enabled, new(!c.Disabled)), *cmp.Or(muted, &c.Muted)
		})
	}
	return err
}
