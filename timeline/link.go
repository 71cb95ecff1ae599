package timeline

import (
	"maps"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Linked returns a clip and then those that are linked to it.
func (s *Set) Linked(clip Placed) []Placed { return s.WithLinked([]Placed{clip}) }

// WithLinked returns some clips and then those that are linked to them, each once.
func (s *Set) WithLinked(clips []Placed) (all []Placed) {
	seen, links, films := map[id.Clip]bool{}, map[id.Link]bool{}, []id.Timeline{}
	for _, clip := range clips {
		if !seen[clip.ID] {
			all = append(all, clip)
			seen[clip.ID] = true
		}
		if film := s.TrackOf(clip.Clip).Timeline; clip.Link != "" {
			links[clip.Link] = true
			if !slices.Contains(films, film) {
				films = append(films, film)
			}
		}
	}
	others := map[id.Track][]Placed{}
	for _, clip := range referringClips(s, slices.Collect(maps.Keys(links))...) {
		if !seen[clip.ID] {
			others[clip.Track] = append(others[clip.Track], clip)
		}
	}
	for _, film := range films {
		for _, track := range s.TracksOf(film) {
			all = append(all, others[track.ID]...)
		}
	}
	return all
}

// Link makes clips, and any already linked to them, move together. They are in sync as they now stand.
//
//	before  V1  [ A  ]
//	        A1   [ S  ]
//	after   V1  [ A= ]
//	        A1   [ S= ]
func (s *Set) Link(clips []Placed) error {
	clips = s.WithLinked(clips)
	if len(clips) < 2 {
		return fault.Invalid("a link needs at least two clips")
	}
	link := clips[0].Link
	onTrack := map[id.Track]id.Clip{}
	for _, clip := range clips {
		switch {
		case s.TimelineOf(clip.Track).ID != s.TimelineOf(clips[0].Track).ID:
			return fault.Invalid("%s and %s are in different timelines", clips[0].ID, clip.ID)
		case onTrack[clip.Track] != "":
			return fault.Invalid("%s and %s are both on %s, and a link has one clip on each track; clip_nest makes one clip of several",
				onTrack[clip.Track], clip.ID, s.TrackOf(clip.Clip).Name)
		}
		onTrack[clip.Track] = clip.ID
	}
	if link == "" {
		link = id.Next[id.Link](s.ids)
	}
	for _, clip := range clips {
		s.Change(clip.ID, func(c *Clip) { c.Link = link })
	}
	s.markSync(clips)
	return nil
}

// CheckNoLinkedOn refuses a track for a clip if one of those linked to it is there.
func CheckNoLinkedOn(linked []Placed, track Track) error {
	if i := slices.IndexFunc(linked, func(c Placed) bool { return c.Track == track.ID }); i >= 0 {
		return fault.Invalid("%s has %s, which is linked to this clip, and a link has one clip on each track; choose another, or clip_unlink", track.Name, linked[i].ID)
	}
	return nil
}

// Unlink frees some clips, and a clip that would be left linked to nothing.
//
//	before  V1  [ A= ]
//	        A1   [ S= ]
//	after   V1  [ A  ]
//	        A1   [ S  ]
func (s *Set) Unlink(clips []Placed) {
	free := func(c *Clip) { c.Link, c.Sync = "", 0 }
	for _, clip := range clips {
		s.Change(clip.ID, free)
	}
	left := map[id.Link][]id.Clip{}
	for _, clip := range s.WithLinked(clips) {
		if now, _ := s.clips.Get(clip.ID); now.Link != "" {
			left[now.Link] = append(left[now.Link], clip.ID)
		}
	}
	for _, members := range left {
		if len(members) == 1 {
			s.Change(members[0], free)
		}
	}
}

func (s *Set) markSync(clips []Placed) {
	for _, clip := range clips {
		s.Change(clip.ID, func(c *Clip) { c.Sync = clip.SourceTime(clips[0].Start) })
	}
}

// SyncOffset returns how much later a clip plays than it did, against another, when they were linked.
func (p Placed) SyncOffset(against Placed) mediatime.Ticks {
	return p.TimeOf(p.Sync) - against.TimeOf(against.Sync)
}

// newLinks returns a function that gives one new link for each old one.
func (s *Set) newLinks() func(id.Link) id.Link {
	made := map[id.Link]id.Link{"": ""}
	return func(old id.Link) id.Link {
		if _, ok := made[old]; !ok {
			made[old] = id.Next[id.Link](s.ids)
		}
		return made[old]
	}
}
