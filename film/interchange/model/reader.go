package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Rates are for a file that does not state its own.
type Rates struct {
	// Given is the one that the user gave, and Likely is tried first without it.
	Given, Likely mediatime.Rate
	// Footage is that of its first video, which is tried next.
	Footage mediatime.Rate
}

// Reader is the state that all readers share. The first failure sticks, so that a reader can go on without checking each number.
type Reader struct {
	Rates    Rates
	Lost     Omissions
	Warnings []string
	Err      error
	// RateGuessed means that neither the file nor the user gave its rate.
	RateGuessed bool

	media     map[mediaKey]*Media
	itemCount int
}

type mediaKey struct {
	path  string
	start ticks
}

// NewReader starts the reading of one file.
func NewReader(rates Rates) *Reader { return &Reader{Rates: rates, media: map[mediaKey]*Media{}} }

// FailWith records an error, unless there is one already.
func (r *Reader) FailWith(code fault.Code, format string, args ...any) {
	if r.Err == nil {
		r.Err = fault.New(code, format, args...)
	}
}

// Fail records that the file is invalid.
func (r *Reader) Fail(format string, args ...any) { r.FailWith(fault.InvalidArgument, format, args...) }

// CheckSize fails if a document has too many nodes, or nests them too deep.
func (r *Reader) CheckSize(nodes, depth int) {
	if depth > maxDepth {
		r.FailWith(fault.OutOfRange, "it is nested more than %d deep, which is the limit", maxDepth)
	} else if nodes > maxNodes {
		r.FailWith(fault.OutOfRange, "it has more than %d elements, which is the limit", maxNodes)
	}
}

// CountItems counts some towards [MaxItems], and reports whether to go on.
func (r *Reader) CountItems(items int) bool {
	r.itemCount += items
	if r.itemCount > MaxItems {
		r.FailWith(fault.OutOfRange, "it unfolds into more than %d items, which is the limit", MaxItems)
	}
	return r.Err == nil
}

// InternMedia returns the one description that all uses of a file share.
func (r *Reader) InternMedia(media Media) *Media {
	key := mediaKey{media.Path, media.Start}
	if r.media[key] == nil {
		media.Still = media.Still || hasStillExtension(media.Path)
		r.media[key] = &media
	}
	return r.media[key]
}

// Number reads a decimal. None at all is zero.
func (r *Reader) Number(what, text string) float64 {
	text = strings.TrimSpace(text)
	if text == "" {
		return 0
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) < 1e18) {
		r.Fail("%s is %.40q, which is not a usable number", what, text)
		return 0
	}
	return value
}

// Frames turns a count, which may have a fraction, into a time. Whole counts are exact.
func (r *Reader) Frames(count float64, rate mediatime.Rate) ticks {
	if r.Err != nil {
		return 0
	}
	if !(math.Abs(count) < 1e15) {
		return r.Bounded(mediatime.Forever)
	}
	whole, fraction := math.Modf(count)
	return r.Bounded(rate.Time(int64(whole)) + ticks(math.Round(fraction*float64(rate.Frame()))))
}

// Bounded returns a time that is within [MaxTime]. For any other it fails, and returns zero.
func (r *Reader) Bounded(t ticks) ticks {
	if t.Abs() > MaxTime {
		r.FailWith(fault.OutOfRange, "it has a time of over %d hours", MaxTime/mediatime.Hour)
		return 0
	}
	return t
}

// Rate reads a number of units a second. After a failure it still returns one that can be divided by.
func (r *Reader) Rate(perSecond float64) mediatime.Rate {
	rate, err := mediatime.ParseRate(strconv.FormatFloat(perSecond, 'f', 6, 64))
	if err != nil || perSecond > float64(mediatime.Second) {
		r.Fail("%v is not a frame rate", perSecond)
		return mediatime.DefaultFormat.Rate
	}
	return rate
}

// AppendClipMarkers adds markers whose times are those of a clip's source, where the clip plays that part.
func (r *Reader) AppendClipMarkers(markers, own []timeline.Marker, clip timeline.Placed) []timeline.Marker {
	for _, marker := range own {
		if window := clip.SourceRange(); marker.Start < window.Start || marker.Start > window.End {
			r.Lost.Add(LostMarkers, marker.Name)
			continue
		}
		place := clip.SpanOf(mediatime.Span(marker.Start, r.Bounded(marker.Length)))
		marker.Start, marker.Length = place.Start, place.Length()
		markers = append(markers, marker)
	}
	r.CountItems(len(own))
	return markers
}

// Generator turns an item that has no file into a title: its text if it has any, or else a disabled one that holds its place.
func (r *Reader) Generator(item Item, text string, kind timeline.TrackKind) []Item {
	text = strings.TrimSpace(text)
	switch {
	case kind == timeline.Audio:
		r.Lost.Add(lostGeneratedAudio, item.Name)
		return nil
	case text == "":
		r.Lost.Add(lostGenerators, item.Name)
		item.Disabled = true
	default:
		r.Lost.Add(LostTitleStyles, text)
		item.Name = text
	}
	return []Item{item}
}

// NoteTransition notes a transition that will not look as it did.
func (r *Reader) NoteTransition(name string) {
	plain := strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(name))
	dissolves := []string{"", "crossdissolve", "smptedissolve", "constantpower"}
	same := slices.Contains(dissolves, plain) || strings.Contains(plain, "crossfade")
	r.Lost.AddIf(!same, LostTransitionKinds, name)
}
