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
func SetKeyframes(e *edit.Edit, args SetKeyframesArgs) error {
	owner, i, err := e.FindModifier(args.ID)
	if err != nil {
		return err
	}
	if args.Time != nil || args.Value != nil || len(args.Keys) == 0 {
		args.Keys = append(args.Keys, args.Keyframe)
	}
	m := owner.Modifiers[i]
	for _, key := range args.Keys {
		key.Param = cmp.Or(key.Param, args.Param)
		if key.Param == "" || key.Time == nil || key.Value == nil {
			return fault.Invalid("each keyframe needs param, time and value")
		}
		param, err := m.AnimatedParam(key.Param)
		if err != nil {
			return filmapp.Remedies.Explain(err)
		}
		if _, err := param.Parse(effect.Number(*key.Value)); err != nil {
			return err
		}
		local := key.Time.Ticks().Round(owner.Step)
		if local < 0 || local > owner.Lifetime.Length()+owner.Step/2 {
			return fault.New(fault.OutOfRange, "time is %s; it counts from the start of %s, and so must be from %s",
				key.Time.Ticks(), owner.Name, mediatime.Span(0, owner.Lifetime.Length()))
		}
		added := anim.Key{Time: owner.ToKey(owner.Lifetime.Start + local), Value: *key.Value, Easing: cmp.Or(key.Easing, args.Easing)}
		if m, err = m.WithKeys(param.Name, m.Keys[param.Name].With(added)); err != nil {
			return err
		}
	}
	return owner.Replace(i, m)
}

// RemoveKeyframes removes those of one parameter or of all, at one time or at all.
func RemoveKeyframes(e *edit.Edit, name id.Modifier, only effect.ParamName, time *edit.Seconds) error {
	owner, i, err := e.FindModifier(name)
	if err != nil {
		return err
	}
	m := owner.Modifiers[i]
	if only != "" {
		param, err := m.AnimatedParam(only)
		if err != nil {
			return filmapp.Remedies.Explain(err)
		}
		only = param.Name
	}
	for param, keys := range owner.Modifiers[i].Keys {
		if cmp.Or(only, param) == param {
			m, _ = m.WithKeys(param, slices.DeleteFunc(slices.Clone(keys), func(key anim.Key) bool { // fewer keys are never too many
				local := owner.FromKey(key.Time) - owner.Lifetime.Start
				return time == nil || (local-time.Ticks()).Abs() <= max(owner.Step/2, edit.WirePrecision)
			}))
		}
	}
	return owner.Replace(i, m)
}
