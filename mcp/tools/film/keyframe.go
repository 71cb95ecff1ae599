package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/media/effect"
)

var keyframeTools = []tool{
	commit(spec{
		Name: "keyframe_set", Title: "Set a keyframe", Profile: cut, Flags: idempotent,
		Description: "Animates a modifier's parameter. Before the first key and after the last, the value stays. Keys stay on their frames through trims, splits and speed changes.",
	}, effects.SetKeyframes),

	commit(spec{
		Name: "keyframe_remove", Title: "Remove keyframes", Profile: cut, Flags: destructive | idempotent,
		Description: "Removes a modifier's keyframes: those of one `param` or of all, at one `time` or at all.",
	}, func(e *edit.Edit, in struct {
		modifierArg
		Param effect.ParamName `json:"param,omitempty"`
		Time  *edit.Seconds    `json:"time,omitempty"`
	}) error {
		return effects.RemoveKeyframes(e, in.ID, in.Param, in.Time)
	}),
}
