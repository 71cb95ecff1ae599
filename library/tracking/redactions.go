package tracking

import (
	"cmp"
	"math"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Redactions returns keyframed copies of a redaction that between them hide some covers, in a picture of a shape.
// There are no more of them than there is room for. Where that takes coarser keys, the padding grows by their error.
func Redactions(covers []Cover, like effect.Modifier, shape raster.Point, room int) (effect.Stack, error) {
	const (
		finest, coarsest = 0.001, 0.1
		// comfortable is how many a thing that comes and goes, or has very many keys, may take up.
		comfortable = 12
	)
	var pieces []Cover
	for _, cover := range covers {
		pieces = append(pieces, cover.pieces()...)
	}
	slices.SortStableFunc(pieces, func(a, b Cover) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	k := keyer{like: like, shape: shape, tolerance: finest}
	atOnce := len(k.pack(pieces, 0, math.MaxInt))
	for ; atOnce <= room && k.tolerance < coarsest; k.tolerance *= 1.5 {
		// Turning the asset may merge the keys of two parameters, so each has only half of the limit.
		if lanes := k.pack(pieces, min(comfortable, room/2), effect.MaxKeys/2); len(lanes) <= min(atOnce+2*comfortable, room) {
			return k.modifiers(lanes), nil
		}
	}
	return nil, fault.New(fault.OutOfRange, "hiding all that takes more redactions than the %d that the asset has room for, with %d at once; "+
		"give in and out for the part that is used, or hide a crowd with one box", room, atOnce)
}

// pieces cuts a cover so that each has few enough keys for one modifier. Two that meet share a sample.
func (c Cover) pieces() (pieces []Cover) {
	const most = effect.MaxKeys / 8
	for len(c.Samples) > most+1 {
		seam := c.Samples[most].Time
		pieces = append(pieces, Cover{Span: mediatime.Range{Start: c.Span.Start, End: seam}, Samples: c.Samples[:most+1]})
		c.Span.Start, c.Samples = seam, c.Samples[most:]
	}
	return append(pieces, c)
}

// keyer turns covers into keys, to within a fraction of the picture.
type keyer struct {
	like      effect.Modifier
	shape     raster.Point
	tolerance float64
}

func (k keyer) keysOf(piece Cover) Keys {
	// Even a sure box is padded, by a part of its size, unless a padding was given.
	const ofSize, least, most = 0.06, 0.006, 0.012
	// A far edge has the errors of two parameters, and the padding has its own.
	thinning := k.tolerance * (2*k.shape.MaxSide()/k.shape.MinSide() + 1)
	keys := Keys{}
	for _, sample := range piece.Samples {
		padding := cmp.Or(k.like.At("padding", 0), min(max(ofSize*sizeOf(sample.Box, k.shape), least), most))
		keys.AddBox(sample.Time, sample.Box)
		keys.Add("padding", sample.Time, min(padding+sample.Doubt+thinning, 1))
	}
	for name, dense := range keys {
		keys[name] = dense.Thinned(k.tolerance)
	}
	return keys
}

// lane is one redaction, which hides one piece after another, and has no width between them.
type lane struct {
	span mediatime.Range
	keys Keys
}

// pack gives each appearance a lane of its own while there are under a number of them, since footage between two can then be copied.
func (k keyer) pack(pieces []Cover, own, maxKeys int) (lanes []*lane) {
	const joiningKeys = 2
	for _, piece := range pieces {
		keys := k.keysOf(piece)
		takes := func(l *lane) bool {
			for name, more := range keys {
				if len(l.keys[name])+len(more)+joiningKeys > maxKeys {
					return false
				}
			}
			return l.span.End == piece.Span.Start || l.span.End < piece.Span.Start && len(lanes) >= own
		}
		i := slices.IndexFunc(lanes, func(l *lane) bool { return l.span.End == piece.Span.Start && takes(l) })
		if i < 0 {
			i = slices.IndexFunc(lanes, takes)
		}
		if i < 0 {
			lanes = append(lanes, &lane{span: piece.Span, keys: keys})
		} else {
			lanes[i].add(piece.Span, keys)
		}
	}
	return lanes
}

// add jumps to the next piece's box, and never glides there.
func (l *lane) add(span mediatime.Range, keys Keys) {
	for name, more := range keys {
		all := l.keys[name]
		last := all[len(all)-1]
		if last.Time == span.Start { // it is a shared sample, though perhaps of another cover than this piece's
			all[len(all)-1].Time--
		}
		all[len(all)-1].Easing = anim.Hold
		if l.span.End < span.Start {
			pause := anim.Key{Time: max(l.span.End, last.Time+1), Value: last.Value, Easing: anim.Hold}
			if name == "width" {
				pause.Value = 0
			}
			all = anim.Splice(all, pause.Time, pause.Time, pause)
		}
		if more[0].Time > span.Start {
			more = slices.Insert(more, 0, anim.Key{Time: span.Start, Value: more[0].Value})
		}
		l.keys[name] = anim.Splice(all, more[0].Time, mediatime.Forever-1, more...)
	}
	l.span.End = span.End
}

func (k keyer) modifiers(lanes []*lane) (stack effect.Stack) {
	for _, l := range lanes {
		stack = append(stack, l.keys.On(k.like).WithSpan(l.span))
	}
	return stack
}
