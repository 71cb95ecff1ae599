package assets

import (
	"cmp"
	"context"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
)

// LabelArgs are what people and agents write on media. What is left out stays as it is.
type LabelArgs struct {
	Name *string  `json:"name,omitempty"`
	Tags []string `json:"tags,omitempty" doc:"Replaces all its tags."`
	Note *string  `json:"note,omitempty" max:"2000"`
}

const maxTags = 50

// Label names, tags and annotates media.
func Label(e *edit.Edit, set edit.AssetsArg, labels LabelArgs) error {
	names, err := set.All()
	if err != nil {
		return err
	}
	assets, err := e.FindAssets(names)
	switch {
	case err != nil:
		return err
	case labels.Name == nil && labels.Tags == nil && labels.Note == nil:
		return fault.Invalid("give name, tags or note")
	case labels.Name != nil && session.CheckName(*labels.Name) != nil:
		return session.CheckName(*labels.Name)
	case len(labels.Tags) > maxTags:
		return fault.New(fault.OutOfRange, "a file has at most %d tags", maxTags)
	}
	var tags []string
	for _, tag := range labels.Tags {
		if tag = strings.TrimSpace(tag); tag != "" && !hasTag(tags, tag) {
			tags = append(tags, tag)
		}
	}
	for _, asset := range assets {
		if labels.Name != nil {
			asset.Name = strings.TrimSpace(*labels.Name)
		}
		if labels.Tags != nil {
			asset.Tags = tags
		}
		if labels.Note != nil {
			asset.Note = *labels.Note
		}
		e.Assets.Put(asset.ID, asset)
	}
	return nil
}

// updateAssets commits changes to assets that were worked out from an earlier state of the project.
func updateAssets(ctx context.Context, c edit.Call, from edit.View, names []id.Asset, change func(*edit.Edit, *library.Asset) error) (edit.Report, error) {
	c.Expected = from.Dir
	return c.Edit(ctx, func(e *edit.Edit) error {
		assets, err := e.FindAssets(names)
		for _, asset := range assets {
			if err := change(e, &asset); err != nil {
				return err
			}
			e.Assets.Put(asset.ID, asset)
		}
		return err
	})
}

// Interpret corrects how files are read, on top of earlier corrections unless those are reset.
func Interpret(ctx context.Context, c edit.Call, set edit.AssetsArg, corrections library.Interpretation, reset bool) (edit.Report, error) {
	v, err := c.WritableView(ctx)
	names, unnamed := set.All()
	if err := cmp.Or(err, unnamed); err != nil {
		return edit.Report{}, err
	}
	if corrections == (library.Interpretation{}) && !reset {
		return edit.Report{}, fault.Invalid("give something to correct, or reset; asset_get shows how the file is read now")
	}
	assets, err := v.FindAssets(names)
	if err != nil {
		return edit.Report{}, err
	}
	readings, sources := map[id.Asset]library.Interpretation{}, map[id.Asset]*decode.Source{}
	for _, asset := range assets {
		if reset {
			asset = asset.Reset()
		}
		asset.Interpretation = asset.Interpretation.With(corrections)
		if sources[asset.ID], err = c.Source(ctx, v, asset); err != nil {
			return edit.Report{}, err
		}
		readings[asset.ID] = asset.Interpretation
	}
	return updateAssets(ctx, c, v, names, func(e *edit.Edit, asset *library.Asset) (err error) {
		source := sources[asset.ID]
		*asset, err = asset.Reinterpreted(readings[asset.ID], source.Media, source.Path, source.Fingerprint, e.Assets)
		return filmapp.Remedies.Explain(err)
	})
}
