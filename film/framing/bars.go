package framing

import (
	"slices"

	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/media/effect"
	"caskfilm/media/framing"
	"caskfilm/timeline"
)

// Barred is a clip whose fit leaves most of the frame black.
type Barred struct {
	timeline.Placed
	// Black is that share of the frame.
	Black float64
}

// MostlyBars lists them. A picture that has been made small, or that lies on a background or another picture, is meant to be so.
func MostlyBars(film compile.Subject) (found []Barred) {
	if film.Timeline.Background != nil {
		return nil
	}
	v := edit.ViewOfSubject(film)
	for _, clip := range picturesOf(v, film.Timeline.ID) {
		plain := clip.Fit.Pin == nil && clip.Fit.Cell == nil && !slices.ContainsFunc(clip.Modifiers, movesPicture)
		if !plain || clip.IsGraphic() || !clip.Outputs(effect.Picture, v.Timelines.TrackOf(clip.Clip)) {
			continue
		}
		layers := slices.DeleteFunc(layersAt(v, film.Timeline.ID, middleOf(clip.Span())), func(l layer) bool { return !l.opaque })
		if len(layers) != 1 || layers[0].ID != clip.ID {
			continue
		}
		if black := 1 - framing.Area(layers[0].filled); black > 0.5 {
			found = append(found, Barred{Placed: clip, Black: black})
		}
	}
	return found
}
