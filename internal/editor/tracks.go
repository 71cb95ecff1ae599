package editor

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// OneTrack names a track.
type OneTrack struct {
	Track timeline.TrackRef `json:"track" doc:"Name or id."`
	OnTimeline
}

// FindTrack takes an id to mean that track, whichever timeline is active.
func (v View) FindTrack(one OneTrack) (timeline.Track, error) {
	if track, ok := v.Cut.Tracks.Get(id.Track(one.Track)); ok && one.TimelineID == "" {
		return track, nil
	}
	subject, err := v.Subject(one.TimelineID)
	if err != nil {
		return timeline.Track{}, err
	}
	return v.Cut.FindTrack(subject.Timeline.ID, one.Track)
}

func changeTrack(e *Edit, one OneTrack, change func(*timeline.Track)) error {
	track, err := e.FindTrack(one)
	if err == nil {
		e.Cut.ChangeTrack(track.ID, change)
	}
	return err
}

// AddTrack puts a track above the others of its kind.
func AddTrack(e *Edit, on OnTimeline, kind timeline.TrackKind, name string) error {
	subject, err := e.Subject(on.TimelineID)
	if err != nil {
		return err
	}
	track, err := e.Cut.AddTrack(subject.Timeline.ID, kind, strings.TrimSpace(name))
	e.Report.ID = string(track)
	return err
}

// RemoveTrack removes a track with its clips.
func RemoveTrack(e *Edit, one OneTrack) error {
	if len(StillThere(e, []id.Track{id.Track(one.Track)}, e.Cut.Tracks.Get)) == 0 {
		return nil
	}
	track, err := e.FindTrack(one)
	if err != nil {
		return err
	} else if track.Locked {
		return track.ErrLocked()
	}
	e.Cut.RemoveTrack(track)
	return nil
}

// RenameTrack gives a track another name.
func RenameTrack(e *Edit, one OneTrack, name string) error {
	track, err := e.FindTrack(one)
	if err := cmp.Or(err, session.CheckName(name)); err != nil {
		return err
	}
	return e.Cut.RenameTrack(track, strings.TrimSpace(name))
}

// ReorderTrack moves a track among those of its kind.
func ReorderTrack(e *Edit, one OneTrack, position int) error {
	track, err := e.FindTrack(one)
	if err != nil {
		return err
	}
	return e.Cut.ReorderTrack(track, position)
}

// SwitchTrack enables or disables a track, or its sound alone.
func SwitchTrack(e *Edit, one OneTrack, enabled, muted *bool) error {
	if enabled == nil && muted == nil {
		return fault.New(fault.InvalidArgument, "give enabled, muted or both")
	}
	return changeTrack(e, one, func(t *timeline.Track) {
		t.Disabled, t.Muted = !*cmp.Or(enabled, new(!t.Disabled)), *cmp.Or(muted, &t.Muted)
	})
}

// LockTrack says whether a track can be edited, and whether it follows ripples.
func LockTrack(e *Edit, one OneTrack, locked, syncLock *bool) error {
	if locked == nil && syncLock == nil {
		return fault.New(fault.InvalidArgument, "give locked, sync_lock or both")
	}
	return changeTrack(e, one, func(t *timeline.Track) {
		if t.Locked, t.SyncLock = *cmp.Or(locked, &t.Locked), cmp.Or(syncLock, t.SyncLock); t.SyncLock != nil && *t.SyncLock == (t.Kind != timeline.Music) {
			t.SyncLock = nil
		}
	})
}

// SetTrackGain sets a track's volume.
func SetTrackGain(e *Edit, one OneTrack, gain float64) error {
	return changeTrack(e, one, func(t *timeline.Track) { t.Gain = gain })
}

// Ducking lowers a track while others sound.
type Ducking struct {
	Depth     *float64            `json:"depth_db,omitempty" min:"-60" max:"60" doc:"How far down. Default 12; 0 ends ducking."`
	Attack    *Seconds            `json:"attack,omitempty" min:"0.005" max:"3" doc:"Seconds to go down, before the first word. Default 0.25."`
	Release   *Seconds            `json:"release,omitempty" min:"0.005" max:"4" doc:"Seconds to come back. Default 0.8."`
	Threshold *float64            `json:"threshold_db,omitempty" min:"-80" max:"0" doc:"The level that counts as speech. Default -36."`
	Under     []timeline.TrackRef `json:"under,omitempty" doc:"The tracks that trigger it. Default: all that are neither music nor ducked."`
}

// SetDucking changes what is given, and keeps the rest.
func SetDucking(e *Edit, one OneTrack, d Ducking) error {
	track, err := e.FindTrack(one)
	if err != nil {
		return err
	}
	was := cmp.Or(track.Duck, &timeline.UsualDuck)
	duck := &timeline.Duck{
		Depth: math.Abs(*cmp.Or(d.Depth, &was.Depth)), Threshold: *cmp.Or(d.Threshold, &was.Threshold), Attack: d.Attack.Or(was.Attack), Release: d.Release.Or(was.Release),
	}
	if d.Under == nil {
		duck.Under = was.Under
	}
	for _, ref := range d.Under {
		trigger, err := e.Cut.FindTrack(track.Timeline, ref)
		if err != nil {
			return err
		} else if trigger.ID == track.ID {
			return fault.New(fault.InvalidArgument, "%s cannot duck under itself; under names the tracks with the speech", track.Name)
		} else if !slices.Contains(duck.Under, trigger.ID) {
			duck.Under = append(duck.Under, trigger.ID)
		}
	}
	if duck.Depth == 0 {
		duck = nil
	}
	e.Cut.ChangeTrack(track.ID, func(t *timeline.Track) { t.Duck = duck })
	return nil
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

func (v View) ShowTrack(track timeline.Track) TrackSummary {
	const mostKeys = 40 // there is no read of one track alone
	shown := TrackSummary{
		ID: track.ID, Name: track.Name, Kind: track.Kind, Muted: track.Muted, Locked: track.Locked, SyncLock: track.SyncLock, Gain: track.Gain,
		Modifiers: v.trackOwner(track).Show(mostKeys),
	}
	if track.Disabled {
		shown.Enabled = new(false)
	}
	if duck := track.Duck; duck != nil {
		shown.Ducking = &Ducking{&duck.Depth, new(Seconds(duck.Attack)), new(Seconds(duck.Release)), &duck.Threshold, nil}
		for _, name := range duck.Under {
			trigger, _ := v.Cut.Tracks.Get(name)
			shown.Ducking.Under = append(shown.Ducking.Under, timeline.TrackRef(trigger.Name))
		}
	}
	return shown
}
