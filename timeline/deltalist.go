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
	// Start is filled in by [Chain.All].
	Start mediatime.Ticks `json:"-"`
}

// Position lets a [DeltaList] reach the spot inside a thing.
func (s *RelativeTime[K]) Position() *RelativeTime[K] { return s }

// Span is the time that it covers.
func (s RelativeTime[K]) Span() mediatime.Range { return mediatime.Span(s.Start, s.Length) }

// TimeMap says where an edit has taken a range of a timeline. One that was cut out becomes empty, at the cut.
type TimeMap func(mediatime.Range) mediatime.Range

// positioned is a pointer to a thing with a spot.
type positioned[K id.ID, V any] interface {
	*V
	Position() *RelativeTime[K]
}

// DeltaLists is a table of things with spots. Those of one owner, such as a timeline's markers, are a [DeltaList].
type DeltaLists[O, K id.ID, V comparable, P positioned[K, V]] struct {
	*entity.Table[K, V]
	ownerOf func(V) O

	// known has the spots of each chain that has been followed, in order. A list is replaced whole, so drafts share them.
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

// Load takes a row from storage or from undo, after which its chain is followed anew.
func (t *DeltaLists[O, K, V, P]) Load(row entity.Row) error {
	was, _ := t.Get(K(row.ID))
	err := t.Table.Load(row)
	now, _ := t.Get(K(row.ID))
	delete(t.resolved, t.ownerOf(was))
	delete(t.resolved, t.ownerOf(now))
	return err
}

// Of returns an owner's chain. All changes go through that.
func (t *DeltaLists[O, K, V, P]) Of(owner O) DeltaList[O, K, V, P] {
	return DeltaList[O, K, V, P]{t, owner}
}

// DeltaList is the things that belong to one owner, and so are measured from one another.
type DeltaList[O, K id.ID, V comparable, P positioned[K, V]] struct {
	table *DeltaLists[O, K, V, P]
	owner O
}

// positions returns their places in order of time. The list must not be changed.
func (c DeltaList[O, K, V, P]) positions() []RelativeTime[K] {
	c.table.mu.Lock()
	defer c.table.mu.Unlock()
	spots, known := c.table.resolved[c.owner]
	if known {
		return spots
	}
	following := map[K]RelativeTime[K]{}
	for thing := range c.table.Values() {
		if c.table.ownerOf(thing) == c.owner {
			following[P(&thing).Position().After] = *P(&thing).Position()
		}
	}
	for last := (RelativeTime[K]{}); len(spots) < len(following); {
		next, ok := following[last.ID]
		if !ok {
			break
		}
		next.Start = last.Start + next.Gap
		spots, last = append(spots, next), next
	}
	c.table.resolved[c.owner] = spots
	return spots
}

func (c DeltaList[O, K, V, P]) itemAt(spot RelativeTime[K]) V {
	thing, _ := c.table.Get(spot.ID)
	*P(&thing).Position() = spot
	return thing
}

// Len counts them.
func (c DeltaList[O, K, V, P]) Len() int { return len(c.positions()) }

// All lists them in order of time.
func (c DeltaList[O, K, V, P]) All() (all []V) {
	for _, spot := range c.positions() {
		all = append(all, c.itemAt(spot))
	}
	return all
}

// Find returns one of them with its time.
func (c DeltaList[O, K, V, P]) Find(name K) (found V) {
	for _, spot := range c.positions() {
		if spot.ID == name {
			return c.itemAt(spot)
		}
	}
	return found
}

// Replace makes them exactly these.
func (c DeltaList[O, K, V, P]) Replace(things []V) {
	for _, spot := range c.positions() {
		c.table.Delete(spot.ID)
	}
	c.table.resolved[c.owner] = nil
	c.Put(things...)
}

// Put adds some, each in place of any with its id.
func (c DeltaList[O, K, V, P]) Put(things ...V) {
	spots, replaced := c.positions(), map[K]bool{}
	added := make([]RelativeTime[K], len(things))
	for i, thing := range things {
		added[i] = *P(&thing).Position()
		replaced[added[i].ID] = true
		c.write(thing)
	}
	c.relink(append(slices.DeleteFunc(slices.Clone(spots), func(spot RelativeTime[K]) bool { return replaced[spot.ID] }), added...))
}

// Remove takes out those whose spots pass a test.
func (c DeltaList[O, K, V, P]) Remove(doomed func(RelativeTime[K]) bool) {
	if !slices.ContainsFunc(c.positions(), doomed) {
		return
	}
	var kept []RelativeTime[K]
	for _, spot := range c.positions() {
		if doomed(spot) {
			c.table.Delete(spot.ID)
		} else {
			kept = append(kept, spot)
		}
	}
	c.relink(kept)
}

// Remap takes them along with an edit.
func (c DeltaList[O, K, V, P]) Remap(carry TimeMap) {
	spots := slices.Clone(c.positions())
	for i := range spots {
		spot := &spots[i]
		span := carry(spot.Span())
		spot.Start = max(span.Start, 0)
		if length := max(span.End-spot.Start, 0); length != spot.Length {
			spot.Length = length
			c.write(c.itemAt(*spot))
		}
	}
	c.relink(spots)
}

// relink makes a chain of spots that have their new starts. It writes only the things whose links change.
func (c DeltaList[O, K, V, P]) relink(spots []RelativeTime[K]) {
	slices.SortFunc(spots, func(a, b RelativeTime[K]) int {
		if a.Start != b.Start {
			return cmp.Compare(a.Start, b.Start)
		}
		return id.Compare(a.ID, b.ID)
	})
	var last RelativeTime[K]
	for i := range spots {
		spot := &spots[i]
		if gap := spot.Start - last.Start; spot.After != last.ID || spot.Gap != gap {
			spot.After, spot.Gap = last.ID, gap
			c.write(c.itemAt(*spot))
		}
		last = *spot
	}
	c.table.resolved[c.owner] = spots
}

func (c DeltaList[O, K, V, P]) write(thing V) {
	spot := P(&thing).Position()
	spot.Start = 0
	c.table.Put(spot.ID, thing)
}
