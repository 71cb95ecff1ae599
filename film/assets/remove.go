package assets

import (
	"maps"
	"slices"

	"caskfilm/canvas"
	"caskfilm/engine/entity"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/scenes"
)

// Remove takes media out of the library. The files stay.
func Remove(e *edit.Edit, set edit.AssetsArg) error {
	names, err := set.All()
	if err != nil {
		return err
	}
	assets, err := e.FindAssets(edit.SkipDeleted(e, names, e.Assets.Get))
	if err == nil {
		err = transferRedactions(e, assets)
	}
	uses, leaving := e.Timelines.Uses(), map[id.Asset]bool{}
	for _, asset := range assets {
		leaving[asset.ID] = true
		if clips := uses[asset.ID]; len(clips) > 0 {
			return fault.New(fault.InUse, "%s is used by %d clips, such as %s; asset_list_uses lists them and clip_delete removes them",
				asset.ID, len(clips), clips[0])
		}
		for user := range e.Owners(func(stack effect.Stack) bool { return slices.Contains(stack.LUTs(), asset.ID) }) {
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
	if err != nil { // checked only now, since being in use is the plainer cause
		return err
	}
	clearRenders(e, leaving)
	return removeTakes(e, leaving)
}

// transferRedactions gives saved stills, for their own, the redactions of assets that are about to leave the library.
func transferRedactions(e *edit.Edit, leaving []library.Asset) error {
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
			return filmapp.Remedies.Explain(err)
		}
		if inherited := redacted.Modifiers[:len(redacted.Modifiers)-len(still.Modifiers)]; len(inherited) > 0 {
			still.Modifiers = slices.Concat(inherited.WithNewIDs(e.IDs), still.Modifiers)
			e.Assets.Put(still.ID, still)
		}
	}
	return nil
}

// clearRenders makes shots whose renders are leaving the library unrendered again.
func clearRenders(e *edit.Edit, leaving map[id.Asset]bool) {
	for _, shot := range slices.Collect(e.Scenes.Shots.Values()) {
		kept := maps.Clone(shot.Renders)
		maps.DeleteFunc(kept, func(_ scenes.Pass, render scenes.Render) bool { return leaving[render.Asset] })
		if len(kept) < len(shot.Renders) {
			shot.Renders = kept
			e.Scenes.Shots.Put(shot.ID, shot)
		}
	}
}

// removeTakes drops the takes of assets that are leaving the library, and refuses if one is a card's own.
func removeTakes(e *edit.Edit, leaving map[id.Asset]bool) error {
	for _, card := range e.Canvas.Where(func(card canvas.Card) bool { return leaving[card.Asset] }) {
		return fault.New(fault.InUse, "%s is on the canvas as %s; card_delete that first", card.Asset, card.ID)
	}
	e.Canvas.DeleteTakes(func(take canvas.Take) bool { return leaving[take.Asset] })
	return nil
}
