package tracking

import (
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/library/tracking"
	"caskfilm/media/mediatime"
)

// showLost lists the stretches in which a thing was not seen. It is told what is done where there is a guess, and where there is none.
// Where they are very many, those that are close are listed as one, so that none is left out.
func showLost(unseen []tracking.Stretch, guessed, absent string) (shown []edit.LostStretch) {
	const most = 60
	why := map[tracking.State]string{
		tracking.Lost: guessed, tracking.Outside: "out of the picture: " + absent, tracking.OtherShot: "past a cut: " + absent,
	}
	slices.SortStableFunc(unseen, func(a, b tracking.Stretch) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	for near := mediatime.Ticks(0); near == 0 || len(shown) > most; near = max(2*near, mediatime.Second/4) {
		shown = nil
		latest := map[tracking.State]int{}
		for _, s := range unseen {
			if i, ok := latest[s.State]; ok && s.Span.Start <= mediatime.Ticks(shown[i].Out)+near {
				shown[i].Out = max(shown[i].Out, edit.Seconds(s.Span.End))
				continue
			}
			latest[s.State] = len(shown)
			in, out := edit.Seconds(max(s.Span.Start, 0)), edit.Seconds(s.Span.End)
			shown = append(shown, edit.LostStretch{In: in, Out: out, Why: why[s.State]})
		}
	}
	return shown
}
