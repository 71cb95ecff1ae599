package mix

import (
	"caskfilm/library/decode"
)

// Remixer returns the mix of some samples of a nested timeline, from the first up to the last.
type Remixer func(source decode.SourceID, from, to int64) Mix

// shareRetimes has each run of joined regions retimed as one. Where a stretch puts its grains depends on all that it has played,
// so two that started apart would not meet in phase.
func shareRetimes(joins []join, remix Remixer) {
	next, follows := map[*Region]edge{}, map[*Region]bool{}
	for _, j := range joins {
		next[j.end.region], follows[j.start.region] = j.start, true
	}
	for _, j := range joins {
		if follows[j.end.region] || j.end.region.Retime.asShot() {
			continue
		}
		run := []edge{j.end}
		for start, ok := j.start, true; ok; start, ok = next[start.region] {
			run = append(run, start)
		}
		shareRetime(run, remix)
	}
}

// opening is when in the film the region's preroll starts.
func (e edge) opening() int64 { return e.origin + e.region.Start - e.region.Preroll }

// shareRetime makes the regions of some edges play, at normal speed, their parts of one nested mix that does the retiming.
func shareRetime(run []edge, remix Remixer) {
	first, last := run[0], run[len(run)-1]
	length := last.origin + last.region.End + last.region.Preroll - first.opening()
	whole := Region{Source: first.region.Source, Retime: first.region.Retime, End: length, Levels: []Level{{}}}
	whole.SoftStart, whole.SoftEnd = true, true
	whole.From = min(first.region.NestedFrom+first.region.From, last.region.NestedFrom+last.region.From)
	whole.To = whole.From + whole.Retime.Consumes(length)
	if first.region.Nested != nil {
		whole.Nested = new(remix(whole.Source, whole.From, whole.To))
		whole.Nested.JoinSplits(remix)
		whole.From, whole.To = 0, whole.To-whole.From
	}
	shared := &Mix{Samples: length, Buses: []Bus{{Regions: []Region{whole}}}}
	for _, e := range run {
		v := e.region
		v.Nested, v.Retime = shared, Retime{}
		v.From = e.opening() - first.opening()
		v.To = v.From + v.End - v.Start + 2*v.Preroll
	}
}
