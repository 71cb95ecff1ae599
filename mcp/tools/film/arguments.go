package film

import (
	"caskfilm/engine/session"
	"caskfilm/export/destination"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

type clipArg struct {
	ID id.Clip `json:"clip_id"`
}

type clipAtArg struct {
	edit.ClipArg
	At edit.Seconds `json:"at" doc:"Timeline seconds."`
}

type sceneArg struct {
	SceneID id.Scene `json:"scene_id"`
}

type zoomArg struct {
	Region *edit.Region `json:"region,omitempty" doc:"Look closely at this part, in fractions of the frame from its top left."`
	edit.PictureArg
}

type timelineTimeArg struct {
	At edit.Seconds `json:"at" doc:"Timeline seconds."`
	edit.TimelineArg
}

type newProjectArg struct {
	Name string    `json:"name" max:"100"`
	Path host.Path `json:"path,omitempty" doc:"A folder to make it in, or its own folder if this ends in .cask."`
}

type switchArgs struct {
	Enabled *bool `json:"enabled,omitempty"`
	Muted   *bool `json:"muted,omitempty"`
}

type cardArg struct {
	ID id.Card `json:"card_id"`
}

type captionPageArgs struct {
	transcripts.CaptionRangeArg
	session.Page
}

type modifierArg struct {
	ID id.Modifier `json:"modifier_id"`
}

type assetArg struct {
	ID id.Asset `json:"asset_id"`
}

// fileArg is where a file goes.
type fileArg struct {
	Path      host.Path `json:"path"`
	Overwrite bool      `json:"overwrite,omitempty"`
}

func (f fileArg) destination() destination.Destination {
	return destination.Destination{Path: string(f.Path), Overwrite: f.Overwrite}
}

type propArg struct {
	PropID id.Prop `json:"prop_id"`
}
