package edit

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// AssetSet names one asset or several.
type AssetSet struct {
	AssetID  id.Asset   `json:"asset_id,omitempty"`
	AssetIDs []id.Asset `json:"asset_ids,omitempty" doc:"Several instead of one."`
}

func (s AssetSet) All() ([]id.Asset, error) {
	names := OneAndMore(s.AssetID, s.AssetIDs)
	if len(names) == 0 {
		return nil, fault.Invalid("give asset_id or asset_ids; library_list shows the ids")
	}
	return names, nil
}

// SourceRange is a stretch of a file that defaults to all of it.
type SourceRange struct {
	In  *Seconds `json:"in,omitempty" doc:"Source seconds. Default: the whole file."`
	Out *Seconds `json:"out,omitempty"`
}

func (r SourceRange) Of(asset library.Asset) (mediatime.Range, error) {
	const rounding = mediatime.Millisecond
	all := mediatime.Span(0, asset.Media.Duration)
	span := mediatime.Range{Start: r.In.Or(0), End: r.Out.Or(all.End)}
	if r != (SourceRange{}) && (span.Start < 0 || span.End > all.End+rounding || span.Intersect(all).Empty()) {
		return span, fault.New(fault.OutOfRange, "in must be before out, and both within %s, which is all of %s", all, asset.ID)
	}
	return span.Intersect(all), nil
}

// ClipSet names one clip or several.
type ClipSet struct {
	ClipID  id.Clip   `json:"clip_id,omitempty"`
	ClipIDs []id.Clip `json:"clip_ids,omitempty" doc:"Several clips instead of one."`
}

func (s ClipSet) All() []id.Clip { return OneAndMore(s.ClipID, s.ClipIDs) }

func OneAndMore[T id.ID](one T, more []T) []T {
	if one == "" {
		return more
	}
	return append([]T{one}, more...)
}

// OnTimeline chooses a timeline other than the active one.
type OnTimeline struct {
	TimelineID id.Timeline `json:"timeline_id,omitempty"`
}

// OneTrack names a track.
type OneTrack struct {
	Track timeline.TrackRef `json:"track" doc:"Name or id."`
	OnTimeline
}
