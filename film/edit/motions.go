package edit

import (
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// NoMotion is for a graphic that is simply there, or simply gone.
const NoMotion effect.Motion = "none"

// Motions says how a graphic comes and goes.
type Motions struct {
	Entrance effect.Motion `json:"entrance,omitempty"`
	Exit     effect.Motion `json:"exit,omitempty"`
}

// How long a graphic takes to come and to go, if its clip is long enough.
const (
	defaultEntrance = 550 * mediatime.Millisecond
	defaultExit     = 350 * mediatime.Millisecond
)

// Fades gives each motion that is named its default time, or less in a short clip. One that is not named stays as it is.
func (m Motions) Fades(was timeline.Fades, length, frame mediatime.Ticks) timeline.Fades {
	fade := func(was timeline.Fade, motion effect.Motion, duration mediatime.Ticks) timeline.Fade {
		if motion == "" {
			return was
		}
		duration = min(duration, length/4).Round(frame)
		if motion == NoMotion || duration == 0 {
			return timeline.Fade{}
		}
		return timeline.Fade{Length: duration, Motion: motion}
	}
	fades := timeline.Fades{In: fade(was.In, m.Entrance, defaultEntrance), Out: fade(was.Out, m.Exit, defaultExit)}
	return fades.FittedTo(length)
}
