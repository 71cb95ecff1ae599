package assets

import (
	"cmp"
	"slices"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// Uses is a page of the places where an asset is used.
type Uses struct {
	Clips []edit.ClipUse `json:"clips"`
	// Cards have it as their own or as a take. Of these and of Props, only the first hundred are listed.
	Cards []id.Card `json:"card_ids,omitempty"`
	Props []id.Prop `json:"prop_ids,omitempty"`
	session.Paging
}

// ListUses reads a page of an asset's clips, in order of time.
func ListUses(c edit.Call, name id.Asset, page session.Page) (uses Uses, err error) {
	v, err := c.View()
	if err != nil {
		return uses, err
	}
	if _, err := v.Assets.Find(name); err != nil {
		return uses, err
	}
	const maxListed = 100
	isOfAsset := func(take canvas.Take) bool { return take.Asset == name }
	for card := range v.Canvas.Cards.Values() {
		if len(uses.Cards) < maxListed && (card.Asset == name || slices.ContainsFunc(v.Canvas.Takes(card.ID), isOfAsset)) {
			uses.Cards = append(uses.Cards, card.ID)
		}
	}
	for prop := range v.Scenes.Props.Values() {
		if len(uses.Props) < maxListed && prop.Asset == name {
			uses.Props = append(uses.Props, prop.ID)
		}
	}
	clips, err := v.FindClips(v.Timelines.Uses()[name])
	slices.SortStableFunc(clips, func(a, b timeline.Placed) int { return cmp.Compare(a.Start, b.Start) })
	uses.Clips, uses.Paging = session.PageOf(clips, page, func(clip timeline.Placed) edit.ClipUse {
		return edit.ClipUse{Clip: v.ShowClip(clip), Timeline: v.Timelines.TimelineOf(clip.Track).ID}
	})
	return uses, err
}
