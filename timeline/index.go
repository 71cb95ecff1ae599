package timeline

import (
	"math"

	"caskfilm/engine/entity"
	"caskfilm/media/mediatime"
)

// index is a track's clips in order, with the start times that follow from their gaps and lengths.
//
// Clips never overlap, so their order is also the order of their starts, and one tree answers
// both "which clip comes next" and "which clip plays at this time". Starts are worked out again only
// when a time is asked for, so an edit of many clips walks the track once.
type index struct {
	slots entity.BTree[slot]
	// stale is where slots were added or removed since the starts were last right,
	// changed where any was since the index was cloned, and touched where any has changed or moved since then.
	stale, changed, touched orderRange
}

// orderRange is a closed range of clips' orders.
type orderRange struct{ first, last int64 }

var noOrders, allOrders = orderRange{math.MaxInt64, math.MinInt64}, orderRange{math.MinInt64, math.MaxInt64}

func (o *orderRange) include(order int64) { o.first, o.last = min(o.first, order), max(o.last, order) }

// before sorts in front of every clip in the range.
func (o orderRange) before() slot { return slot{clip: &Clip{Order: o.first}} }

// slot is a clip and its start. Without a clip, it is a time to search for.
type slot struct {
	clip  *Clip
	start mediatime.Ticks
}

func (a slot) less(b slot) bool {
	switch {
	case a.clip == nil || b.clip == nil:
		return a.start < b.start
	case a.clip.Order != b.clip.Order:
		return a.clip.Order < b.clip.Order
	}
	return a.clip.ID < b.clip.ID // two clips share an order for a moment while they are renumbered
}

func (a slot) placed() Placed { return Placed{*a.clip, a.start} }

func newIndex() *index {
	return &index{slots: entity.NewBTree(slot.less), stale: noOrders, changed: noOrders, touched: noOrders}
}

func (x *index) clone() *index {
	return &index{slots: x.slots.Draft(), stale: x.stale, changed: noOrders, touched: noOrders}
}

func (x *index) add(clip *Clip) {
	x.slots.ReplaceOrInsert(slot{clip: clip})
	x.markStale(clip.Order)
}

func (x *index) remove(clip Clip) {
	x.slots.Delete(slot{clip: &clip})
	x.markStale(clip.Order)
}

func (x *index) markStale(order int64) {
	x.stale.include(order)
	x.changed.include(order)
	x.touched.include(order)
}

// updateStarts makes the starts right. It stops at the first clip past the changes that has not moved.
func (x *index) updateStarts() {
	if x.stale == noOrders {
		return
	}
	first := x.stale.before()
	var end mediatime.Ticks
	x.slots.DescendLessOrEqual(first, func(s slot) bool {
		end = s.start + s.clip.Length
		return false
	})
	var moved []slot
	x.slots.AscendGreaterOrEqual(first, func(s slot) bool {
		start := end + s.clip.Gap
		if start != s.start {
			moved = append(moved, slot{s.clip, start})
		}
		end = start + s.clip.Length
		return start != s.start || s.clip.Order <= x.stale.last
	})
	for _, s := range moved {
		x.slots.ReplaceOrInsert(s)
		x.touched.include(s.clip.Order)
	}
	x.stale = noOrders
}

// slotsIn lists the slots that are in a range of orders. Their starts are right after updateStarts.
func (x *index) slotsIn(span orderRange) (slots []slot) {
	x.slots.AscendGreaterOrEqual(span.before(), func(s slot) bool {
		if s.clip.Order <= span.last {
			slots = append(slots, s)
		}
		return s.clip.Order <= span.last
	})
	return slots
}

func (x *index) locate(clip *Clip) Placed {
	x.updateStarts()
	found, _ := x.slots.Get(slot{clip: clip})
	return found.placed()
}

// lastBy returns the last clip that starts at or before a time.
func (x *index) lastBy(at mediatime.Ticks) (clip Placed, ok bool) {
	x.updateStarts()
	x.slots.DescendLessOrEqual(slot{start: at}, func(s slot) bool {
		clip, ok = s.placed(), true
		return false
	})
	return clip, ok
}

// firstFrom returns the first clip that starts at or after a time.
func (x *index) firstFrom(at mediatime.Ticks) (clip Placed, ok bool) {
	x.updateStarts()
	x.slots.AscendGreaterOrEqual(slot{start: at}, func(s slot) bool {
		clip, ok = s.placed(), true
		return false
	})
	return clip, ok
}

func (x *index) overlapping(span mediatime.Range) []Placed {
	var clips []Placed
	if clip, ok := x.lastBy(span.Start - 1); ok && clip.Span().Overlaps(span) {
		clips = append(clips, clip)
	}
	x.slots.AscendRange(slot{start: span.Start}, slot{start: span.End}, func(s slot) bool {
		clips = append(clips, s.placed())
		return true
	})
	return clips
}

// following visits the clips after one, in order, until visit returns false.
func (x *index) following(clip Clip, visit func(Clip) bool) {
	x.slots.AscendGreaterOrEqual(slot{clip: &clip}, func(s slot) bool {
		return s.clip.ID == clip.ID || visit(*s.clip)
	})
}

func (x *index) after(clip Clip) (next Clip, ok bool) {
	x.following(clip, func(c Clip) bool {
		next, ok = c, true
		return false
	})
	return next, ok
}

func (x *index) before(clip Clip) (previous Clip, ok bool) {
	x.slots.DescendLessOrEqual(slot{clip: &clip}, func(s slot) bool {
		if s.clip.ID != clip.ID {
			previous, ok = *s.clip, true
		}
		return !ok
	})
	return previous, ok
}
