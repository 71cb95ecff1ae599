package framing

import (
	"cmp"
	"slices"

	"caskfilm/captions"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/burnin"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// Fault is a face that a viewer cannot see whole.
type Fault struct {
	// Clip has the face.
	Clip id.Clip
	// ByClip or ByCaptions covers it. With neither, it is cut off.
	ByClip     id.Clip
	ByCaptions id.Captions
}

// SeenFault is one with the time at which it was seen.
type SeenFault struct {
	Fault
	Span mediatime.Range
}

// Inspector looks for faults in the frames of a film where there could be one.
type Inspector struct {
	film    compile.Subject
	view    edit.View
	fonts   *draw.Fonts
	moments []moment
	burned  []burnedCaption
}

// moment is a short span to look at, within the longer one that is in doubt.
type moment struct{ span, within mediatime.Range }

type burnedCaption struct {
	track   captions.Track
	caption captions.Caption
}

// NewInspector chooses the moments to look at. Their number is bounded, however long the film.
func NewInspector(film compile.Subject, fonts *draw.Fonts) *Inspector {
	const each, mostInClip, mostOfClips, mostOfCaptions = 2 * mediatime.Second, 12, 30, 10
	in := &Inspector{film: film, view: edit.ViewOfSubject(film), fonts: fonts}
	var ofClips, ofCaptions []moment
	for _, clip := range picturesOf(in.view, film.Timeline.ID) {
		if !in.mayHarm(clip) {
			continue
		}
		for _, span := range moments(clip.Span(), each, 1, mostInClip) {
			ofClips = append(ofClips, moment{span: span, within: clip.Span()})
		}
	}
	captioner := compile.NewCaptioner(film, fonts)
	for _, track := range captioner.DeliveredTracks(film.Timeline.ID, captions.Burned) {
		shown, _, _ := captioner.Shown(track, mediatime.Span(0, film.Duration())) // captions_check reports a font that is missing
		for _, caption := range shown {
			in.burned = append(in.burned, burnedCaption{track: track, caption: caption})
			ofCaptions = append(ofCaptions, moment{span: caption.Span, within: caption.Span})
		}
	}
	in.moments = slices.Concat(spread(ofClips, mostOfClips), spread(ofCaptions, mostOfCaptions))
	return in
}

// spread keeps at most some number of moments, evenly. It takes one of each span in doubt before a second of any.
func spread(all []moment, most int) (kept []moment) {
	if len(all) <= most {
		return all
	}
	var groups [][]moment
	for _, m := range all {
		if last := len(groups) - 1; last >= 0 && groups[last][0].within == m.within {
			groups[last] = append(groups[last], m)
		} else {
			groups = append(groups, []moment{m})
		}
	}
	for _, group := range evenly(groups, most) {
		kept = append(kept, evenly(group, max(most/len(groups), 1))...)
	}
	return kept
}

func evenly[T any](all []T, most int) (kept []T) {
	count := min(len(all), most)
	for n := range count {
		kept = append(kept, all[(2*n+1)*len(all)/(2*count)])
	}
	return kept
}

// mayHarm reports whether a clip crops its picture, or lies over a part of another's.
func (in *Inspector) mayHarm(clip timeline.Placed) bool {
	if !clip.Outputs(effect.Picture, in.view.Timelines.TrackOf(clip.Clip)) || clip.Shape != nil {
		return false
	}
	const hairline = 0.02
	cropped := func(at mediatime.Ticks) bool {
		l := layerOf(in.view, clip, at)
		return framing.Area(l.area) < (1-hairline)*framing.Area(l.toFrame.Bounds(raster.Unit))
	}
	middle := middleOf(clip.Span())
	layers := layersAt(in.view, in.film.Timeline.ID, middle)
	overlies := slices.ContainsFunc(layers[:max(len(layers)-1, 0)], func(l layer) bool { return l.ID == clip.ID })
	_, steadied := stabiliserOf(in.view, clip)
	return overlies || steadied || clip.Modifiers.MaxScale() > 1 || cropped(middle)
}

// Faults lists them in order of time. Each has been seen in two frames, so that a face in passing is not one.
func (in *Inspector) Faults(o *Observer) (found []SeenFault) {
	const apart = 2 * mediatime.Second / 5
	for _, m := range in.moments {
		for _, fault := range in.faultsAt(o, m.span) {
			if i := slices.IndexFunc(found, func(seen SeenFault) bool { return seen.Fault == fault }); i >= 0 {
				found[i].Span = found[i].Span.Hull(m.span)
				continue
			}
			middle := middleOf(m.span)
			again := []mediatime.Range{mediatime.Span(middle+apart, 1), mediatime.Span(middle-apart, 1)}
			if slices.ContainsFunc(again, func(span mediatime.Range) bool {
				span.Start = min(max(span.Start, m.within.Start), m.within.End-1)
				return slices.Contains(in.faultsAt(o, mediatime.Span(span.Start, 1)), fault)
			}) {
				found = append(found, SeenFault{Fault: fault, Span: m.span})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b SeenFault) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

func (in *Inspector) faultsAt(o *Observer, span mediatime.Range) (faults []Fault) {
	seen := o.sightings(in.view, in.film.Timeline.ID, span)
	for _, face := range seen {
		if isCutOff(face, seen) {
			faults = append(faults, Fault{Clip: face.in.ID})
		}
		if face.shown() > 0.5 {
			faults = append(faults, in.covers(face, middleOf(span))...)
		}
	}
	return faults
}

// isCutOff passes a face that is left out for the sake of another, that the camera cut off itself,
// or that is a little larger than the frame and fills it.
func isCutOff(face sighting, all []sighting) bool {
	const enough, alikeInSize, minHeight, closest = 0.8, 0.5, 0.06, 0.7
	room := face.in.area.Size().Div(face.Box.Size())
	possible := max(min(room.X, 1)*min(room.Y, 1), closest)
	hidden := slices.ContainsFunc(face.over, func(l layer) bool { return l.opaque && framing.Overlap(l.filled, face.in.area) > 0.4 })
	if face.shown() >= enough*possible || !face.whole || face.Box.Size().Y < minHeight || hidden {
		return false
	}
	return !slices.ContainsFunc(all, func(other sighting) bool {
		return other.shown() >= enough && other.Box.Size().Y >= alikeInSize*face.Box.Size().Y
	})
}

// covers lists what lies over a face at a time.
func (in *Inspector) covers(face sighting, at mediatime.Ticks) (faults []Fault) {
	// Text matters where it takes this much of a face, or lies mostly on it.
	const ofFace, ofText, minHeight = 0.12, 0.6, 0.06
	if face.Box.Size().Y < minHeight {
		return nil
	}
	covered := func(area raster.Rect) bool {
		return face.hiddenBy(area) > ofFace || framing.Overlap(face.Box, area) > ofText
	}
	for _, l := range face.over {
		var covering bool
		switch {
		case l.Title != nil:
			covering = face.visible() && covered(titleArea(in.view, in.fonts, l.Placed, at))
		case l.Shape == nil && l.Fit.Cell == nil && (l.opaque || l.Fit.Pin != nil):
			covering = covered(l.filled) && face.in.Fit.Cell == nil
		}
		if covering {
			faults = append(faults, Fault{Clip: face.in.ID, ByClip: l.ID})
		}
	}
	for _, burned := range in.burned {
		if burned.caption.Span.Contains(at) && face.visible() && covered(captionArea(in.film, in.fonts, burned.first())) {
			faults = append(faults, Fault{ByCaptions: burned.track.ID})
		}
	}
	return faults
}

func (b burnedCaption) first() burnin.Caption { return b.track.BurnIns(b.caption)[0].Caption }
