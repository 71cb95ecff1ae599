package effects

import (
	"caskfilm/film/framing"
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// ApplyPresetArgs is a ready-made look or move.
type ApplyPresetArgs struct {
	Preset effect.PresetName `json:"preset"`
	edit.OwnersArg
	Amount    float64       `json:"amount,omitempty" min:"0.05" max:"5" doc:"Strength. Default 1."`
	Region    *edit.Region  `json:"region,omitempty" doc:"What to move towards, in fractions of the frame."`
	Ease      *edit.Seconds `json:"ease,omitempty" min:"0" doc:"For punch_in. Default 0.4 at a start or end that is given; 0 cuts."`
	Alternate bool          `json:"alternate,omitempty" doc:"For punch_in: after every other jump cut."`
	Reference id.Clip       `json:"reference,omitempty" doc:"For match: the clip to look like."`
	edit.ModifierRange
}

// ApplyPreset adds a preset's modifiers. Without a time range, they take the place of those of the last preset of its family.
func ApplyPreset(e *edit.Edit, observer *framing.Observer, args ApplyPresetArgs) error {
	preset := args.Preset.Preset()
	region := cmp.Or(args.Region, &edit.Region{X: 0, Y: 0, Width: 1, Height: 1})
	options := effect.PresetOptions{
		Amount: cmp.Or(args.Amount, 1),
		Region: raster.RectAt(raster.Point{X: region.X, Y: region.Y}, raster.Point{X: region.Width, Y: region.Height}),
	}
	if options.Region.Empty() || options.Region.Max.MaxSide() > 1+1e-9 {
		return fault.Invalid("%s needs a region with a width and a height, and x + width and y + height may not pass 1", args.Preset)
	}
	owners, err := e.OwnersOf(args.OwnersArg, preset.Make(options)[0].MediaType())
	if err != nil {
		return err
	}
	if args.Alternate {
		if owners, err = alternate(e, args); err != nil {
			return err
		}
	}
	aimer := newAimer(observer, len(owners))
	for i, o := range owners {
		options.Index = i
		modifiers, err := args.modifiersFor(options, o)
		if err != nil {
			return err
		}
		if args.Preset == effect.PunchIn && args.Region == nil {
			modifiers[0] = aimer.aim(e.View, modifiers[0], o)
		}
		at := len(o.Modifiers)
		sameFamily := func(m effect.Modifier) bool { return m.Preset.Preset().Family == preset.Family && m.Span == nil }
		if args.ModifierRange == (edit.ModifierRange{}) && preset.Family != "" {
			if first := slices.IndexFunc(o.Modifiers, sameFamily); first >= 0 {
				at = first
				o.Modifiers = slices.DeleteFunc(slices.Clone(o.Modifiers), sameFamily)
			}
		}
		if err := addModifiers(e, o, at, modifiers); err != nil {
			return err
		}
	}
	return nil
}

// modifiersFor makes the preset's modifiers for one owner.
func (args ApplyPresetArgs) modifiersFor(s effect.PresetOptions, o edit.Owner) (_ effect.Stack, err error) {
	if s.Span, err = o.Span(args.ModifierRange, effect.Always, o.Step); err != nil {
		return nil, err
	}
	if args.Region != nil && o.Cell != nil { // a cell is its clip's whole frame
		s.Region = raster.RectToRect(*o.Cell, raster.Unit).Bounds(s.Region)
		if s.Region.Intersect(raster.Unit).Empty() {
			return nil, fault.New(fault.OutOfRange, "region lies outside the part of the frame that %s has in its layout; timeline_render_frame shows where that is", o.Name)
		}
		s.Region = s.Region.Intersect(raster.Unit)
	}
	preset := args.Preset.Preset()
	lifetime := effect.MapSpan(o.Lifetime, o.ToKey)
	switch {
	case args.Preset == effect.PunchIn:
		s.Ease = o.ToKey(args.Ease.Or(400*mediatime.Millisecond)) - o.ToKey(0)
		if s.Span == effect.Always && args.Ease.Or(0) > 0 {
			s.Span.Start = lifetime.Start // an ease that was asked for needs an end to act at
		}
	case preset.Family != effect.Move:
		return preset.Make(s).Map(func(m effect.Modifier) effect.Modifier { return m.WithSpan(s.Span) }), nil
	case lifetime.Empty() || effect.IsOpen(s.Span.End) && o.Lifetime.End == timeline.MaxLength:
		return nil, fault.Invalid("%s takes time, and %s has no length of its own; apply it to clips, or give a track start and end", args.Preset, o.Name)
	default:
		s.Span = edit.CloseRange(s.Span, lifetime)
	}
	return preset.Make(s), nil
}
