package imports

import (
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// Summary is what an agent needs to choose and place a file.
type Summary struct {
	ID       id.Asset          `json:"id"`
	Name     string            `json:"name"`
	Kind     library.Kind      `json:"kind"`
	Duration mediatime.Seconds `json:"duration,omitempty"`
	Width    int               `json:"width,omitempty"`
	Height   int               `json:"height,omitempty"`
	FPS      mediatime.Rate    `json:"fps,omitzero"`
	// Silent is for a video with no sound stream.
	Silent bool `json:"silent,omitempty"`
}

// Summarize describes an asset.
func Summarize(asset library.Asset) Summary {
	media := asset.Media
	shown := Summary{
		ID: asset.ID, Name: asset.Name, Kind: media.Kind, Duration: mediatime.Seconds(media.Duration),
		Silent: media.Kind == library.Video && media.Sound == nil,
	}
	if media.Picture != nil {
		shown.Width, shown.Height = media.Picture.DisplaySize()
		shown.FPS = media.Picture.Rate
	}
	return shown
}
