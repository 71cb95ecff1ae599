package timelines

import (
	"cmp"
	"math"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/timeline"
)

// SetDucking lowers a track while others sound. Settings that are left out stay as they are.
func SetDucking(e *edit.Edit, one edit.TrackArg, d edit.Ducking) error {
	track, err := e.FindTrack(one)
	if err != nil {
		return err
	}
	was := cmp.Or(track.Duck, &timeline.DefaultDuck)
	duck := &timeline.Duck{
		Depth:     math.Abs(*cmp.Or(d.Depth, &was.Depth)),
		Threshold: *cmp.Or(d.Threshold, &was.Threshold),
		Attack:    d.Attack.Or(was.Attack),
		Release:   d.Release.Or(was.Release),
	}
	if d.Under == nil {
		duck.Under = was.Under
	}
	for _, ref := range d.Under {
		trigger, err := e.Timelines.FindTrack(track.Timeline, ref)
		if err != nil {
			return err
		}
		if trigger.ID == track.ID {
			return fault.Invalid("%s cannot duck under itself; under names the tracks with the speech", track.Name)
		}
		if !slices.Contains(duck.Under, trigger.ID) {
			duck.Under = append(duck.Under, trigger.ID)
		}
	}
	if duck.Depth == 0 {
		duck = nil
	}
	e.Timelines.ChangeTrack(track.ID, func(t *timeline.Track) { t.Duck = duck })
	return nil
}
