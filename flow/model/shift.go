package model

import (
	"slices"

	"caskfilm/internal/lists"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// ShiftedFrom returns the node with all that happens at or after a time moved. What ends just then stays, with what came before.
// Keys that the moved ones reach or pass are dropped, and counted.
func (n Node) ShiftedFrom(at, by mediatime.Ticks) (_ Node, dropped int) {
	if n.Start >= at {
		n.Start = max(n.Start+by, 0)
	}
	if n.End != 0 && n.End > at {
		if n.End += by; n.End <= 0 {
			n.End = -1 // 0 would mean never
		}
	}
	for name, keys := range n.Tracks {
		first, _ := anim.Find(keys, at)
		if first == len(keys) {
			continue
		}
		kept, _ := anim.Find(keys[:first], keys[first].Time+by)
		dropped += first - kept
		n.Tracks = n.Tracks.With(name, slices.Concat(keys[:kept], lists.Map(keys[first:], func(key Key) Key {
			key.Time += by
			return key
		})))
	}
	n.Operations = slices.Clone(n.Operations)
	for i, operation := range n.Operations {
		if operation.At >= at {
			n.Operations[i] = operation.Shifted(by)
		}
	}
	return n, dropped
}
