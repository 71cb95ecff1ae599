package edit

import (
	"time"

	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
)

// Asset is what an agent needs to choose and place a file.
type Asset struct {
	ID       id.Asset       `json:"id"`
	Name     string         `json:"name"`
	Kind     library.Kind   `json:"kind"`
	Duration Seconds        `json:"duration,omitempty"`
	Width    int            `json:"width,omitempty"`
	Height   int            `json:"height,omitempty"`
	FPS      mediatime.Rate `json:"fps,omitzero"`
	// Size and Triangles are a model's, in its own metres.
	Size      *Vec3 `json:"size,omitempty"`
	Triangles int   `json:"triangles,omitempty"`
	// Silent is for a video with no sound stream.
	Silent   bool      `json:"silent,omitempty"`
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
		ID: asset.ID, Name: asset.Name, Kind: media.Kind, Duration: Seconds(media.Duration),
		Silent: media.Kind == library.Video && media.Sound == nil, Tags: asset.Tags, Note: asset.Note, Pair: asset.Pair,
		Modifiers: v.AssetOwner(asset).Show(maxKeysInList),
	}
	if media.Picture != nil {
		shown.Width, shown.Height = media.Picture.DisplaySize()
		shown.FPS = media.Picture.Rate
	}
	if media.Geometry != nil {
		shown.Size = new(Vec3(scenes.Rounded(media.Geometry.Size)))
		shown.Triangles = media.Geometry.Triangles
	}
	return shown
}
