package effects

import (
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// SetKeyframesArgs is one keyframe or several.
type SetKeyframesArgs struct {
	ID id.Modifier `json:"modifier_id"`
	edit.Keyframe
	Keys []edit.Keyframe `json:"keys,omitempty" doc:"Several. The param and easing above are their defaults."`
}

// SetKeyframes adds keyframes, each in place of any at its time.
func SetKeyframes(e *edit.Edit, k SetKeyframesArgs) error {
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
			return fault.Invalid("each keyframe needs param, time and value")
		}
		param, err := m.AnimatedParam(key.Param)
		if err != nil {
			return filmapp.Remedies.Explain(err)
		}
		if _, err := param.Parse(effect.Number(*key.Value)); err != nil {
			return err
		}
		local := key.Time.Ticks().Round(o.Step)
		if local < 0 || local > o.Lifetime.Length()+o.Step/2 {
			return fault.New(fault.OutOfRange, "time is %s; it counts from the start of %s, and so must be from %s", key.Time.Ticks(), o.Name, mediatime.Span(0, o.Lifetime.Length()))
		}
		added := anim.Key{Time: o.ToKey(o.Lifetime.Start + local), Value: *key.Value, Easing: cmp.Or(key.Easing, k.Easing)}
		if m, err = m.WithKeys(param.Name, m.Keys[param.Name].With(added)); err != nil {
			return err
		}
	}
	return o.Replace(i, m)
}

// RemoveKeyframes removes those of one parameter or of all, at one time or at all.
func RemoveKeyframes(e *edit.Edit, name id.Modifier, only effect.ParamName, time *edit.Seconds) error {
	o, i, err := e.FindModifier(name)
	if err != nil {
		return err
	}
	m := o.Modifiers[i]
	if only != "" {
		param, err := m.AnimatedParam(only)
		if only = param.Name; err != nil {
			return filmapp.Remedies.Explain(err)
		}
	}
	for param, keys := range o.Modifiers[i].Keys {
		if cmp.Or(only, param) == param {
			m, _ = m.WithKeys(param, slices.DeleteFunc(slices.Clone(keys), func(key anim.Key) bool { // fewer keys are never too many
				return time == nil || (o.FromKey(key.Time)-o.Lifetime.Start-time.Ticks()).Abs() <= max(o.Step/2, edit.WirePrecision)
			}))
		}
	}
	return o.Replace(i, m)
}
