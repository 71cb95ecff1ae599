package timeline

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"caskfilm/engine/entity"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// RelativeTime is the time of something that may overlap others of its kind, such as a marker.
// Like a clip's, it is stored as a distance from the one before, so a ripple changes one of them.
type RelativeTime[K id.ID] struct {
	ID     K               `json:"id"`
	After  K               `json:"after,omitempty"`
	Gap    mediatime.Ticks `json:"gap,omitempty"`
	Length mediatime.Ticks `json:"length,omitempty" min:"0" max:"86400" check:"input"`
	// Origin is the item that this one stands for in a version.
	Origin K `json:"origin,omitempty"`
	// Start is filled in by [DeltaList.All].
	Start mediatime.Ticks `json:"-"`
}

// Position lets a [DeltaList] reach the relative time inside an item.
func (s *RelativeTime[K]) Position() *RelativeTime[K] { return s }

// Span is the time that it covers.
func (s RelativeTime[K]) Span() mediatime.Range { return mediatime.Span(s.Start, s.Length) }

// TimeMap says where an edit has taken a range of a timeline. One that was cut out becomes empty, at the cut.
type TimeMap func(mediatime.Range) mediatime.Range

// positioned is a pointer to an item with a relative time.
type positioned[K id.ID, V any] interface {
	*V
	Position() *RelativeTime[K]
}

// DeltaLists is a table of items with relative times. Those of one owner, such as a timeline's markers, are a [DeltaList].
type DeltaLists[O, K id.ID, V comparable, P positioned[K, V]] struct {
	entity.Table[K, V]
	ownerOf func(V) O

	// resolved has the positions of each list that has been walked, in order. A slice is replaced whole, so drafts share them.
	mu       sync.Mutex
	resolved map[O][]RelativeTime[K]
}

// NewDeltaLists returns an empty table.
func NewDeltaLists[O, K id.ID, V comparable, P positioned[K, V]](ownerOf func(V) O) *DeltaLists[O, K, V, P] {
	return &DeltaLists[O, K, V, P]{Table: entity.NewTable[K, V](), ownerOf: ownerOf, resolved: map[O][]RelativeTime[K]{}}
}

// Draft returns a copy to edit.
func (t *DeltaLists[O, K, V, P]) Draft() *DeltaLists[O, K, V, P] {
	t.mu.Lock()
	defer t.mu.Unlock()
	return &DeltaLists[O, K, V, P]{Table: t.Table.Draft(), ownerOf: t.ownerOf, resolved: maps.Clone(t.resolved)}
}

// Load takes a row from storage or from undo, after which its list is walked again.
func (t *DeltaLists[O, K, V, P]) Load(row entity.Row) error {
	was, _ := t.Get(K(row.ID))
	err := t.Table.Load(row)
	now, _ := t.Get(K(row.ID))
	delete(t.resolved, t.ownerOf(was))
	delete(t.resolved, t.ownerOf(now))
	return err
}

// Of returns an owner's list. All changes go through that.
func (t *DeltaLists[O, K, V, P]) Of(owner O) DeltaList[O, K, V, P] {
	return DeltaList[O, K, V, P]{t, owner}
}

// DeltaList is the items of one owner, each stored as a distance from the one before.
type DeltaList[O, K id.ID, V comparable, P positioned[K, V]] struct {
	table *DeltaLists[O, K, V, P]
	owner O
}

// positions lists them in order of time. The slice must not be changed.
func (l DeltaList[O, K, V, P]) positions() []RelativeTime[K] {
	l.table.mu.Lock()
	defer l.table.mu.Unlock()
	positions, known := l.table.resolved[l.owner]
	if known {
		return positions
	}
	following := map[K]RelativeTime[K]{}
	for item := range l.table.Values() {
		if l.table.ownerOf(item) == l.owner {
			following[P(&item).Position().After] = *P(&item).Position()
		}
	}
	for last := (RelativeTime[K]{}); len(positions) < len(following); {
		next, ok := following[last.ID]
		if !ok {
			break
		}
		next.Start = last.Start + next.Gap
		positions = append(positions, next)
		last = next
	}
	l.table.resolved[l.owner] = positions
	return positions
}

func (l DeltaList[O, K, V, P]) itemAt(position RelativeTime[K]) V {
	item, _ := l.table.Get(position.ID)
	*P(&item).Position() = position
	return item
}

// Len counts the items.
func (l DeltaList[O, K, V, P]) Len() int { return len(l.positions()) }

// All lists the items in order of time.
func (l DeltaList[O, K, V, P]) All() (all []V) {
	for _, position := range l.positions() {
		all = append(all, l.itemAt(position))
	}
	return all
}

// Find returns one of them with its time.
func (l DeltaList[O, K, V, P]) Find(name K) (found V) {
	for _, position := range l.positions() {
		if position.ID == name {
			return l.itemAt(position)
		}
	}
	return found
}

// Replace makes the list exactly these items.
func (l DeltaList[O, K, V, P]) Replace(items []V) {
	for _, position := range l.positions() {
		l.table.Delete(position.ID)
	}
	l.table.resolved[l.owner] = nil
	l.Put(items...)
}

// Put adds some, each in place of any with its id.
func (l DeltaList[O, K, V, P]) Put(items ...V) {
	positions := l.positions()
	replaced := map[K]bool{}
	added := make([]RelativeTime[K], len(items))
	for i, item := range items {
		added[i] = *P(&item).Position()
		replaced[added[i].ID] = true
		l.write(item)
	}
	kept := slices.DeleteFunc(slices.Clone(positions), func(position RelativeTime[K]) bool { return replaced[position.ID] })
	l.relink(append(kept, added...))
}

// Remove takes out those whose positions pass a test.
func (l DeltaList[O, K, V, P]) Remove(matches func(RelativeTime[K]) bool) {
	if !slices.ContainsFunc(l.positions(), matches) {
		return
	}
	var kept []RelativeTime[K]
	for _, position := range l.positions() {
		if matches(position) {
			l.table.Delete(position.ID)
		} else {
			kept = append(kept, position)
		}
	}
	l.relink(kept)
}

// Remap moves the items along with an edit.
func (l DeltaList[O, K, V, P]) Remap(timeMap TimeMap) {
	positions := slices.Clone(l.positions())
	for i := range positions {
		position := &positions[i]
		span := timeMap(position.Span())
		position.Start = max(span.Start, 0)
		if length := max(span.End-position.Start, 0); length != position.Length {
			position.Length = length
			l.write(l.itemAt(*position))
		}
	}
	l.relink(positions)
}

// relink orders positions by their new starts, and links each to the one before. It writes only the items whose links change.
func (l DeltaList[O, K, V, P]) relink(positions []RelativeTime[K]) {
	slices.SortFunc(positions, func(a, b RelativeTime[K]) int {
		if a.Start != b.Start {
			return cmp.Compare(a.Start, b.Start)
		}
		return id.Compare(a.ID, b.ID)
	})
	var last RelativeTime[K]
	for i := range positions {
		position := &positions[i]
		if gap := position.Start - last.Start; position.After != last.ID || position.Gap != gap {
			position.After, position.Gap = last.ID, gap
			l.write(l.itemAt(*position))
		}
		last = *position
	}
	l.table.resolved[l.owner] = positions
}

func (l DeltaList[O, K, V, P]) write(item V) {
	position := P(&item).Position()
	position.Start = 0
	l.table.Put(position.ID, item)
}
