package framing

import (
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/library"
	"caskfilm/media/anim"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// DefaultFit returns what an editor would do with a new clip whose picture has another shape than its frame.
func DefaultFit(v edit.View, clip timeline.Clip) timeline.Fit {
	// These are the least of a picture that is kept. 4:3 and 16:9 keep three quarters of each other, and 9:16 a third of 16:9.
	const anywhere, inTallFrame = 0.74, 0.3
	picture, alpha := pictureOf(v, clip)
	frame := frameOf(v, clip)
	window, crops := timeline.Fit{Mode: timeline.Cover}.Window(picture, frame)
	asset, _ := v.Assets.Get(clip.Asset)
	switch {
	case !crops || alpha || v.Timelines.TrackOf(clip).Kind != timeline.Video:
		return timeline.Fit{}
	case clip.Nested != "" || asset.Media.Linked != nil || isDrawn(asset):
		return timeline.Fit{Mode: timeline.Blurred} // a design needs its edges
	case window.Size >= anywhere || frame.Y >= frame.X && window.Size >= inTallFrame:
		return timeline.Fit{Mode: timeline.Cover}
	}
	return timeline.Fit{Mode: timeline.Blurred}
}

// SetDefaultFit gives a clip that fit, and returns it.
func SetDefaultFit(e *edit.Edit, clip timeline.Placed) timeline.Placed {
	if fit := DefaultFit(e.View, clip.Clip); fit != clip.Fit {
		clip.Fit = fit
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.Fit = fit })
	}
	return clip
}

// isDrawn reports whether a picture is in a format for screenshots, slides and diagrams.
func isDrawn(asset library.Asset) bool {
	return asset.Media.Picture != nil && slices.Contains([]string{"png", "gif", "bmp", "svg"}, asset.Media.Picture.Codec)
}

// FrameNew aims the crops of some new clips, in a few seconds at most. Short ones follow their subject, and stills stand on it.
// Long ones stand on the main face of a few frames, until a job has watched them.
func (o *Observer) FrameNew(e *edit.Edit, clips []timeline.Placed) {
	const affordable, spare = 60 * mediatime.Second, 4 * mediatime.Second
	var videos []timeline.Placed
	var effort float64
	for _, clip := range clips {
		window, crops := WindowOf(e.View, clip)
		if !crops || clip.Fit.Focus != nil {
			continue
		}
		if isStill(e.View, clip) {
			if centre, ok := o.mainCentre(e.View, clip, window, 1); ok {
				setPath(e, clip, window, anim.Keys{{Value: centre}})
			}
			continue
		}
		videos = append(videos, clip)
		effort += float64(clip.SourceRange().Length()+spare) * effortOf(e.View, clip.Clip)
	}
	if effort <= float64(affordable) {
		_ = o.follow(e, videos, spare) // media that cannot be read is cropped about its middle
		return
	}
	const glances = 7
	for _, clip := range videos {
		window, _ := WindowOf(e.View, clip)
		centre, _ := o.mainCentre(e.View, clip, window, max(glances/len(videos), 1))
		setPath(e, clip, window, anim.Keys{{Value: centre}})
		o.standIns = append(o.standIns, standIn{clip: clip, centre: centre})
	}
}

// Refit frames a clip whose media has been swapped. It keeps a fit that was chosen for the old media.
func (o *Observer) Refit(e *edit.Edit, was, now timeline.Placed) {
	if now.SourceName() == was.SourceName() && !was.Follows() {
		return
	}
	if was.Fit == DefaultFit(e.View, was.Clip) {
		now = SetDefaultFit(e, now)
	}
	o.FrameNew(e, []timeline.Placed{now})
}

// mainCentre returns where a crop has the main face in most of some frames, or else the middle.
func (o *Observer) mainCentre(v edit.View, clip timeline.Placed, window framing.Window, glances int) (centre float64, ok bool) {
	var centres []float64
	for _, moment := range moments(clip.Span(), clip.Length, glances, glances) {
		faces, _ := o.facesIn(v, clip, moment)
		if face, ok := mainFace(faces, window.Holds); ok {
			centres = append(centres, min(max(window.OnFace(face).Centre, 0), 1))
		}
	}
	if len(centres) == 0 {
		return 0.5, false
	}
	slices.Sort(centres)
	return rounded(centres[len(centres)/2]), true
}

// mainFace returns the largest face, together with those of about its size that fit in beside it.
func mainFace(faces []framing.Face, fit func(framing.Face) bool) (main framing.Face, ok bool) {
	const alikeInSize = 0.6
	if len(faces) == 0 {
		return main, false
	}
	height := func(box raster.Rect) float64 { return box.Size().Y }
	largest := slices.MaxFunc(faces, func(a, b framing.Face) int { return cmp.Compare(height(a.Box), height(b.Box)) })
	main = largest
	for _, face := range faces {
		if both := main.Union(face); height(face.Box) >= alikeInSize*height(largest.Box) && fit(both) {
			main = both
		}
	}
	return main, true
}
