package interchange

import (
	"math"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Limits on a file, so that a small one cannot cost much time or memory.
const (
	maxBytes = 64 << 20
	// maxNodes counts XML elements or JSON objects, and maxDepth how far they are inside each other.
	maxNodes = 2_000_000
	maxDepth = 100
	// maxItems counts an item each time that a reference or a container repeats it.
	maxItems = 200_000
	// maxTracks is for a timeline together with those that it nests.
	maxTracks = 2000
	// maxTime is beyond any timecode, and small enough that sums cannot overflow.
	maxTime = 1000 * mediatime.Hour
)

// reading is the state that all readers share. The first failure sticks, so that a reader can go on without checking each number.
type reading struct {
	rates    Rates
	lost     Omissions
	warnings []string
	err      error
	// guessed means that neither the file nor the user gave its rate.
	guessed bool

	files map[fileKey]*Media
	spent int
}

type fileKey struct {
	path  string
	start ticks
}

func newReading(rates Rates) *reading { return &reading{rates: rates, files: map[fileKey]*Media{}} }

func (r *reading) refuse(code fault.Code, format string, args ...any) {
	if r.err == nil {
		r.err = fault.New(code, format, args...)
	}
}

func (r *reading) fail(format string, args ...any) { r.refuse(fault.InvalidArgument, format, args...) }

func (r *reading) checkSize(nodes, depth int) {
	if depth > maxDepth {
		r.refuse(fault.OutOfRange, "it is nested more than %d deep, which is the limit", maxDepth)
	} else if nodes > maxNodes {
		r.refuse(fault.OutOfRange, "it has more than %d elements, which is the limit", maxNodes)
	}
}

// spend counts items, and reports whether to go on.
func (r *reading) spend(items int) bool {
	if r.spent += items; r.spent > maxItems {
		r.refuse(fault.OutOfRange, "it unfolds into more than %d items, which is the limit", maxItems)
	}
	return r.err == nil
}

// file returns the one description that all uses of a file share.
func (r *reading) file(media Media) *Media {
	key := fileKey{media.Path, media.Start}
	if r.files[key] == nil {
		media.Still = media.Still || looksStill(media.Path)
		r.files[key] = &media
	}
	return r.files[key]
}

// number reads a decimal. None at all is zero.
func (r *reading) number(what, text string) float64 {
	if text = strings.TrimSpace(text); text == "" {
		return 0
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) < 1e18) {
		r.fail("%s is %.40q, which is not a usable number", what, text)
		return 0
	}
	return value
}

// frames turns a count, which may have a fraction, into a time. Whole counts are exact.
func (r *reading) frames(count float64, rate mediatime.Rate) ticks {
	if r.err != nil {
		return 0
	} else if !(math.Abs(count) < 1e15) {
		return r.bounded(mediatime.Forever)
	}
	whole, fraction := math.Modf(count)
	return r.bounded(rate.Time(int64(whole)) + ticks(math.Round(fraction*float64(rate.Frame()))))
}

func (r *reading) bounded(t ticks) ticks {
	if t.Abs() > maxTime {
		r.refuse(fault.OutOfRange, "it has a time of over %d hours", maxTime/mediatime.Hour)
		return 0
	}
	return t
}

// rate reads a number of units a second. After a failure it still returns one that can be divided by.
func (r *reading) rate(perSecond float64) mediatime.Rate {
	rate, err := mediatime.ParseRate(strconv.FormatFloat(perSecond, 'f', 6, 64))
	if err != nil || perSecond > float64(mediatime.Second) {
		r.fail("%v is not a frame rate", perSecond)
		return mediatime.DefaultFormat.Rate
	}
	return rate
}

// marked adds markers whose times are those of a clip's source, where the clip plays that part.
func (r *reading) marked(markers, own []timeline.Marker, clip timeline.Placed) []timeline.Marker {
	for _, marker := range own {
		if window := clip.Window(); marker.Start < window.Start || marker.Start > window.End {
			r.lost.Add(lostMarkers, marker.Name)
			continue
		}
		place := clip.SpanOf(mediatime.Span(marker.Start, r.bounded(marker.Length)))
		marker.Start, marker.Length = place.Start, place.Length()
		markers = append(markers, marker)
	}
	r.spend(len(own))
	return markers
}

// generated turns an item that has no file into a title: its text if it has any, or else a disabled one that holds its place.
func (r *reading) generated(item Item, text string, kind timeline.TrackKind) []Item {
	switch text = strings.TrimSpace(text); {
	case kind == timeline.Audio:
		r.lost.Add(lostTones, item.Name)
		return nil
	case text == "":
		r.lost.Add(lostGenerators, item.Name)
		item.Disabled = true
	default:
		r.lost.Add(lostTitleLooks, text)
		item.Name = text
	}
	return []Item{item}
}

// transitionNamed notes a transition that will not look as it did.
func (r *reading) transitionNamed(name string) {
	plain := strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(name))
	same := plain == "" || strings.Contains(plain, "crossfade") || plain == "crossdissolve" || plain == "smptedissolve" || plain == "constantpower"
	r.lost.addIf(!same, lostKinds, name)
}
