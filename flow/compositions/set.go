// Package compositions reads, changes and looks at the composition as a whole: its format, background, theme and markers.
package compositions

import (
	"cmp"
	"strings"

	"caskfilm/flow/edit"
)

// SetArg has what can be changed of the composition.
type SetArg struct {
	Name  string  `json:"name,omitempty"`
	Brief *string `json:"brief,omitempty" max:"4000" doc:"What the film is for, for whoever works on it next."`
	edit.FormatArg
	Duration     edit.Time `json:"duration,omitempty" doc:"Seconds, or the marker, beat or bar at which the film ends."`
	ShutterAngle *float64  `json:"shutter_angle,omitempty" like:"model.Composition.ShutterAngle" doc:"Motion blur: 0 is none, 180 is a film camera's."`
	MotionBlur   *bool     `json:"motion_blur,omitempty" doc:"Short for a shutter_angle of 180 or 0."`
}

// Set changes what is given.
func Set(e *edit.Edit, in SetArg) (err error) {
	info, c := e.Info(), e.Composition()
	info.Name = cmp.Or(strings.TrimSpace(in.Name), info.Name)
	if in.Brief != nil {
		info.Brief = *in.Brief
	}
	if c, err = in.ApplyTo(c); err != nil {
		return err
	}
	if c.Duration, err = e.TimeOr("duration", in.Duration, c.Duration); err != nil {
		return err
	}
	switch {
	case in.ShutterAngle != nil:
		c.ShutterAngle = *in.ShutterAngle
	case in.MotionBlur != nil && *in.MotionBlur:
		c.ShutterAngle = cmp.Or(c.ShutterAngle, 180)
	case in.MotionBlur != nil:
		c.ShutterAngle = 0
	}
	e.SetInfo(info)
	e.SetComposition(c)
	return nil
}
