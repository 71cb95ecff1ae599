package editor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"caskfilm/engine/entity"
	"caskfilm/engine/session"
	"caskfilm/film/compile"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/effect"
)

// AssetSet names one asset or several.
type AssetSet struct {
	AssetID  id.Asset   `json:"asset_id,omitempty"`
	AssetIDs []id.Asset `json:"asset_ids,omitempty" doc:"Several instead of one."`
}

func (s AssetSet) All() ([]id.Asset, error) {
	names := OneAndMore(s.AssetID, s.AssetIDs)
	if len(names) == 0 {
		return nil, fault.New(fault.InvalidArgument, "give asset_id or asset_ids; library_list shows the ids")
	}
	return names, nil
}

// Labels are what people and agents write on media. What is left out stays as it is.
type Labels struct {
	Name *string  `json:"name,omitempty"`
	Tags []string `json:"tags,omitempty" doc:"Replaces all its tags."`
	Note *string  `json:"note,omitempty" max:"2000"`
}

const mostTags = 50

// LabelAssets names, tags and annotates media.
func LabelAssets(e *Edit, set AssetSet, labels Labels) error {
	names, err := set.All()
	if err != nil {
		return err
	}
	assets, err := e.FindAssets(names)
	switch {
	case err != nil:
		return err
	case labels.Name == nil && labels.Tags == nil && labels.Note == nil:
		return fault.New(fault.InvalidArgument, "give name, tags or note")
	case labels.Name != nil && session.CheckName(*labels.Name) != nil:
		return session.CheckName(*labels.Name)
	case len(labels.Tags) > mostTags:
		return fault.New(fault.OutOfRange, "a file has at most %d tags", mostTags)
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

// RemoveAssets takes media out of the library. The files stay.
func RemoveAssets(e *Edit, set AssetSet) error {
	names, err := set.All()
	if err != nil {
		return err
	}
	assets, err := e.FindAssets(StillThere(e, names, e.Assets.Get))
	if err == nil {
		err = handDownRedactions(e, assets)
	}
	uses, leaving := e.Cut.Uses(), map[id.Asset]bool{}
	for _, asset := range assets {
		leaving[asset.ID] = true
		if clips := uses[asset.ID]; len(clips) > 0 {
			return fault.New(fault.InUse, "%s is used by %d clips, such as %s; asset_list_uses lists them and clip_delete removes them",
				asset.ID, len(clips), clips[0])
		}
		for user := range e.Owners(func(stack effect.Stack) bool { return slices.Contains(stack.Tables(), asset.ID) }) {
			return fault.New(fault.InUse, "%s is the LUT of a modifier on %s; modifier_remove that first", asset.ID, user.Name)
		}
		for track := range e.Captions.Tracks.Values() {
			if track.Style.Font.Asset() == asset.ID {
				return fault.New(fault.InUse, "%s is the font of %s; captions_set_style gives that another", asset.ID, track.ID)
			}
		}
		e.Captions.Detach(asset.ID)
		e.Assets.Delete(asset.ID)
		if other, ok := e.Assets.Get(asset.Pair); ok {
			other.Pair = ""
			e.Assets.Put(other.ID, other)
		}
	}
	forgetRenders(e, leaving)
	return cmp.Or(err, releaseAssets(e, leaving))
}

// handDownRedactions gives saved stills, for their own, the redactions of assets that are about to leave the library.
func handDownRedactions(e *Edit, leaving []library.Asset) error {
	gone := entity.NewTable[id.Asset, library.Asset]()
	for _, asset := range leaving {
		gone.Put(asset.ID, asset)
	}
	for _, still := range slices.Collect(e.Assets.Values()) {
		if _, leaves := gone.Get(still.ID); leaves {
			continue
		}
		redacted, err := still.Redacted(gone)
		if err != nil {
			return err
		}
		if handed := redacted.Modifiers[:len(redacted.Modifiers)-len(still.Modifiers)]; len(handed) > 0 {
			still.Modifiers = slices.Concat(handed.Renamed(e.IDs), still.Modifiers)
			e.Assets.Put(still.ID, still)
		}
	}
	return nil
}

// Source examines an asset's file as it is now.
func (c Call) Source(ctx context.Context, v View, asset library.Asset) (*library.Source, error) {
	path, found := asset.Locate(v.Dir)
	if !found {
		return nil, compile.ErrOffline(asset)
	}
	return c.Examiner.Reopen(ctx, path, asset)
}

// Writable returns the open project's state once it is sure that an edit would be let through, before any slow work towards one.
func (c Call) Writable() (View, error) {
	open, err := c.Project()
	if err != nil {
		return View{}, err
	}
	err = open.Acquire(c.Ctx)
	return c.ViewOf(open, open.Snapshot()), err
}

// revise commits changes to assets that were worked out from an earlier state of the project.
func revise(c Call, from View, names []id.Asset, change func(*Edit, *library.Asset) error) (Report, error) {
	c.Expected = from.Dir
	return c.Edit(func(e *Edit) error {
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
func Interpret(c Call, set AssetSet, corrections library.Reading, reset bool) (Report, error) {
	v, err := c.Writable()
	names, unnamed := set.All()
	if err := cmp.Or(err, unnamed); err != nil {
		return Report{}, err
	}
	if corrections == (library.Reading{}) && !reset {
		return Report{}, fault.New(fault.InvalidArgument, "give something to correct, or reset; asset_get shows how the file is read now")
	}
	assets, err := v.FindAssets(names)
	if err != nil {
		return Report{}, err
	}
	readings, sources := map[id.Asset]library.Reading{}, map[id.Asset]*library.Source{}
	for _, asset := range assets {
		if reset {
			asset = asset.Reset()
		}
		asset.Reading = asset.Reading.With(corrections)
		if sources[asset.ID], err = c.Source(c.Ctx, v, asset); err != nil {
			return Report{}, err
		}
		readings[asset.ID] = asset.Reading
	}
	return revise(c, v, names, func(e *Edit, asset *library.Asset) (err error) {
		*asset, err = asset.Reinterpreted(readings[asset.ID], sources[asset.ID], e.Assets)
		return err
	})
}
