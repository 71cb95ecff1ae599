package edit

import (
	"cmp"

	"caskfilm/common/imports"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// The arguments about assets, which every app shares.
type (
	AssetsArg      = imports.AssetsArg
	SourceRangeArg = imports.SourceRangeArg
)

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
