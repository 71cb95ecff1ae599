package editor

import (
	"cmp"
	"maps"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Keyframe is a parameter's value at a time.
type Keyframe struct {
	Param  effect.Name `json:"param,omitempty"`
	Time   *Seconds    `json:"time,omitempty" doc:"Seconds from the clip's start. Timeline time on a track, source time on an asset."`
	Value  *float64    `json:"value,omitempty"`
	Easing anim.Easing `json:"easing,omitempty" doc:"On the way to the next key. Default linear."`
}

// Keying is one keyframe or several.
type Keying struct {
	ID id.Modifier `json:"modifier_id"`
	Keyframe
	Keys []Keyframe `json:"keys,omitempty" doc:"Several. The param and easing above are their defaults."`
}

// SetKeyframes adds keyframes, each in place of any at its time.
func SetKeyframes(e *Edit, k Keying) error {
	o, i, err := e.FindModifier(k.ID)
	if err != nil {
		return err
	}
	if k.Time != nil || k.Value != nil || len(k.Keys) == 0 {
		k.Keys = append(k.Keys, k.Keyframe)
	}
	m := o.Modifiers[i]
	for _, key := range k.Keys {
		if key.Param = cmp.Or(key.Param, k.Param); key.Param == "" || key.Time == nil || key.Value == nil {
			return fault.New(fault.InvalidArgument, "each keyframe needs param, time and value")
		}
		param, err := m.Animated(key.Param)
		if err != nil {
			return err
		}
		if _, err := param.Read(effect.Number(*key.Value)); err != nil {
			return err
		}
		local := key.Time.Ticks().Round(o.Step)
		if local < 0 || local > o.Life.Length()+o.Step/2 {
			return fault.New(fault.OutOfRange, "time is %s; it counts from the start of %s, and so must be from %s", key.Time.Ticks(), o.Name, mediatime.Span(0, o.Life.Length()))
		}
		added := anim.Key{Time: o.ToKey(o.Life.Start + local), Value: *key.Value, Easing: cmp.Or(key.Easing, k.Easing)}
		if m, err = m.WithKeys(param.Name, m.Keys[param.Name].With(added)); err != nil {
			return err
		}
	}
	return o.Replace(i, m)
}

// RemoveKeyframes removes those of one parameter or of all, at one time or at all.
func RemoveKeyframes(e *Edit, name id.Modifier, only effect.Name, time *Seconds) error {
	o, i, err := e.FindModifier(name)
	if err != nil {
		return err
	}
	m := o.Modifiers[i]
	if only != "" {
		param, err := m.Animated(only)
		if only = param.Name; err != nil {
			return err
		}
	}
	for param, keys := range o.Modifiers[i].Keys {
		if cmp.Or(only, param) == param {
			m, _ = m.WithKeys(param, slices.DeleteFunc(slices.Clone(keys), func(key anim.Key) bool { // fewer keys are never too many
				return time == nil || (o.FromKey(key.Time)-o.Life.Start-time.Ticks()).Abs() <= max(o.Step/2, WirePrecision)
			}))
		}
	}
	return o.Replace(i, m)
}

// Modifier is one as reads show it.
type Modifier struct {
	ID      id.Modifier       `json:"id"`
	Kind    effect.Kind       `json:"kind"`
	Params  effect.Values     `json:"params,omitempty"`
	Enabled *bool             `json:"enabled,omitempty"`
	Preset  effect.PresetName `json:"preset,omitempty"`
	Timing
	Keys []Keyframe `json:"keys,omitempty"`
	// MoreKeys counts those that are not listed.
	MoreKeys int `json:"keys_not_listed,omitempty"`
}

// How many keyframes are listed for a thing in a list, and for one that is read by itself.
const keysInBrief, KeysInDetail = 0, 300

func (o Owner) Show(mostKeys int) (shown []Modifier) {
	for _, m := range o.Modifiers {
		one := Modifier{ID: m.ID, Kind: m.Kind, Params: m.Params, Preset: m.Preset}
		if m.Off {
			one.Enabled = new(false)
		}
		if one.Start, one.End = o.showEnd(m.During().Start), o.showEnd(m.During().End); o.IsAsset {
			one.Timing = Timing{In: one.Start, Out: one.End}
		}
		for _, param := range slices.Sorted(maps.Keys(m.Keys)) {
			listed := m.Keys[param][:min(len(m.Keys[param]), mostKeys)]
			for _, key := range listed {
				one.Keys = append(one.Keys, Keyframe{param, new(Seconds(o.FromKey(key.Time) - o.Life.Start)), &key.Value, key.Easing})
			}
			mostKeys, one.MoreKeys = mostKeys-len(listed), one.MoreKeys+len(m.Keys[param])-len(listed)
		}
		shown = append(shown, one)
	}
	return shown
}

// showEnd leaves out an end of a span that is open.
func (o Owner) showEnd(end mediatime.Ticks) *Seconds {
	if effect.Open(end) {
		return nil
	}
	return new(Seconds(o.FromKey(end)))
}
