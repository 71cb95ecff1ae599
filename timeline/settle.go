package timeline

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Settle follows an edit, and comes before [Set.Check]. It refuses a change to a locked track or too many nests, and brings into line
// whatever depends on the clips around it, so that no edit need think of that. Undo restores whole states, and does not call it.
func (s *Set) Settle(media MediaLookup, changedAssets []id.Asset) (warnings []string, err error) {
	if err := s.checkLocks(); err != nil {
		return nil, err
	}
	if err := s.checkNewNests(); err != nil {
		return nil, err
	}
	return s.settleTracks(slices.Collect(maps.Keys(s.edited)), media, changedAssets), nil
}

// settleTracks settles the timelines of some edited tracks, and the clips that nest those or play some assets.
func (s *Set) settleTracks(edited []id.Track, media MediaLookup, changedAssets []id.Asset) (warnings []string) {
	films := map[id.Timeline]bool{}
	for _, track := range edited {
		films[s.TimelineOf(track).ID] = true
	}
	for film := range films {
		s.backtimeMusic(film)
	}
	unsettled := map[id.Track]orderRange{}
	for track := range s.edited {
		if films[s.TimelineOf(track).ID] {
			unsettled[track] = s.index(track).changed
		}
	}
	for _, clip := range slices.Concat(referringClips(s, changedAssets...), referringClips(s, slices.Collect(maps.Keys(films))...)) {
		span, known := unsettled[clip.Track]
		if !known {
			span = noOrders
		}
		span.include(clip.Order)
		unsettled[clip.Track] = span
		if over := s.Overhang(clip.Clip); over > 0 {
			warnings = append(warnings, fmt.Sprintf("%s now runs %s past the end of %s, which it nests; clip_trim it.", clip.ID, over, clip.Nested))
		}
	}
	for _, track := range slices.SortedFunc(maps.Keys(unsettled), id.Compare) {
		warnings = append(warnings, s.settleTransitions(s.transitionsNear(track, unsettled[track]), media)...)
		s.extendMoves(s.transitionsNear(track, unsettled[track]))
	}
	return warnings
}

// transitionsNear lists the clips whose transitions a change to some clips can bear on. A transition depends on the shots at its
// two sides, and on the transitions at their other ends.
func (s *Set) transitionsNear(track id.Track, changed orderRange) (clips []Placed) {
	if changed == noOrders {
		return nil
	}
	index, near := s.index(track), changed
	first, last := Clip{Order: changed.first}, Clip{Order: changed.last + 1}
	for range 2 {
		if previous, ok := index.before(first); ok {
			first = s.firstOfShot(index.locate(&previous)).Clip
			near.include(first.Order)
		}
		if next, ok := index.after(last); ok {
			last = s.lastOfShot(index.locate(&next)).Clip
			near.include(last.Order)
		}
	}
	index.updateStarts()
	for _, slot := range index.slotsIn(near) {
		if slot.clip.Transition != nil {
			clips = append(clips, slot.placed())
		}
	}
	return clips
}

func (s *Set) checkLocks() error {
	for _, name := range s.clips.Touched() {
		was, _ := s.clips.Original(name)
		now, _ := s.clips.Get(name)
		for _, clip := range []Clip{was, now} {
			track, _ := s.Tracks.Original(clip.Track)
			if !track.Locked || slices.Contains(s.All.Touched(), track.Timeline) {
				continue
			}
			was.Link, was.Sync = now.Link, now.Sync
			if !reflect.DeepEqual(was, now) {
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
