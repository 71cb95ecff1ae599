package edit

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// TracksTopDown lists tracks as an editor's window shows them, with the highest picture at the top.
func (v View) TracksTopDown(film id.Timeline) []timeline.Track {
	tracks := v.Timelines.TracksOf(film)
	videos := 0 // they come first
	for videos < len(tracks) && tracks[videos].Kind == timeline.Video {
		videos++
	}
	slices.Reverse(tracks[:videos])
	return tracks
}

// Ducking lowers a track while others sound.
type Ducking struct {
	Depth     *float64            `json:"depth_db,omitempty" like:"timeline.Duck.Depth" min:"-60" doc:"How far down. Default 12; 0 ends ducking."`
	Attack    *Seconds            `json:"attack,omitempty" like:"timeline.Duck.Attack" doc:"Seconds to go down, before the first word. Default 0.25."`
	Release   *Seconds            `json:"release,omitempty" like:"timeline.Duck.Release" doc:"Seconds to come back. Default 0.8."`
	Threshold *float64            `json:"threshold_db,omitempty" like:"timeline.Duck.Threshold" doc:"The level that counts as speech. Default -36."`
	Under     []timeline.TrackRef `json:"under,omitempty" doc:"The tracks that trigger it. Default: all that are neither music nor ducked."`
}

// TrackSummary is a track's settings.
type TrackSummary struct {
	ID        id.Track           `json:"id"`
	Name      string             `json:"name"`
	Kind      timeline.TrackKind `json:"kind"`
	Enabled   *bool              `json:"enabled,omitempty"`
	Muted     bool               `json:"muted,omitempty"`
	Locked    bool               `json:"locked,omitempty"`
	SyncLock  *bool              `json:"sync_lock,omitempty"`
	Gain      float64            `json:"gain_db,omitempty"`
	Ducking   *Ducking           `json:"ducking,omitempty"`
	Modifiers []Modifier         `json:"modifiers,omitempty"`
}

// ShowTrack describes a track without its clips.
func (v View) ShowTrack(track timeline.Track) TrackSummary {
	const maxKeys = 40 // there is no read of one track alone
	shown := TrackSummary{
		ID:        track.ID,
		Name:      track.Name,
		Kind:      track.Kind,
		Muted:     track.Muted,
		Locked:    track.Locked,
		SyncLock:  track.SyncLock,
		Gain:      track.Gain,
		Modifiers: v.trackOwner(track).Show(maxKeys),
	}
	if track.Disabled {
		shown.Enabled = new(false)
	}
	if duck := track.Duck; duck != nil {
		shown.Ducking = &Ducking{
			Depth:     &duck.Depth,
			Attack:    new(Seconds(duck.Attack)),
			Release:   new(Seconds(duck.Release)),
			Threshold: &duck.Threshold,
		}
		for _, name := range duck.Under {
			trigger, _ := v.Timelines.Tracks.Get(name)
			shown.Ducking.Under = append(shown.Ducking.Under, timeline.TrackRef(trigger.Name))
		}
	}
	return shown
}
