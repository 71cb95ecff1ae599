package timeline

import (
	"cmp"
	"slices"

	"caskfilm/internal/entity"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Spot is the time of something that may overlap others of its kind, such as a marker.
// Like a clip's, it is stored as a distance from the one before, so a ripple changes one of them.
type Spot[K id.ID] struct {
	ID     K               `json:"id"`
	After  K               `json:"after,omitempty"`
	Gap    mediatime.Ticks `json:"gap,omitempty"`
	Length mediatime.Ticks `json:"length,omitempty"`
	// Start is filled in by [Chain.All].
	Start mediatime.Ticks `json:"-"`
}

// Place lets a [Chain] reach the spot inside a thing.
func (s *Spot[K]) Place() *Spot[K] { return s }

// Span is the time that it covers.
func (s Spot[K]) Span() mediatime.Range { return mediatime.Span(s.Start, s.Length) }

// Carry says where an edit has taken a range of a timeline. One that was cut out becomes empty, at the cut.
type Carry func(mediatime.Range) mediatime.Range

// Chain is the things in a table that belong to one owner, and so are measured from one another.
type Chain[K id.ID, V comparable, P interface {
	*V
	Place() *Spot[K]
}] struct {
	Table   *entity.Table[K, V]
	Belongs func(V) bool
}

// All lists them in order of time.
func (c Chain[K, V, P]) All() (all []V) {
	following := map[K]V{}
	for thing := range c.Table.Values() {
		if c.Belongs(thing) {
			following[P(&thing).Place().After] = thing
		}
	}
	for last := (Spot[K]{}); len(all) < len(following); {
		next, ok := following[last.ID]
		if !ok {
			break
		}
		P(&next).Place().Start = last.Start + P(&next).Place().Gap
		all, last = append(all, next), *P(&next).Place()
	}
	return all
}

// Find returns one of them with its time.
func (c Chain[K, V, P]) Find(name K) (found V) {
	for _, thing := range c.All() {
		if P(&thing).Place().ID == name {
			found = thing
		}
	}
	return found
}

// Store makes them exactly these, and writes only those that change.
func (c Chain[K, V, P]) Store(things []V) {
	slices.SortFunc(things, func(a, b V) int {
		return cmp.Or(cmp.Compare(P(&a).Place().Start, P(&b).Place().Start), id.Compare(P(&a).Place().ID, P(&b).Place().ID))
	})
	var last Spot[K]
	was, kept := c.All(), map[K]bool{}
	for _, thing := range things {
		spot := P(&thing).Place()
		spot.After, spot.Gap = last.ID, spot.Start-last.Start
		last, spot.Start, kept[spot.ID] = *spot, 0, true
		if stored, _ := c.Table.Get(spot.ID); stored != thing {
			c.Table.Put(spot.ID, thing)
		}
	}
	for _, thing := range was {
		if name := P(&thing).Place().ID; !kept[name] {
			c.Table.Delete(name)
		}
	}
}

// Put adds one, or replaces the one with its id.
func (c Chain[K, V, P]) Put(thing V) {
	c.Store(append(slices.DeleteFunc(c.All(), func(other V) bool { return P(&other).Place().ID == P(&thing).Place().ID }), thing))
}

// Carried returns them all as an edit leaves them.
func (c Chain[K, V, P]) Carried(carry Carry) []V {
	things := c.All()
	for i := range things {
		spot := P(&things[i]).Place()
		span := carry(spot.Span())
		spot.Start = max(span.Start, 0)
		spot.Length = max(span.End-spot.Start, 0)
	}
	return things
}
