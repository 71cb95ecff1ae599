package edit

import (
	"cmp"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// AssetsArg names one asset or several.
type AssetsArg struct {
	AssetID  id.Asset   `json:"asset_id,omitempty"`
	AssetIDs []id.Asset `json:"asset_ids,omitempty" doc:"Several instead of one."`
}

// All returns the ids. There must be one.
func (s AssetsArg) All() ([]id.Asset, error) {
	names := JoinIDs(s.AssetID, s.AssetIDs)
	if len(names) == 0 {
		return nil, fault.Invalid("give asset_id or asset_ids; library_list shows the ids")
	}
	return names, nil
}

// SourceRangeArg is a stretch of a file that defaults to all of it.
type SourceRangeArg struct {
	In  *Seconds `json:"in,omitempty" doc:"Source seconds. Default: the whole file."`
	Out *Seconds `json:"out,omitempty"`
}

// Of returns the range, which must lie within an asset.
func (r SourceRangeArg) Of(asset library.Asset) (mediatime.Range, error) {
	const rounding = mediatime.Millisecond
	all := mediatime.Span(0, asset.Media.Duration)
	span := mediatime.Range{Start: r.In.Or(0), End: r.Out.Or(all.End)}
	if r != (SourceRangeArg{}) && (span.Start < 0 || span.End > all.End+rounding || span.Intersect(all).Empty()) {
		return span, fault.New(fault.OutOfRange, "in must be before out, and both within %s, which is all of %s", all, asset.ID)
	}
	return span.Intersect(all), nil
}

// ClipsArg names one clip or several.
type ClipsArg struct {
	ClipID  id.Clip   `json:"clip_id,omitempty"`
	ClipIDs []id.Clip `json:"clip_ids,omitempty" doc:"Several clips instead of one."`
}

// All returns the ids, if there are any.
func (s ClipsArg) All() []id.Clip { return JoinIDs(s.ClipID, s.ClipIDs) }

// JoinIDs makes one list of an optional id and some more.
func JoinIDs[T id.ID](one T, more []T) []T {
	if one == "" {
		return more
	}
	return append([]T{one}, more...)
}

// TimelineArg chooses a timeline other than the active one.
type TimelineArg struct {
	TimelineID id.Timeline `json:"timeline_id,omitempty"`
}

// TrackArg names a track.
type TrackArg struct {
	Track timeline.TrackRef `json:"track" doc:"Name or id."`
	TimelineArg
}

// NoneWord is the word that takes away a parent, a subject or the ground.
const NoneWord = "none"

// OrElse returns an optional value, or what there was where it is left out.
func OrElse[T any](value *T, was T) T { return *cmp.Or(value, &was) }
