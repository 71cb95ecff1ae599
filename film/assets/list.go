// Package assets is Film's library: importing, listing, looking at, analysing, relinking and removing media.
package assets

import (
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/flowlink"
	"caskfilm/internal/naming"
	"caskfilm/library"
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

func showWithPresence(v edit.View, asset library.Asset) edit.Asset {
	shown := v.ShowAsset(flowlink.Current(asset, v.Dir))
	_, found := asset.Locate(v.Dir)
	shown.Offline = !found
	return shown
}
