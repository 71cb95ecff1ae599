package fcpxml

import (
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// fillerSuffix ends the name of a clip that only makes up the last frame of the one before.
const fillerSuffix = " (last frame)"

// clampToMedia keeps every clip from running past its media, which Final Cut rejects. In caskfilm one may, by up to half a frame,
// where the media has another rate. Such a picture ends a frame early, and its last frame follows, so that nothing moves or flashes.
//
//	media   [ A      ]
//	before  [ A        ][ B ]
//	after   [ A    ][ a][ B ]
func clampToMedia(track model.Track, rate mediatime.Rate) model.Track {
	frame := rate.Frame()
	items := slices.Clone(track.Items)
	kept := make([]model.Item, 0, len(track.Items))
	for i := range items {
		item, outgoing := items[i], items[i].Outgoing()
		over := item.SourceOf(item.SpanWithHandles()).End - item.AvailableLength()
		var filler []model.Item
		switch {
		case over <= 0 || over >= frame || item.IsStatic() || item.Retimed():
		case outgoing.After > 0:
			outgoing.After -= frame
		case item.Length == frame:
			item.In = max(item.In-over, 0)
		case outgoing.Before > 0:
			outgoing.Before -= frame
			item.Placed = item.Part(span{Start: item.Start, End: item.End() - frame})
			items[i+1].Placed = items[i+1].Part(span{Start: item.End(), End: items[i+1].End()})
		case track.Kind == timeline.Audio: // sound need not end on a frame
			item.Length -= over
		default:
			last := item.Slice(span{Start: item.End() - frame, End: item.End()})
			last.Name, last.In, last.IsFiller = item.Name+fillerSuffix, last.In-over, true
			last.Muted, last.PictureFade = true, timeline.Fades{}
			last.Disabled = last.Disabled || item.PictureFade.Out.Length > 0 // a fade ends on a frame that shows nothing
			filler = []model.Item{last}
			item.Length -= frame
		}
		item.Transition = nil
		if outgoing.Length() > 0 {
			item.Transition = model.Dissolve(outgoing)
		}
		kept = append(append(kept, item), filler...)
	}
	track.Items = kept
	return track.PairTransitions()
}

// isFiller reports whether an element is what clampToMedia put after another.
func (r reader) isFiller(e, before *xmltree.Element) bool {
	return strings.HasSuffix(e.Attr("name"), fillerSuffix) && e.Attr("ref") == before.Attr("ref") &&
		r.time(e, "duration", 0) == r.frameRate.Frame()
}
