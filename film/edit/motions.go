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

// Fades gives each motion that is named its usual time, or less in a short clip. One that is not named stays as it is.
func (s Motions) Fades(was timeline.Fades, length, frame mediatime.Ticks) timeline.Fades {
	fade := func(was timeline.Fade, motion effect.Motion, usual mediatime.Ticks) timeline.Fade {
		if motion == "" {
			return was
		} else if usual = min(usual, length/4).Round(frame); motion == NoMotion || usual == 0 {
			return timeline.Fade{}
		}
		return timeline.Fade{Length: usual, Motion: motion}
	}
	return timeline.Fades{In: fade(was.In, s.Entrance, 550*mediatime.Millisecond), Out: fade(was.Out, s.Exit, 350*mediatime.Millisecond)}.FittedTo(length)
}
