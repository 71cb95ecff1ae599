// Package effects puts modifiers, keyframes and transitions on clips, tracks and assets.
package effects

import (
	"cmp"
	"maps"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// AddModifierArgs is a new modifier.
type AddModifierArgs struct {
	edit.OwnersArg
	Kind   effect.Kind   `json:"kind"`
	Params effect.Values `json:"params,omitempty" doc:"By name, as in modifier_catalog."`
	edit.ModifierRange
}

// AddModifier puts a modifier at the end of some stacks.
func AddModifier(e *edit.Edit, args AddModifierArgs) error {
	kind, err := args.Kind.Definition()
	if err != nil {
		return err
	}
	owners, err := e.OwnersOf(args.OwnersArg, kind.MediaType())
	if err != nil {
		return err
	}
	modifier, err := withParams(e.View, effect.Modifier{Kind: args.Kind}, args.Params)
	if err != nil {
		return err
	}
	for _, o := range owners {
		if args.Kind == effect.Follow && (o.IsAsset || o.Track != "") {
			return fault.Invalid("follow moves a clip's crop, so give clip_id; clip_set_fit with follow writes one that follows the subject")
		}
		if args.Kind == effect.Redact && !o.IsAsset {
			return fault.Invalid("redact goes on the file, so that no other use of it can show what is hidden; give asset_id %s, "+
				"fractions of that file's own picture (asset_render_frame shows it), and in and out for a time range", cmp.Or(o.Asset, "instead"))
		}
		modifier, err := o.Reschedule(modifier, args.ModifierRange, false)
		if err != nil {
			return err
		}
		modifier.ID = id.Next[id.Modifier](e.IDs)
		if err := o.Save(append(slices.Clone(o.Modifiers), modifier)); err != nil {
			return err
		}
		e.ReportID(string(modifier.ID), args.ClipIDs != nil)
	}
	return nil
}

func withParams(v edit.View, m effect.Modifier, params effect.Values) (effect.Modifier, error) {
	m, err := m.With(params)
	if err != nil || m.LUT() == "" {
		return m, err
	}
	lut, err := v.Assets.Find(m.LUT())
	if err == nil && lut.Media.Kind != library.LUT {
		err = fault.Invalid("%s is %s, not a LUT; library_import a .cube file", lut.ID, lut.Media.Kind)
	}
	return m, err
}

// SetModifierArgs changes a modifier. What is left out stays as it is.
type SetModifierArgs struct {
	ID      id.Modifier   `json:"modifier_id"`
	Params  effect.Values `json:"params,omitempty" doc:"A parameter that is set loses its keyframes."`
	Enabled *bool         `json:"enabled,omitempty"`
	edit.ModifierRange
	Throughout bool `json:"throughout,omitempty" doc:"Drop its time range."`
}

// SetModifier changes a modifier's parameters or its time, or switches it off or on.
func SetModifier(e *edit.Edit, args SetModifierArgs) error {
	o, i, err := e.FindModifier(args.ID)
	if err != nil {
		return err
	}
	m, err := withParams(e.View, o.Modifiers[i], args.Params)
	if err != nil {
		return err
	}
	if args.Enabled != nil {
		m.Off = !*args.Enabled
	}
	if m, err = o.Reschedule(m, args.ModifierRange, args.Throughout); err != nil {
		return err
	}
	return o.Replace(i, m)
}

// RemoveModifiers takes modifiers off whatever has them.
func RemoveModifiers(e *edit.Edit, one id.Modifier, more []id.Modifier) error {
	names := edit.JoinIDs(one, more)
	if len(names) == 0 {
		return fault.Invalid("give modifier_id or modifier_ids")
	}
	unseen := map[id.Modifier]bool{}
	for _, name := range names {
		unseen[name] = true
	}
	named := func(m effect.Modifier) bool { return unseen[m.ID] }
	for _, o := range slices.Collect(e.Owners(func(stack effect.Stack) bool { return slices.ContainsFunc(stack, named) })) {
		if err := o.Save(o.Modifiers.Keep(func(m effect.Modifier) bool { return !named(m) })); err != nil {
			return err
		}
		for _, m := range o.Modifiers {
			delete(unseen, m.ID)
		}
	}
	absent := func(id.Modifier) (edit.Owner, bool) { return edit.Owner{}, false }
	if unknown := edit.SkipDeleted(e, slices.Sorted(maps.Keys(unseen)), absent); len(unknown) > 0 {
		return edit.ErrNoModifier(unknown[0])
	}
	return nil
}

// ReorderModifier moves a modifier to a position in its stack, counting from 1.
func ReorderModifier(e *edit.Edit, name id.Modifier, position int) error {
	o, i, err := e.FindModifier(name)
	if err != nil {
		return err
	}
	if position < 1 || position > len(o.Modifiers) {
		return fault.New(fault.OutOfRange, "position must be from 1 to %d, the number of modifiers on %s", len(o.Modifiers), o.Name)
	}
	return o.Save(slices.Insert(slices.Delete(slices.Clone(o.Modifiers), i, i+1), position-1, o.Modifiers[i]))
}

// CopyModifiersArgs takes modifiers from one clip to others.
type CopyModifiersArgs struct {
	From    id.Clip       `json:"clip_id" doc:"The clip that has them."`
	To      []id.Clip     `json:"to_clip_ids"`
	Only    []id.Modifier `json:"modifier_ids,omitempty" doc:"Default: all."`
	Replace bool          `json:"replace,omitempty" doc:"First remove the others' own."`
}

// CopyModifiers keeps each key as far from its clip's start, except that a preset's move is stretched to the new clip's length.
func CopyModifiers(e *edit.Edit, args CopyModifiersArgs) error {
	from, _, err := e.FindClip(args.From)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(args.Only, func(name id.Modifier) bool { return from.Modifiers.Index(name) < 0 }); i >= 0 {
		return fault.New(fault.NotFound, "%s has no modifier %.80q; clip_get lists its modifiers", from.ID, args.Only[i])
	}
	chosen := from.Modifiers.Keep(func(m effect.Modifier) bool {
		return len(args.Only) == 0 && m.Kind != effect.Follow || slices.Contains(args.Only, m.ID) // a path suits only its own picture
	})
	if len(chosen) == 0 {
		return fault.New(fault.NothingToDo, "%s has no modifiers to copy", from.ID)
	}
	clips, err := e.ClipsOf(edit.ClipsArg{ClipIDs: args.To})
	if err != nil {
		return err
	}
	for _, clip := range clips {
		if clip.ID == from.ID {
			continue
		}
		o := e.ClipOwner(clip)
		copies := chosen.Keep(func(m effect.Modifier) bool { return o.Has(m.MediaType()) }).Map(func(m effect.Modifier) effect.Modifier {
			stretched := m.Preset.Preset().Family == effect.Move
			return m.Retimed(func(key mediatime.Ticks) mediatime.Ticks {
				local := from.TimeOfKey(key) - from.Start
				if stretched {
					local = local.Scaled(clip.Length, from.Length)
				}
				return clip.KeyTime(clip.Start + local)
			})
		})
		if args.Replace {
			o.Modifiers, _ = o.Modifiers.Split(effect.Follow)
		}
		if err := addModifiers(e, o, len(o.Modifiers), copies); err != nil {
			return err
		}
	}
	return nil
}

func addModifiers(e *edit.Edit, o edit.Owner, at int, more effect.Stack) error {
	more = more.WithNewIDs(e.IDs)
	for _, m := range more {
		e.ReportID(string(m.ID), true)
	}
	return o.Save(slices.Insert(slices.Clone(o.Modifiers), at, more...))
}
