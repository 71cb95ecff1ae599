package framing

import (
	"image"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/subject"
	"caskfilm/media/effect"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// layer is how a clip lies in its frame at one time. Its rectangles are in fractions of the frame.
type layer struct {
	timeline.Placed
	// toFrame maps fractions of its picture.
	toFrame raster.Affine
	// area is what is seen of the picture, and filled includes any blurred fill around that.
	area, filled raster.Rect
	// opaque is set if it hides what lies under it.
	opaque bool
}

// pictureOf returns the size of what a clip plays, and whether that has transparent parts. A graphic is as large as its cell.
func pictureOf(v edit.View, clip timeline.Clip) (size image.Point, alpha bool) {
	if inner, nested := v.Timelines.All.Get(clip.Nested); nested {
		return inner.Format.Size(), false
	}
	if asset, _ := v.Assets.Get(clip.Asset); asset.Media.Picture != nil {
		return edit.DisplaySize(asset), asset.Media.Picture.Alpha
	}
	frame := frameOf(v, clip)
	return clip.Fit.Place(frame, frame).Cell.Size(), true
}

func frameOf(v edit.View, clip timeline.Clip) image.Point {
	return v.Timelines.TimelineOf(clip.Track).Format.Size()
}

func rectOf(size image.Point) raster.Rect { return raster.Rect{Max: raster.PointOf(size)} }

// newLayer lays a picture over a box, with no pixels, for modifiers to place.
func newLayer(picture image.Point, box raster.Rect, cell image.Point) raster.Layer {
	whole := rectOf(picture)
	place := raster.RectToRect(whole, box)
	return raster.Layer{Transform: place, Crop: whole, Extent: whole, Shown: place.Inverse().Bounds(rectOf(cell)), Opacity: 1}
}

func layerOf(v edit.View, clip timeline.Placed, at mediatime.Ticks) layer {
	const seeThrough = 0.7
	picture, alpha := pictureOf(v, clip.Clip)
	frame, track := frameOf(v, clip.Clip), v.Timelines.TrackOf(clip.Clip)
	placed, room := placeInCell(clip, picture, frame, at)
	track.Modifiers.Place(&placed, room.Size(), at)
	fromCell := raster.Translation(raster.PointOf(room.Min)).Then(raster.RectToRect(rectOf(frame), raster.Unit))
	cell, toFrame := fromCell.Bounds(rectOf(room.Size())), placed.Transform.Then(fromCell)
	l := layer{Placed: clip, toFrame: raster.RectToRect(raster.Unit, rectOf(picture)).Then(toFrame)}
	l.area = toFrame.Bounds(placed.Crop).Intersect(cell)
	l.filled = l.area
	if clip.Fit.HasBlurredFill(picture, frame) {
		l.filled = cell
	}
	cutOut := func(m effect.Modifier) bool {
		return !m.Off && (m.Kind == effect.Mask || m.Kind == effect.ChromaKey || m.Blends())
	}
	l.opaque = !alpha && placed.Opacity > seeThrough && !slices.ContainsFunc(clip.Modifiers, cutOut)
	return l
}

// FrameMap maps fractions of a clip's picture to those of the frame, at a time.
func FrameMap(v edit.View, clip timeline.Placed, at mediatime.Ticks) raster.Affine {
	return layerOf(v, clip, at).toFrame
}

// CellMap maps them to those of the clip's cell, as its own modifiers leave it.
func CellMap(v edit.View, clip timeline.Placed, at mediatime.Ticks) raster.Affine {
	picture, _ := pictureOf(v, clip.Clip)
	placed, cell := placeInCell(clip, picture, frameOf(v, clip.Clip), at)
	return raster.RectToRect(raster.Unit, rectOf(picture)).Then(placed.Transform).Then(raster.RectToRect(rectOf(cell.Size()), raster.Unit))
}

func placeInCell(clip timeline.Placed, picture, frame image.Point, at mediatime.Ticks) (placed raster.Layer, cell image.Rectangle) {
	placing := clip.Fit.Place(picture, frame)
	placed = newLayer(picture, placing.Uncropped(), placing.Cell.Size())
	clip.Modifiers.Place(&placed, placing.Cell.Size(), clip.KeyTime(at))
	return placed, placing.Cell
}

// fillsFrame reports whether next to nothing under the layer can be seen.
func (l layer) fillsFrame() bool { return l.opaque && framing.Area(l.filled) > 0.9 }

// layersAt lists the pictures of a film at a time from the top down, as far as one that hides the rest.
func layersAt(v edit.View, film id.Timeline, at mediatime.Ticks) (layers []layer) {
	for _, track := range slices.Backward(v.Timelines.TracksOf(film)) {
		clip, ok := v.Timelines.ClipAt(track.ID, at)
		if !ok || !clip.Outputs(effect.Picture, track) {
			continue
		}
		l := layerOf(v, clip, at)
		if clip.Title != nil {
			l.opaque = clip.Title.HidesPicture()
		} else if clip.Shape != nil {
			l.opaque = clip.Shape.HidesPicture()
		}
		if layers = append(layers, l); l.fillsFrame() {
			break
		}
	}
	return layers
}

// sighting is a face in a film, in fractions of the frame.
type sighting struct {
	framing.Face
	// in shows it, and over are the layers above that.
	in   layer
	over []layer
	// whole is set if the footage has all of it.
	whole bool
}

// shown is the share of the face that its clip's crop keeps.
func (s sighting) shown() float64 {
	return framing.Area(s.Box.Intersect(s.in.area)) / framing.Area(s.Box)
}

// hiddenBy returns the share of the face that lies under an area.
func (s sighting) hiddenBy(area raster.Rect) float64 {
	return framing.Area(s.Box.Intersect(area)) / framing.Area(s.Box)
}

// visible reports whether a viewer sees enough of the face to mind what covers it.
func (s sighting) visible() bool {
	const minHeight = 0.04
	hides := func(l layer) bool { return l.opaque && s.hiddenBy(l.filled) > 0.9 }
	return s.shown() > 0.3 && s.Box.Size().Y >= minHeight && !slices.ContainsFunc(s.over, hides)
}

// sightings lists the faces in the footage that a film plays at some moment in a short span, even those that are cropped away.
func (o *Observer) sightings(v edit.View, film id.Timeline, moment mediatime.Range) (found []sighting) {
	const edge = 0.01
	layers := layersAt(v, film, middleOf(moment))
	for i, l := range layers {
		faces, at := o.facesIn(v, l.Placed, moment)
		l = o.steadiedLayer(v, l.Placed, at)
		for _, face := range faces {
			whole := face.Box.Intersect(raster.Unit.Outset(-edge)) == face.Box
			found = append(found, sighting{Face: face.Mapped(l.toFrame), in: l, over: layers[:i], whole: whole})
		}
	}
	return found
}

// visibleFaces lists those that a viewer sees.
func (o *Observer) visibleFaces(v edit.View, film id.Timeline, moment mediatime.Range) (faces []framing.Face) {
	for _, seen := range o.sightings(v, film, moment) {
		if seen.visible() {
			faces = append(faces, seen.Face)
		}
	}
	return faces
}

// facesIn returns those in what a clip plays at some moment in a short span, in fractions of its picture, and the moment.
func (o *Observer) facesIn(v edit.View, clip timeline.Placed, moment mediatime.Range) (faces []framing.Face, at mediatime.Ticks) {
	moment = moment.Intersect(clip.Span())
	played := sourceOf(v, clip, moment)
	if clip.Nested != "" {
		return o.visibleFaces(v, clip.Nested, played), middleOf(moment)
	}
	asset, _ := v.Assets.Get(clip.Asset)
	if !isFootage(asset) {
		return nil, middleOf(moment)
	}
	seen := o.glance(excerpt{asset: asset.ID, span: played})
	for _, box := range seen.faces {
		faces = append(faces, subject.FaceOf(box).Mapped(AssetMap(asset, seen.at)))
	}
	if isStill(v, clip) {
		return faces, middleOf(moment)
	}
	return faces, min(max(clip.TimeOf(seen.at), moment.Start), moment.End-1)
}

// AssetMap is what an asset's own modifiers do to fractions of its picture.
func AssetMap(asset library.Asset, at mediatime.Ticks) raster.Affine {
	size := edit.DisplaySize(asset)
	placed, toPixels := newLayer(size, rectOf(size), size), raster.RectToRect(raster.Unit, rectOf(size))
	asset.Modifiers.Place(&placed, size, at)
	return toPixels.Then(placed.Transform).Then(toPixels.Inverse())
}

// isFootage reports whether an asset is a picture that a camera may have taken.
func isFootage(asset library.Asset) bool {
	media := asset.Media
	return media.Picture != nil && media.Linked == nil && (media.Kind == library.Video || media.Kind == library.Image)
}

func isStill(v edit.View, clip timeline.Placed) bool {
	return clip.FreezeAt != nil || v.ExtentOf(clip).Still
}

// sourceOf returns the source time that a clip shows in a span.
func sourceOf(v edit.View, clip timeline.Placed, span mediatime.Range) mediatime.Range {
	switch {
	case clip.FreezeAt != nil:
		return mediatime.Span(*clip.FreezeAt, 1)
	case v.ExtentOf(clip).Still:
		return mediatime.Span(0, mediatime.Second)
	}
	return clip.SourceOf(span)
}

// moments divides a span evenly: into parts of about some length, but no fewer and no more than two counts.
func moments(span mediatime.Range, each mediatime.Ticks, fewest, most int) (parts []mediatime.Range) {
	count := mediatime.Ticks(min(max(int(span.Length()/each), fewest), most))
	for n := range count {
		part := mediatime.Range{Start: span.Start + span.Length().Scaled(n, count), End: span.Start + span.Length().Scaled(n+1, count)}
		if !part.Empty() {
			parts = append(parts, part)
		}
	}
	return parts
}
