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
	frame, items, kept := rate.Frame(), slices.Clone(track.Items), make([]model.Item, 0, len(track.Items))
	for i := range items {
		item, exit := items[i], items[i].Outgoing()
		over := item.SourceOf(item.SpanWithHandles()).End - item.AvailableLength()
		var filler []model.Item
		switch {
		case over <= 0 || over >= frame || item.IsStatic() || item.Retimed():
		case exit.After > 0:
			exit.After -= frame
		case item.Length == frame:
			item.In = max(item.In-over, 0)
		case exit.Before > 0:
			exit.Before -= frame
			item.Placed = item.Part(span{Start: item.Start, End: item.End() - frame})
			items[i+1].Placed = items[i+1].Part(span{Start: item.End(), End: items[i+1].End()})
		case track.Kind == timeline.Audio: // sound need not end on a frame
			item.Length -= over
		default:
			last := item.Slice(span{Start: item.End() - frame, End: item.End()})
			last.Name, last.In, last.IsFiller = item.Name+fillerSuffix, last.In-over, true
			last.Muted, last.PictureFade = true, timeline.Fades{}
			last.Disabled = last.Disabled || item.PictureFade.Out.Length > 0 // a fade ends on a frame that shows nothing
			filler, item.Length = []model.Item{last}, item.Length-frame
		}
		if item.Transition = nil; exit.Length() > 0 {
			item.Transition = model.Dissolve(exit)
		}
		kept = append(append(kept, item), filler...)
	}
	track.Items = kept
	return track.Filter(func(model.Item) bool { return true })
}

// isFiller reports whether an element is what insideMedia put after another.
func (r reader) isFiller(e, before *xmltree.Element) bool {
	return strings.HasSuffix(e.Attr("name"), fillerSuffix) && e.Attr("ref") == before.Attr("ref") &&
		r.time(e, "duration", 0) == r.frameRate.Frame()
}
