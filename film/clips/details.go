package clips

import (
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/graphic"
)

// ClipDetail is everything about a clip.
type ClipDetail struct {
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

// DescribeClip reads a clip.
func DescribeClip(c edit.Call, name id.Clip) (ClipDetail, error) {
	v, err := c.View()
	if err != nil {
		return ClipDetail{}, err
	}
	clip, rate, err := v.FindClip(name)
	if err != nil {
		return ClipDetail{}, err
	}
	asset, _ := v.Assets.Get(clip.Asset)
	detail := ClipDetail{
		Clip: v.ShowClip(clip), TrackID: clip.Track, TimelineID: v.Cut.TimelineOf(clip.Track).ID,
		AssetName: asset.Name, Duration: edit.Seconds(clip.Length), Frames: rate.Count(clip.Length), Title: clip.Title, Figure: clip.Shape,
	}
	detail.Enabled, detail.Modifiers = new(!clip.Disabled), v.ClipOwner(clip).Show(edit.MaxKeysInDetail)
	if extent := v.ExtentOf(clip); !extent.Still {
		detail.SpareBefore, detail.SpareAfter = new(edit.Seconds(clip.In)), new(edit.Seconds(max(extent.Length-clip.Window().End, 0)))
	}
	for _, other := range v.Cut.Linked(clip)[1:] {
		detail.Linked = append(detail.Linked, other.ID)
	}
	return detail, nil
}
