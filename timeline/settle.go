package timeline

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Settle follows an edit, and comes before [Set.Check]. It refuses a change to a locked track, and brings into line whatever
// depends on the clips around it, so that no edit need think of that. Undo restores whole states, and does not call it.
func (s *Set) Settle(media Media, changedAssets []id.Asset) (warnings []string, err error) {
	if err := s.checkLocks(); err != nil {
		return nil, err
	}
	tracks, films := maps.Clone(s.edited), map[id.Timeline]bool{}
	for track := range s.edited {
		films[s.TimelineOf(track).ID] = true
	}
	for film := range films {
		s.settleFinales(film)
	}
	if len(changedAssets) > 0 || s.Timelines.Len() > 1 {
		for track := range s.Tracks.Keys() {
			for _, clip := range s.index(track).where(func(c *Clip) bool { return among(changedAssets, c.Asset) || c.Nested != "" && films[c.Nested] }) {
				tracks[track] = true
				if over := s.Overhang(clip.Clip); over > 0 {
					warnings = append(warnings, fmt.Sprintf("%s now runs %s past the end of %s, which it nests; clip_trim it.", clip.ID, over, clip.Nested))
				}
			}
		}
	}
	for _, track := range slices.SortedFunc(maps.Keys(tracks), id.Compare) {
		warnings = append(warnings, s.settleTransitions(track, media)...)
		s.settleMoves(track)
	}
	return warnings, nil
}

func (s *Set) checkLocks() error {
	for _, name := range s.clips.Touched() {
		was, _ := s.clips.Original(name)
		now, _ := s.clips.Get(name)
		for _, clip := range []Clip{was, now} {
			track, _ := s.Tracks.Original(clip.Track)
			if !track.Locked || slices.Contains(s.Timelines.Touched(), track.Timeline) {
				continue
			}
			if was.Link, was.Sync = now.Link, now.Sync; !reflect.DeepEqual(was, now) {
				return track.ErrLocked()
			}
		}
	}
	return nil
}

// ErrLocked refuses a change to a locked track.
func (t Track) ErrLocked() error {
	return fault.New(fault.Locked, "this would change %s, which is locked; track_set_locked unlocks it, and `alone` leaves a linked clip out of an edit", t.Name)
}
