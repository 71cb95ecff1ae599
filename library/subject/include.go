package subject

import (
	"cmp"
	"slices"

	"caskfilm/library/faces"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Placing says how one picture is shown within another.
type Placing struct {
	// Span is when it is shown, and TimeOf converts its own times.
	Span   mediatime.Range
	TimeOf func(mediatime.Ticks) mediatime.Ticks
	// MapAt takes fractions of it to fractions of the other.
	MapAt func(mediatime.Ticks) raster.Affine
}

// Include adds the study of a picture that is shown after those that were added before, as a timeline's clips are.
func (s *Study) Include(inner Study, placing Placing) {
	s.Cuts = append(s.Cuts, placing.Span.Start)
	for _, cut := range inner.Cuts {
		if at := placing.TimeOf(cut - inner.Lead).Ceil(s.Frame); placing.Span.Contains(at) {
			s.Cuts = append(s.Cuts, at)
		}
	}
	slices.Sort(s.Cuts)
	for _, p := range inner.People {
		if placed := p.placed(placing); !placed.Span.Empty() {
			s.People = append(s.People, placed)
		}
	}
	const hairline = 0.02
	whole := placing.MapAt(placing.Span.Start).Bounds(raster.Unit)
	if whole.Min.Length()+whole.Max.Sub(raster.Unit.Max).Length() > hairline {
		return // its strips are not ours
	}
	first := len(s.Activity)
	for _, activity := range inner.Activity {
		if activity.At = placing.TimeOf(activity.At); placing.Span.Contains(activity.At) {
			s.Activity = append(s.Activity, activity)
		}
	}
	slices.SortFunc(s.Activity[first:], func(a, b Activity) int { return cmp.Compare(a.At, b.At) })
}

func (p Person) placed(placing Placing) (placed Person) {
	placed.Span = mediatime.Between(placing.TimeOf(p.Span.Start), placing.TimeOf(p.Span.End)).Intersect(placing.Span)
	for _, seen := range p.Sightings {
		at := placing.TimeOf(seen.At)
		placed.Sightings = append(placed.Sightings, faces.Sighting{At: at, Box: placing.MapAt(at).Bounds(seen.Box), Score: seen.Score})
	}
	for _, key := range p.Speaking {
		placed.Speaking = append(placed.Speaking, anim.Key{Time: placing.TimeOf(key.Time), Value: key.Value})
	}
	if placing.TimeOf(p.Span.End) < placing.TimeOf(p.Span.Start) {
		slices.Reverse(placed.Sightings)
		slices.Reverse(placed.Speaking)
	}
	return placed
}
