// Package tracking adds the modifiers that must first watch footage: those that follow a thing or hide every face, and stabilise.
// It passes any other to [effects].
package tracking

import (
	"context"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// AddModifierArgs is a new modifier, and what it follows.
type AddModifierArgs struct {
	effects.AddModifierArgs
	FollowFrom *edit.Seconds `json:"follow_from,omitempty" doc:"Track a redact, mask or region both ways from these source seconds, where its box is right."`
	Faces      bool          `json:"faces,omitempty" doc:"Redact every face."`
	PinTo      id.Modifier   `json:"pin_to,omitempty" doc:"A transform moves its title or shape with this redact or mask."`
	Region     *edit.Region  `json:"region,omitempty" doc:"Or with what is here in the frame at follow_from."`
}

// change is an edit that has been worked out.
type change = func(*edit.Edit) error

// AddModifier puts a modifier at the end of some stacks.
func AddModifier(ctx context.Context, c edit.Call, args AddModifierArgs) (edit.Report, error) {
	var plan func(context.Context, edit.Analysis, AddModifierArgs) (change, error)
	follows, pins := args.FollowFrom != nil, args.PinTo != "" || args.Region != nil
	switch {
	case args.Faces && (args.Kind != effect.Redact || follows):
		return edit.Report{}, fault.Invalid("faces is for a redact, and finds its own boxes, so it takes no follow_from")
	case pins && args.Kind != effect.Transform:
		return edit.Report{}, fault.Invalid("pin_to and region are for a transform on a title or a shape; a redact or a mask has its box in params")
	case args.Kind == effect.Stabilise && !follows:
		plan = planStabilise
	case !follows && !pins && !args.Faces, args.Kind == effect.Redact && args.AssetID == "": // which is refused, with the reason
		return c.Edit(ctx, func(e *edit.Edit) error { return effects.AddModifier(e, args.AddModifierArgs) })
	case args.Kind == effect.Redact:
		plan = planRedaction
	case args.Kind == effect.Mask:
		plan = planMask
	case args.Kind == effect.Transform:
		plan = planPin
	default:
		return edit.Report{}, fault.Invalid("a %s cannot follow anything; follow_from is for a redact, a mask, or a transform on a title or a shape", args.Kind)
	}
	return c.EditWhenAnalysed(ctx, args, func(ctx context.Context, a edit.Analysis) (change, error) { return plan(ctx, a, args) })
}

// SetModifier changes a modifier. A stabilise is also fitted anew to its footage, unless it is only being switched off or on.
func SetModifier(ctx context.Context, c edit.Call, args effects.SetModifierArgs) (edit.Report, error) {
	set := func(e *edit.Edit) error { return effects.SetModifier(e, args) }
	v, err := c.WritableView(ctx)
	if err != nil {
		return edit.Report{}, err
	}
	owner, i, err := v.FindModifier(args.ID)
	if err != nil || owner.Modifiers[i].Kind != effect.Stabilise || args.Enabled != nil && len(args.Params) == 0 {
		return c.Edit(ctx, set)
	}
	return c.EditWhenAnalysed(ctx, args, func(ctx context.Context, a edit.Analysis) (change, error) {
		owner, i, err := a.FindModifier(args.ID)
		if err != nil {
			return nil, err
		}
		var footage steadied
		if clip, ok := a.Timelines.ClipWithModifier(args.ID); ok {
			footage, err = clipToSteady(ctx, a, clip.Clip)
		} else {
			footage, err = assetToSteady(ctx, a, id.Asset(owner.Name))
		}
		if err != nil {
			return nil, err
		}
		return planSteadying(ctx, a, []steadied{footage}, owner.Modifiers[i], args.Params, set)
	})
}

// CopyModifiers gives other clips copies of a clip's modifiers. A stabilise is fitted to each one's own footage.
func CopyModifiers(ctx context.Context, c edit.Call, args effects.CopyModifiersArgs) (edit.Report, error) {
	put := func(e *edit.Edit) error { return effects.CopyModifiers(e, args) }
	v, err := c.WritableView(ctx)
	if err != nil {
		return edit.Report{}, err
	}
	from, _ := v.Timelines.Clip(args.From)
	steadying := from.Modifiers.Keep(func(m effect.Modifier) bool {
		return m.Kind == effect.Stabilise && (len(args.Only) == 0 || slices.Contains(args.Only, m.ID))
	})
	if len(steadying) == 0 {
		return c.Edit(ctx, put)
	}
	return c.EditWhenAnalysed(ctx, args, func(ctx context.Context, a edit.Analysis) (change, error) {
		owners, err := clipsToSteady(ctx, a, edit.ClipsArg{ClipIDs: args.To})
		if err != nil {
			return nil, err
		}
		owners = slices.DeleteFunc(owners, func(o steadied) bool { return o.owner == string(args.From) })
		return planSteadying(ctx, a, owners, steadying[len(steadying)-1], nil, put)
	})
}

// draft returns the modifier that the arguments describe for one owner, so that they are judged before any footage is watched.
func (args AddModifierArgs) draft(owner edit.Owner) (effect.Modifier, error) {
	if len(args.All()) > 1 || args.Track != "" || (args.AssetID == "") == (len(args.All()) == 0) {
		return effect.Modifier{}, errOneOwner
	}
	m, err := effect.Modifier{Kind: args.Kind}.With(args.Params)
	if err != nil {
		return m, err
	}
	return owner.Reschedule(m, args.ModifierRange, false)
}

var errOneOwner = fault.Invalid("give one clip_id or one asset_id for a modifier that follows something")

// clip returns the one that the arguments name.
func (args AddModifierArgs) clip(v edit.View) (timeline.Placed, error) {
	if len(args.All()) != 1 {
		return timeline.Placed{}, errOneOwner
	}
	clip, _, err := v.FindClip(args.All()[0])
	return clip, err
}

// addWithKeys adds the modifier as any other is added, and then gives it what following found.
func (args AddModifierArgs) addWithKeys(e *edit.Edit, with func(effect.Modifier) effect.Modifier) error {
	args.ClipsArg = oneClip(args.ClipsArg)
	if err := effects.AddModifier(e, args.AddModifierArgs); err != nil {
		return err
	}
	owner, i, err := e.FindModifier(id.Modifier(e.Report.ID))
	if err != nil {
		return err
	}
	return owner.Replace(i, with(owner.Modifiers[i]))
}

func oneClip(clips edit.ClipsArg) edit.ClipsArg {
	if all := clips.All(); len(all) == 1 {
		return edit.ClipsArg{ClipID: all[0]}
	}
	return clips
}

// videoOf opens an asset whose picture can move.
func videoOf(ctx context.Context, a edit.Analysis, name id.Asset) (*decode.Source, error) {
	source, err := a.SourceOf(ctx, name)
	if err == nil && source.Media.Kind != library.Video {
		err = fault.Invalid("%s is %s, and only in a video is there motion to follow or to steady", name, source.Media.Kind)
	}
	return source, err
}

// videoIn is videoOf for what a clip plays.
func videoIn(ctx context.Context, a edit.Analysis, clip timeline.Clip) (*decode.Source, error) {
	if clip.Asset == "" {
		return nil, fault.Invalid("%s plays %s, and this needs a clip of a video; in a nested timeline, use the clips inside", clip.ID, clip.SourceName())
	}
	return videoOf(ctx, a, clip.Asset)
}

// played returns the source time that a clip shows.
func played(clip timeline.Clip) mediatime.Range {
	if clip.FreezeAt != nil {
		return mediatime.Span(*clip.FreezeAt, 2*library.Tolerance)
	}
	return clip.SourceRange()
}

// followFrom returns the time at which the box is right, which must be in a span.
func (args AddModifierArgs) followFrom(name string, span mediatime.Range) (mediatime.Ticks, error) {
	at := args.FollowFrom.Ticks()
	if at < span.Start-edit.WirePrecision || at > span.End+edit.WirePrecision {
		return 0, fault.New(fault.OutOfRange, "follow_from is %s; it is a source time of %s, and must be from %s", at, name, span)
	}
	return min(max(at, span.Start), library.LastFrameTime(span)), nil
}
