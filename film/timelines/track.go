package timelines

import (
	"cmp"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

func changeTrack(e *edit.Edit, one edit.TrackArg, change func(*timeline.Track)) error {
	track, err := e.FindTrack(one)
	if err != nil {
		return err
	}
	e.Timelines.ChangeTrack(track.ID, change)
	return nil
}

// AddTrack puts a track above the others of its kind.
func AddTrack(e *edit.Edit, on edit.TimelineArg, kind timeline.TrackKind, name string) error {
	subject, err := e.Subject(on.TimelineID)
	if err != nil {
		return err
	}
	track, err := e.Timelines.AddTrack(subject.Timeline.ID, kind, strings.TrimSpace(name))
	e.Report.ID = string(track)
	return err
}

// RemoveTrack removes a track with its clips.
func RemoveTrack(e *edit.Edit, one edit.TrackArg) error {
	if len(edit.SkipDeleted(e, []id.Track{id.Track(one.Track)}, e.Timelines.Tracks.Get)) == 0 {
		return nil
	}
	track, err := e.FindTrack(one)
	if err != nil {
		return err
	}
	if track.Locked {
		return track.ErrLocked()
	}
	e.Timelines.RemoveTrack(track)
	return nil
}

// RenameTrack gives a track another name.
func RenameTrack(e *edit.Edit, one edit.TrackArg, name string) error {
	track, err := e.FindTrack(one)
	if err != nil {
		return err
	}
	if err := session.CheckName(name); err != nil {
		return err
	}
	return e.Timelines.RenameTrack(track, strings.TrimSpace(name))
}

// ReorderTrack moves a track among those of its kind.
func ReorderTrack(e *edit.Edit, one edit.TrackArg, position int) error {
	track, err := e.FindTrack(one)
	if err != nil {
		return err
	}
	return e.Timelines.ReorderTrack(track, position)
}

// SetTrackEnabled enables or disables a track, or its sound alone.
func SetTrackEnabled(e *edit.Edit, one edit.TrackArg, enabled, muted *bool) error {
	if enabled == nil && muted == nil {
		return fault.Invalid("give enabled, muted or both")
	}
	return changeTrack(e, one, func(t *timeline.Track) {
		t.Disabled = !*cmp.Or(enabled, new(!t.Disabled))
		t.Muted = *cmp.Or(muted, &t.Muted)
	})
}

// SetTrackLocked says whether a track can be edited, and whether it follows ripples.
func SetTrackLocked(e *edit.Edit, one edit.TrackArg, locked, syncLock *bool) error {
	if locked == nil && syncLock == nil {
		return fault.Invalid("give locked, sync_lock or both")
	}
	return changeTrack(e, one, func(t *timeline.Track) {
		t.Locked = *cmp.Or(locked, &t.Locked)
		t.SyncLock = cmp.Or(syncLock, t.SyncLock)
		if t.SyncLock != nil && *t.SyncLock == (t.Kind != timeline.Music) {
			t.SyncLock = nil
		}
	})
}

// SetTrackGain sets a track's volume.
func SetTrackGain(e *edit.Edit, one edit.TrackArg, gain float64) error {
	return changeTrack(e, one, func(t *timeline.Track) { t.Gain = gain })
}
