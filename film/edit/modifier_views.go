package edit

import (
	"maps"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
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
const (
	maxKeysInList   = 0
	MaxKeysInDetail = 300
)

// Show describes its modifiers, with at most so many keyframes in all.
func (o Owner) Show(maxKeys int) (shown []Modifier) {
	for _, m := range o.Modifiers {
		one := Modifier{ID: m.ID, Kind: m.Kind, Params: m.Params, Preset: m.Preset}
		if m.Off {
			one.Enabled = new(false)
		}
		from, to := o.showEnd(m.ActiveSpan().Start), o.showEnd(m.ActiveSpan().End)
		if o.IsAsset {
			one.In, one.Out = from, to
		} else {
			one.Start, one.End = from, to
		}
		for _, param := range slices.Sorted(maps.Keys(m.Keys)) {
			listed := m.Keys[param][:min(len(m.Keys[param]), maxKeys)]
			for _, key := range listed {
				time := Seconds(o.FromKey(key.Time) - o.Lifetime.Start)
				one.Keys = append(one.Keys, Keyframe{Param: param, Time: &time, Value: &key.Value, Easing: key.Easing})
			}
			maxKeys -= len(listed)
			one.MoreKeys += len(m.Keys[param]) - len(listed)
		}
		shown = append(shown, one)
	}
	return shown
}

// showEnd leaves out an end of a span that is open.
func (o Owner) showEnd(end mediatime.Ticks) *Seconds {
	if effect.IsOpen(end) {
		return nil
	}
	return new(Seconds(o.FromKey(end)))
}
