package edit

import (
	"time"

	"caskfilm/common/imports"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/scenes"
)

// Asset is what an agent needs to choose and place a file.
type Asset struct {
	imports.Summary
	// Size and Triangles are a model's, in its own metres.
	Size      *Vec3 `json:"size,omitempty"`
	Triangles int   `json:"triangles,omitempty"`
	// Flow marks a Flow project, and Names are the {{names}} in it that a clip's values fill.
	Flow  bool     `json:"flow_project,omitempty"`
	Names []string `json:"value_names,omitempty"`

	Offline  bool      `json:"offline,omitempty"`
	Captured time.Time `json:"captured,omitzero"`
	Tags     []string  `json:"tags,omitempty"`
	Note     string    `json:"note,omitempty"`
	// Pair is the other half of a Live Photo.
	Pair      id.Asset   `json:"paired_with,omitempty"`
	Modifiers []Modifier `json:"modifiers,omitempty"`
}

// ShowAsset describes an asset.
func (v View) ShowAsset(asset library.Asset) Asset {
	media := asset.Media
	shown := Asset{
		Summary: imports.Summarize(asset), Tags: asset.Tags, Note: asset.Note, Pair: asset.Pair,
		Modifiers: v.AssetOwner(asset).Show(maxKeysInList),
	}
	if media.Geometry != nil {
		shown.Size = new(Vec3(scenes.Rounded(media.Geometry.Size)))
		shown.Triangles = media.Geometry.Triangles
	}
	if media.Linked != nil {
		shown.Flow, shown.Names = true, media.Linked.Names
	}
	return shown
}
