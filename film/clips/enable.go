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
	if err != nil {
		return err
	}
	if cmp.Or(enabled, muted, hidden) == nil {
		return fault.Invalid("give enabled, muted or hidden")
	}
	for _, clip := range clips {
		sound, detached := e.DetachedSound(clip)
		if !detached {
			sound = clip
		}
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) {
			c.Disabled = !*cmp.Or(enabled, new(!c.Disabled))
			c.Hidden = *cmp.Or(hidden, &c.Hidden)
		})
		e.Timelines.Change(sound.ID, func(c *timeline.Clip) {
			c.Disabled = !*cmp.Or(enabled, new(!c.Disabled))
			c.Muted = *cmp.Or(muted, &c.Muted)
		})
	}
	return nil
}
