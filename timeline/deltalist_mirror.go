package timeline

import (
	"slices"

	"caskfilm/internal/id"
)

// Mirror gives the list a twin of each of some items of another, and removes its other twins. Items with no origin stay.
func (l DeltaList[O, K, V, P]) Mirror(originals []V, ids id.Counters) {
	twins := map[K]V{}
	for _, item := range l.All() {
		twins[P(&item).Position().Origin] = item
	}
	wanted := map[K]bool{}
	var changed []V
	for _, item := range originals {
		position := P(&item).Position()
		twin, exists := twins[position.ID]
		earlier := P(&twin).Position()
		position.Origin, position.ID, position.After, position.Gap = position.ID, earlier.ID, earlier.After, earlier.Gap
		if !exists {
			position.ID = id.Next[K](ids)
		}
		wanted[position.ID] = true
		if item != twin {
			changed = append(changed, item)
		}
	}
	l.Remove(func(position RelativeTime[K]) bool { return position.Origin != "" && !wanted[position.ID] })
	if len(changed) > 0 {
		l.Put(changed...)
	}
}

// Edited reports whether this draft has changed the list.
func (l DeltaList[O, K, V, P]) Edited() bool {
	return slices.ContainsFunc(l.table.Touched(), func(name K) bool {
		was, _ := l.table.Original(name)
		now, _ := l.table.Get(name)
		return was != now && (l.table.ownerOf(was) == l.owner || l.table.ownerOf(now) == l.owner)
	})
}

// TwinsEdited reports whether this draft has changed, moved or removed an item that has an origin.
func (l DeltaList[O, K, V, P]) TwinsEdited() bool {
	if !l.Edited() {
		return false
	}
	twins := func(items []V) (found []V) {
		for _, item := range items {
			if position := P(&item).Position(); position.Origin != "" {
				position.After, position.Gap = "", 0
				found = append(found, item)
			}
		}
		return found
	}
	return !slices.Equal(twins(l.original().All()), twins(l.All()))
}

// original returns the list as the draft found it.
func (l DeltaList[O, K, V, P]) original() DeltaList[O, K, V, P] {
	table := NewDeltaLists[O, K, V, P](l.table.ownerOf)
	names := l.table.Touched()
	for _, position := range l.positions() {
		names = append(names, position.ID)
	}
	for _, name := range names {
		if item, existed := l.table.Original(name); existed {
			table.Put(name, item)
		}
	}
	return table.Of(l.owner)
}
