package clips

import (
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/graphic"
)

// Detail is everything about a clip.
type Detail struct {
	edit.Clip
	TrackID    id.Track     `json:"track_id"`
	TimelineID id.Timeline  `json:"timeline_id"`
	AssetName  string       `json:"asset_name,omitempty"`
	Duration   edit.Seconds `json:"duration"`
	Frames     int64        `json:"frames"`
	// SpareBefore and SpareAfter are the unused source before its in point and after its out point. A still has no ends.
	SpareBefore *edit.Seconds  `json:"spare_before,omitempty"`
	SpareAfter  *edit.Seconds  `json:"spare_after,omitempty"`
	Linked      []id.Clip      `json:"linked_clip_ids,omitempty"`
	Title       *graphic.Title `json:"title_design,omitempty"`
	Figure      *graphic.Shape `json:"shape_design,omitempty"`
}

// Describe reads a clip.
func Describe(c edit.Call, name id.Clip) (Detail, error) {
	v, err := c.View()
	if err != nil {
		return Detail{}, err
	}
	clip, rate, err := v.FindClip(name)
	if err != nil {
		return Detail{}, err
	}
	asset, _ := v.Assets.Get(clip.Asset)
	detail := Detail{
		Clip:       v.ShowClip(clip),
		TrackID:    clip.Track,
		TimelineID: v.Timelines.TimelineOf(clip.Track).ID,
		AssetName:  asset.Name,
		Duration:   edit.Seconds(clip.Length),
		Frames:     rate.Count(clip.Length),
		Title:      clip.Title,
		Figure:     clip.Shape,
	}
	detail.Enabled = new(!clip.Disabled)
	detail.Modifiers = v.ClipOwner(clip).Show(edit.MaxKeysInDetail)
	if extent := v.ExtentOf(clip); !extent.Still {
		detail.SpareBefore = new(edit.Seconds(clip.In))
		detail.SpareAfter = new(edit.Seconds(max(extent.Length-clip.SourceRange().End, 0)))
	}
	for _, other := range v.Timelines.Linked(clip)[1:] {
		detail.Linked = append(detail.Linked, other.ID)
	}
	return detail, nil
}
