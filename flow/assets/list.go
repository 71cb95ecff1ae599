// Package assets is Flow's library: importing, listing, replacing and removing media, and finding fonts and icons.
package assets

import (
	"slices"

	"caskfilm/common/imports"
	"caskfilm/engine/session"
	"caskfilm/flow/edit"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Kinds are those of the media that Flow has a use for.
var Kinds = []library.Kind{library.Image, library.Video, library.Lottie, library.Audio, library.Font}

// ListArgs narrows the library.
type ListArgs struct {
	Kind   library.Kind `json:"kind,omitempty"`
	Unused bool         `json:"unused,omitempty" doc:"Only media that nothing uses."`
	session.Page
}

// Asset is a file in the library, and what uses it.
type Asset struct {
	imports.Summary
	Path     string   `json:"path"`
	Offline  bool     `json:"offline,omitempty"`
	Families []string `json:"families,omitempty"`
	// UsedBy has the first few of its Uses.
	Uses      int        `json:"uses"`
	UsedBy    []string   `json:"used_by,omitempty"`
	Generated *edit.Take `json:"generated,omitempty"`
}

// Listing is a page of the library.
type Listing struct {
	Assets []Asset `json:"assets"`
	session.Paging
}

// List reads a page of the library, in the order of import.
func List(v edit.View, args ListArgs) (list Listing, err error) {
	const maxUsers, maxFamilies = 10, 20
	users, takes := v.AssetUsers(), map[id.Asset]*edit.Take{}
	for take := range v.Takes.Values() {
		takes[take.Asset] = new(edit.ShowTake(take))
	}
	assets := slices.DeleteFunc(slices.Collect(v.Assets.Values()), func(asset library.Asset) bool {
		return args.Kind != "" && asset.Media.Kind != args.Kind || args.Unused && len(users[asset.ID]) > 0
	})
	list.Assets, list.Paging = session.PageOf(assets, args.Page, func(asset library.Asset) Asset {
		path, found := asset.Locate(v.Dir)
		if !found {
			path = asset.Path
		}
		usedBy, families := users[asset.ID], asset.Media.Families
		return Asset{
			Summary: imports.Summarize(asset), Path: path, Offline: !found, Families: families[:min(len(families), maxFamilies)],
			Uses: len(usedBy), UsedBy: usedBy[:min(len(usedBy), maxUsers)], Generated: takes[asset.ID],
		}
	})
	return list, nil
}
