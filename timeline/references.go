package timeline

import (
	"cmp"
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/internal/id"
)

// reference says that a clip holds the id of something else. A tree of them finds those clips without a look at the rest.
type reference struct {
	to   string
	from id.Clip
}

func newReferences() entity.BTree[reference] {
	return entity.NewBTree(func(a, b reference) bool {
		if a.to != b.to {
			return a.to < b.to
		}
		return id.Compare(a.from, b.from) < 0
	})
}

// references lists what a clip plays, its link, its card, its origin and its modifiers.
func (c Clip) references() []string {
	all := []string{string(c.Asset), string(c.Nested), string(c.Link), string(c.CardRef.Card), string(c.Origin)}
	for _, m := range c.Modifiers {
		all = append(all, string(m.ID))
	}
	return slices.DeleteFunc(all, func(name string) bool { return name == "" })
}

func (s *Set) updateReferences(was, now Clip) {
	before, after := was.references(), now.references()
	if slices.Equal(before, after) {
		return
	}
	for _, name := range before {
		s.references.Delete(reference{name, was.ID})
	}
	for _, name := range after {
		s.references.ReplaceOrInsert(reference{name, now.ID})
	}
}

// referringIDs names the clips that hold any of some ids.
func referringIDs[T id.ID](s *Set, names ...T) (clips []id.Clip) {
	for _, name := range names {
		s.references.AscendGreaterOrEqual(reference{to: string(name)}, func(r reference) bool {
			if r.to != string(name) {
				return false
			}
			clips = append(clips, r.from)
			return true
		})
	}
	return clips
}

// referringClips lists those clips, track by track and in order of time.
func referringClips[T id.ID](s *Set, names ...T) (clips []Placed) {
	for _, name := range referringIDs(s, names...) {
		clip, _ := s.Clip(name)
		clips = append(clips, clip)
	}
	slices.SortFunc(clips, func(a, b Placed) int { return cmp.Or(id.Compare(a.Track, b.Track), cmp.Compare(a.Order, b.Order)) })
	return clips
}

// ClipWithModifier returns the clip that has a modifier, if one does.
func (s *Set) ClipWithModifier(modifier id.Modifier) (Placed, bool) {
	if clips := referringClips(s, modifier); len(clips) > 0 {
		return clips[0], true
	}
	return Placed{}, false
}
