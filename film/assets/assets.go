// Package assets is Film's library: importing, listing, looking at, analysing, relinking and removing media.
package assets

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// ListArgs narrows the library, and orders it.
type ListArgs struct {
	Kind    library.Kind `json:"kind,omitempty"`
	Tag     string       `json:"tag,omitempty"`
	Unused  bool         `json:"unused,omitempty" doc:"Only media that no clip plays."`
	Offline bool         `json:"offline,omitempty" doc:"Only media whose file is missing."`
	Sort    SortOrder    `json:"sort,omitempty" doc:"Default: as imported."`
}

// SortOrder is a way to sort the library.
type SortOrder string

const (
	ByName        SortOrder = "name"
	ByCaptureTime SortOrder = "captured"
)

// SortOrders lists them all.
var SortOrders = []SortOrder{ByName, ByCaptureTime}

// Listing is a page of the library.
type Listing struct {
	Assets []edit.Asset `json:"assets"`
	session.Paging
}

// List reads a page of the library.
func List(c edit.Call, filter ListArgs, page session.Page) (list Listing, err error) {
	v, err := c.View()
	if err != nil {
		return list, err
	}
	uses := v.Timelines.Uses()
	assets := slices.DeleteFunc(slices.Collect(v.Assets.Values()), func(asset library.Asset) bool {
		return (filter.Kind != "" && asset.Media.Kind != filter.Kind) || (filter.Unused && len(uses[asset.ID]) > 0) ||
			(filter.Tag != "" && !hasTag(asset.Tags, filter.Tag)) || (filter.Offline && !showWithPresence(v, asset).Offline)
	})
	switch natural := library.NaturalOrder(); filter.Sort {
	case ByName:
		slices.SortStableFunc(assets, func(a, b library.Asset) int { return natural(a.Name, b.Name) })
	case ByCaptureTime:
		slices.SortStableFunc(assets, func(a, b library.Asset) int { return a.CaptureTime().Compare(b.CaptureTime()) })
	}
	list.Assets, list.Paging = session.PageOf(assets, page, func(asset library.Asset) edit.Asset {
		shown := showWithPresence(v, asset)
		if filter.Sort == ByCaptureTime {
			shown.Captured = asset.CaptureTime()
		}
		return shown
	})
	return list, nil
}

func hasTag(tags []string, tag string) bool {
	return slices.ContainsFunc(tags, func(other string) bool { return naming.Same(other, strings.TrimSpace(tag)) })
}

// Search finds the media that has every word of a query in its name, file name, tags, note, prompt or transcript, whatever their case and accents.
// Matches in names and tags come first.
func Search(c edit.Call, query string, page session.Page) (list Listing, err error) {
	v, err := c.View()
	if err != nil {
		return list, err
	}
	words := strings.Fields(foldText(query))
	if len(words) == 0 {
		return list, fault.Invalid("query is empty; give some words, or use library_list to see everything")
	}
	hasAll := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var best, others []library.Asset
	reader, prompts := v.Reader(), map[id.Asset]string{}
	for _, take := range v.Canvas.TakesWhere(func(take canvas.Take) bool { return take.Prompt != "" }) {
		prompts[take.Asset] = take.Prompt
	}
	for asset := range v.Assets.Values() {
		labels := foldText(strings.Join(append([]string{asset.Name, filepath.Base(asset.Path)}, asset.Tags...), " "))
		if hasAll(labels) {
			best = append(best, asset)
		} else if hasAll(labels + " " + foldText(asset.Note+" "+prompts[asset.ID]+" "+speech.Join(reader.Words(asset.ID)))) {
			others = append(others, asset)
		}
	}
	list.Assets, list.Paging = session.PageOf(append(best, others...), page, func(asset library.Asset) edit.Asset { return showWithPresence(v, asset) })
	return list, nil
}

// combiningAccents are those of Latin, Greek and Cyrillic. In other scripts the marks make different letters.
var combiningAccents = regexp.MustCompile(`[\x{300}-\x{36f}]`)

func foldText(text string) string {
	return combiningAccents.ReplaceAllString(norm.NFKD.String(cases.Fold().String(text)), "")
}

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
	const most = 100
	for card := range v.Canvas.Cards.Values() {
		if len(uses.Cards) < most && (card.Asset == name || slices.ContainsFunc(v.Canvas.Takes(card.ID), func(take canvas.Take) bool { return take.Asset == name })) {
			uses.Cards = append(uses.Cards, card.ID)
		}
	}
	for prop := range v.Scenes.Props.Values() {
		if len(uses.Props) < most && prop.Asset == name {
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

func showWithPresence(v edit.View, asset library.Asset) edit.Asset {
	shown := v.ShowAsset(asset)
	_, found := asset.Locate(v.Dir)
	shown.Offline = !found
	return shown
}
