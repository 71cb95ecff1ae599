package edit

import (
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
)

// Keyframe is a parameter's value at a time.
type Keyframe struct {
	Param  effect.ParamName `json:"param,omitempty"`
	Time   *Seconds         `json:"time,omitempty" doc:"Seconds from the clip's start. Timeline time on a track, source time on an asset."`
	Value  *float64         `json:"value,omitempty"`
	Easing anim.Easing      `json:"easing,omitempty" doc:"On the way to the next key. Default linear."`
}

// Modifier is one as reads show it.
type Modifier struct {
	ID      id.Modifier       `json:"id"`
	Kind    effect.Kind       `json:"kind"`
	Params  effect.Values     `json:"params,omitempty"`
	Enabled *bool             `json:"enabled,omitempty"`
	Preset  effect.PresetName `json:"preset,omitempty"`
	ModifierRange
	Keys []Keyframe `json:"keys,omitempty"`
	// MoreKeys counts those that are not listed.
	MoreKeys int `json:"keys_not_listed,omitempty"`
}

// How many keyframes are listed for a thing in a list, and for one that is read by itself.
const maxKeysInList, MaxKeysInDetail = 0, 300
