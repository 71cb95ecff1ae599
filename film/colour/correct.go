// Package colour applies the presets that are worked out from the picture: auto_colour and match.
package colour

import (
	"cmp"
	"context"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/grading"
)

// Request is a correction to make.
type Request struct {
	Preset    effect.PresetName
	Owners    edit.OwnersArg
	Reference id.Clip
	Amount    float64
	When      edit.ModifierRange
}

// correction is the grade that was worked out for a target. One that is matched has a basis.
type correction struct {
	Grade effect.Adjustment
	Basis grading.Basis
}

// corrector works out the corrections of one call, in turn.
type corrector func(context.Context, target) (correction, error)

// Correct gives each shot an ordinary grade, in place of any that either preset gave it before.
func Correct(ctx context.Context, c edit.Call, request Request) (edit.Report, error) {
	switch {
	case request.Preset == effect.Match && request.Reference == "":
		return edit.Report{}, fault.Invalid("match needs reference, the id of the clip to look like")
	case request.Preset != effect.Match && request.Reference != "":
		return edit.Report{}, fault.Invalid("reference is only for the preset match, and not for %s", request.Preset)
	}
	return c.EditWhenAnalysed(ctx, request, func(ctx context.Context, a edit.Analysis) (func(*edit.Edit) error, error) {
		targets, err := request.targets(a.View)
		if err != nil {
			return nil, err
		}
		correct := autoCorrector(a)
		if request.Preset == effect.Match {
			if correct, err = matchCorrector(ctx, a, request.Reference); err != nil {
				return nil, err
			}
		}
		corrections := make([]correction, len(targets))
		for i, t := range targets {
			if corrections[i], err = correct(ctx, t); err != nil {
				return nil, err
			}
			a.Progress(float64(i+1) / float64(len(targets)))
		}
		return func(e *edit.Edit) error { return request.store(e, corrections) }, nil
	})
}

// targets leaves out the reference, and the clips of a track that are outside the time range.
func (r Request) targets(v edit.View) (targets []target, err error) {
	found, err := findTargets(v, r.Owners)
	if err != nil {
		return nil, err
	}
	var outside error
	for _, t := range found {
		t, err := t.within(r.When)
		switch {
		case fault.Is(err, fault.OutOfRange) && r.Owners.Track != "":
			outside = err
		case err != nil:
			return nil, err
		case t.IsAsset || t.clip.ID != r.Reference:
			targets = append(targets, t)
		}
	}
	if len(targets) == 0 {
		return nil, cmp.Or(outside, fault.Invalid("%s is the reference; name the clips that should look like it", r.Reference))
	}
	return targets, nil
}

// store writes the corrections, which are in the order of the targets.
func (r Request) store(e *edit.Edit, corrections []correction) error {
	targets, err := r.targets(e.View)
	if err != nil {
		return err
	}
	var unchanged, unaligned, unrelated []string
	for i, t := range targets {
		var added effect.Stack
		switch corrections[i].Basis {
		case grading.SamePalette:
			unaligned = append(unaligned, t.Name)
		case grading.Unrelated:
			unrelated = append(unrelated, t.Name)
		}
		if len(corrections[i].Grade) == 0 {
			unchanged = append(unchanged, t.Name)
		} else {
			made := r.Preset.Preset().Make(effect.PresetOptions{Amount: cmp.Or(r.Amount, 1), Correction: corrections[i].Grade})
			added = effect.Stack{made[0].WithSpan(t.span)}.WithNewIDs(e.IDs)
			e.ReportID(string(added[0].ID), true)
		}
		if err := t.Save(slices.Insert(t.Modifiers, t.place(), added...)); err != nil {
			return err
		}
	}
	note := func(names []string, text string) {
		if len(names) > 0 {
			e.Note("%s: %s", fault.List(names, 8, func(name string) string { return name }), text)
		}
	}
	note(unaligned, "matched by overall colours, since no part of the reference's view was found. Look at the result.")
	note(unrelated, "other things are shown than in the reference, so only white balance and exposure were brought nearer, where that was safe.")
	note(unchanged, "nothing was found to correct, so there is no grade.")
	return nil
}
