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

// Spot is the time of something that may overlap others of its kind, such as a marker.
// Like a clip's, it is stored as a distance from the one before, so a ripple changes one of them.
type Spot[K id.ID] struct {
	ID     K               `json:"id"`
	After  K               `json:"after,omitempty"`
	Gap    mediatime.Ticks `json:"gap,omitempty"`
	Length mediatime.Ticks `json:"length,omitempty" min:"0" max:"86400" check:"input"`
	// Start is filled in by [Chain.All].
	Start mediatime.Ticks `json:"-"`
}

// Place lets a [Chain] reach the spot inside a thing.
func (s *Spot[K]) Place() *Spot[K] { return s }

// Span is the time that it covers.
func (s Spot[K]) Span() mediatime.Range { return mediatime.Span(s.Start, s.Length) }

// Carry says where an edit has taken a range of a timeline. One that was cut out becomes empty, at the cut.
type Carry func(mediatime.Range) mediatime.Range

// spotted is a pointer to a thing with a spot.
type spotted[K id.ID, V any] interface {
	*V
	Place() *Spot[K]
}

// Chains is a table of things with spots. Those of one owner, such as a timeline's markers, are a [Chain].
type Chains[O, K id.ID, V comparable, P spotted[K, V]] struct {
	*entity.Table[K, V]
	ownerOf func(V) O

	// known has the spots of each chain that has been followed, in order. A list is replaced whole, so drafts share them.
	mu    sync.Mutex
	known map[O][]Spot[K]
}

// NewChains returns an empty table.
func NewChains[O, K id.ID, V comparable, P spotted[K, V]](ownerOf func(V) O) *Chains[O, K, V, P] {
	return &Chains[O, K, V, P]{Table: entity.NewTable[K, V](), ownerOf: ownerOf, known: map[O][]Spot[K]{}}
}

// Draft returns a copy to edit.
func (t *Chains[O, K, V, P]) Draft() *Chains[O, K, V, P] {
	t.mu.Lock()
	defer t.mu.Unlock()
	return &Chains[O, K, V, P]{Table: t.Table.Draft(), ownerOf: t.ownerOf, known: maps.Clone(t.known)}
}

// Load takes a row from storage or from undo, after which its chain is followed anew.
func (t *Chains[O, K, V, P]) Load(row entity.Row) error {
	was, _ := t.Get(K(row.ID))
	err := t.Table.Load(row)
	now, _ := t.Get(K(row.ID))
	delete(t.known, t.ownerOf(was))
	delete(t.known, t.ownerOf(now))
	return err
}

// Of returns an owner's chain. All changes go through that.
func (t *Chains[O, K, V, P]) Of(owner O) Chain[O, K, V, P] { return Chain[O, K, V, P]{t, owner} }

// Chain is the things that belong to one owner, and so are measured from one another.
type Chain[O, K id.ID, V comparable, P spotted[K, V]] struct {
	table *Chains[O, K, V, P]
	owner O
}

// spots returns their places in order of time. The list must not be changed.
func (c Chain[O, K, V, P]) spots() []Spot[K] {
	c.table.mu.Lock()
	defer c.table.mu.Unlock()
	spots, known := c.table.known[c.owner]
	if known {
		return spots
	}
	following := map[K]Spot[K]{}
	for thing := range c.table.Values() {
		if c.table.ownerOf(thing) == c.owner {
			following[P(&thing).Place().After] = *P(&thing).Place()
		}
	}
	for last := (Spot[K]{}); len(spots) < len(following); {
		next, ok := following[last.ID]
		if !ok {
			break
		}
		next.Start = last.Start + next.Gap
		spots, last = append(spots, next), next
	}
	c.table.known[c.owner] = spots
	return spots
}

func (c Chain[O, K, V, P]) at(spot Spot[K]) V {
	thing, _ := c.table.Get(spot.ID)
	*P(&thing).Place() = spot
	return thing
}

// Len counts them.
func (c Chain[O, K, V, P]) Len() int { return len(c.spots()) }

// All lists them in order of time.
func (c Chain[O, K, V, P]) All() (all []V) {
	for _, spot := range c.spots() {
		all = append(all, c.at(spot))
	}
	return all
}

// Find returns one of them with its time.
func (c Chain[O, K, V, P]) Find(name K) (found V) {
	for _, spot := range c.spots() {
		if spot.ID == name {
			return c.at(spot)
		}
	}
	return found
}

// Store makes them exactly these.
func (c Chain[O, K, V, P]) Store(things []V) {
	for _, spot := range c.spots() {
		c.table.Delete(spot.ID)
	}
	c.table.known[c.owner] = nil
	c.Put(things...)
}

// Put adds some, each in place of any with its id.
func (c Chain[O, K, V, P]) Put(things ...V) {
	spots, replaced := c.spots(), map[K]bool{}
	added := make([]Spot[K], len(things))
	for i, thing := range things {
		added[i] = *P(&thing).Place()
		replaced[added[i].ID] = true
		c.write(thing)
	}
	c.link(append(slices.DeleteFunc(slices.Clone(spots), func(spot Spot[K]) bool { return replaced[spot.ID] }), added...))
}

// Remove takes out those whose spots pass a test.
func (c Chain[O, K, V, P]) Remove(doomed func(Spot[K]) bool) {
	if !slices.ContainsFunc(c.spots(), doomed) {
		return
	}
	var kept []Spot[K]
	for _, spot := range c.spots() {
		if doomed(spot) {
			c.table.Delete(spot.ID)
		} else {
			kept = append(kept, spot)
		}
	}
	c.link(kept)
}

// Carry takes them along with an edit.
func (c Chain[O, K, V, P]) Carry(carry Carry) {
	spots := slices.Clone(c.spots())
	for i := range spots {
		spot := &spots[i]
		span := carry(spot.Span())
		spot.Start = max(span.Start, 0)
		if length := max(span.End-spot.Start, 0); length != spot.Length {
			spot.Length = length
			c.write(c.at(*spot))
		}
	}
	c.link(spots)
}

// link makes a chain of spots that have their new starts. It writes only the things whose links change.
func (c Chain[O, K, V, P]) link(spots []Spot[K]) {
	slices.SortFunc(spots, func(a, b Spot[K]) int {
		if a.Start != b.Start {
			return cmp.Compare(a.Start, b.Start)
		}
		return id.Compare(a.ID, b.ID)
	})
	var last Spot[K]
	for i := range spots {
		spot := &spots[i]
		if gap := spot.Start - last.Start; spot.After != last.ID || spot.Gap != gap {
			spot.After, spot.Gap = last.ID, gap
			c.write(c.at(*spot))
		}
		last = *spot
	}
	c.table.known[c.owner] = spots
}

func (c Chain[O, K, V, P]) write(thing V) {
	spot := P(&thing).Place()
	spot.Start = 0
	c.table.Put(spot.ID, thing)
}
