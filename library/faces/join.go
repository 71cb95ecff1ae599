package faces

import (
	"cmp"
	"slices"
	"sort"

	"caskfilm/media/face"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

const (
	// maxGap is the longest that a face may be hidden, or turned away, and keep its track.
	maxGap = 1500 * mediatime.Millisecond
	// margin is for how long a track goes on before its first sighting and after its last, when the face is only partly in view.
	margin = 3 * face.Interval
	// unseen is longer than a face that is followed goes without a look.
	unseen = 14 * face.Interval / 5
)

// tracks joins the trails that are of one face, where it was hidden for a moment or a chunk ended. It goes by their places alone.
// It uses the trails up, so that an hour of a crowd is not held several times over.
func (f findings) tracks() (tracks []Track) {
	slices.SortStableFunc(f.Trails, func(a, b []Sighting) int { return cmp.Compare(a[0].At, b[0].At) })
	var joined [][]Sighting
	// open has the numbers of those that may yet go on.
	var open []int
	for n, trail := range f.Trails {
		f.Trails[n] = nil
		first := trail[0]
		since := max(f.shotAt(first.At).Start, first.At-maxGap)
		open = slices.DeleteFunc(open, func(i int) bool { return last(joined[i]).At < since })
		best, nearest := -1, 1.0
		for _, i := range open {
			if end := last(joined[i]); end.At < first.At && separation(end, first) < nearest {
				best, nearest = i, separation(end, first)
			}
		}
		if best < 0 {
			open, joined = append(open, len(joined)), append(joined, trail)
		} else {
			joined[best] = append(append(joined[best], guessesBetween(last(joined[best]), first)...), trail...)
		}
	}
	for n, sightings := range joined {
		joined[n] = nil
		tracks = append(tracks, newTrack(sightings, f.shotAt(sightings[0].At)))
	}
	return tracks
}

func last(sightings []Sighting) Sighting { return sightings[len(sightings)-1] }

// shotAt returns as much as was watched of the shot at a time.
func (f findings) shotAt(at mediatime.Ticks) mediatime.Range {
	shot := f.Watched
	next := sort.Search(len(f.Cuts), func(i int) bool { return f.Cuts[i] > at })
	if next > 0 {
		shot.Start = f.Cuts[next-1]
	}
	if next < len(f.Cuts) {
		shot.End = min(shot.End, f.Cuts[next])
	}
	return shot
}

// separation is under 1 where a face could have gone from one sighting to a later one.
func separation(from, to Sighting) float64 {
	// A face may move by its own size at once, and by two more in each second.
	const sizesPerSecond, maxGrowth = 2, 2
	size := from.Box.Size().Add(to.Box.Size()).Times(0.5)
	reach := 1 + sizesPerSecond*float64(to.At-from.At)/float64(mediatime.Second)
	growth := max(to.Box.Size().X/from.Box.Size().X, from.Box.Size().X/to.Box.Size().X)
	return max(to.Box.Centre().Sub(from.Box.Centre()).Div(size).Length()/reach, (growth-1)/(maxGrowth-1))
}

func newTrack(sightings []Sighting, shot mediatime.Range) Track {
	return Track{Shot: shot, Confidence: confidence(sightings)}.seenAt(steadied(sightings))
}

// seenAt returns the track with some sightings, and a margin at each end of them.
func (t Track) seenAt(sightings []Sighting) Track {
	t.Seen = mediatime.Range{Start: sightings[0].At, End: last(sightings).At + 1}
	t.Span = mediatime.Range{Start: sightings[0].At - margin, End: last(sightings).At + margin}.Intersect(t.Shot)
	t.Sightings = withMargins(sightings, t.Span)
	return t
}

// Extended returns a video's track with more sightings, in any order, from before or after those in which it was seen.
func (t Track) Extended(more []Sighting) Track {
	own := slices.DeleteFunc(slices.Clone(t.Sightings), func(s Sighting) bool { return !t.Seen.Contains(s.At) })
	return t.seenAt(slices.SortedFunc(slices.Values(append(own, more...)), func(a, b Sighting) int { return cmp.Compare(a.At, b.At) }))
}

// confidence is the mean of the better half of the scores, since a real face is often turned away or blurred.
// It is less for what was seen only for a moment.
func confidence(sightings []Sighting) float64 {
	const doubt = 0.25
	var scores []float64
	for _, sighting := range sightings {
		if sighting.Score > 0 {
			scores = append(scores, sighting.Score)
		}
	}
	slices.Sort(scores)
	better, total := scores[len(scores)/2:], 0.0
	for _, score := range better {
		total += score
	}
	return total / (float64(len(better)) + doubt)
}

// steadied gives each box the mean size of those around it. The detector's sizes flicker far more than a face's does.
func steadied(sightings []Sighting) []Sighting {
	out := slices.Clone(sightings)
	for i, sighting := range sightings {
		radius := min(2, i, len(sightings)-1-i)
		var half raster.Point
		for _, other := range sightings[i-radius : i+radius+1] {
			half = half.Add(other.Box.Size().Times(0.5 / float64(2*radius+1)))
		}
		out[i].Box = raster.Rect{Min: sighting.Box.Centre().Sub(half), Max: sighting.Box.Centre().Add(half)}
	}
	return out
}

// guessesBetween returns sightings with no score for the time between two trails, if the face was missed there.
func guessesBetween(end, start Sighting) (guesses []Sighting) {
	if start.At-end.At < unseen {
		return nil
	}
	for at := end.At + face.Interval; at < start.At-face.Interval/2; at += face.Interval {
		guesses = append(guesses, Sighting{At: at, Box: boxAlong(end, start, at)})
	}
	return guesses
}

// withMargins carries a face on as it was going to both ends of a span. That is only a guess where it was missed.
func withMargins(sightings []Sighting, span mediatime.Range) (all []Sighting) {
	// baseline is over how many sightings the motion at an end is measured.
	baseline := min(3, len(sightings)-1)
	carried := func(inner, outer Sighting, at mediatime.Ticks) Sighting {
		onward := Sighting{At: at, Box: boxAlong(inner, outer, at)}
		if max(at-outer.At, outer.At-at) < unseen {
			onward.Score = outer.Score
		}
		return onward
	}
	if span.Start < sightings[0].At {
		all = append(all, carried(sightings[baseline], sightings[0], span.Start))
	}
	all = append(all, sightings...)
	if last(sightings).At < span.End-1 {
		all = append(all, carried(sightings[len(sightings)-1-baseline], last(sightings), span.End-1))
	}
	return all
}
