package export

import (
	"image"
	"strconv"

	"caskfilm/internal/ffmpeg"
	"caskfilm/internal/mediatime"
	"caskfilm/library"
)

// Footage is the picture of a file from a source time on. Each frame shows the source frame that is on screen at its time.
type Footage struct {
	Source SourceID        `json:"source"`
	At     mediatime.Ticks `json:"at,omitempty"`
}

func footageOf(source *Source, at mediatime.Ticks) Picture {
	if source.Media.Kind == library.Image {
		at = 0 // every moment of a still is the same, and so shares a cache entry
	}
	return Picture{Footage: &Footage{source.ID, at}}
}

func (f Footage) later(by mediatime.Ticks, sources Catalog) Picture {
	return footageOf(sources[f.Source], f.At+by)
}

func (f Footage) footage() []Footage { return []Footage{f} }

func (f Footage) opaque(sources Catalog) bool { return !sources[f.Source].Media.Picture.Alpha }

// alphaDecoders are needed because ffmpeg's own decoders for these codecs drop the alpha.
var alphaDecoders = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}

func (f Footage) render(r *rendering, size image.Point) ffmpeg.Pad {
	source := r.sources[f.Source]
	picture := *source.Media.Picture
	// Rebuilding the graph when a file changes size would lose frames, so it is kept, and scale comes first.
	input := source.Input().With(ffmpeg.Options{"noautorotate": "", "reinit_filter": "0", "threads": strconv.Itoa(r.threads)})
	if decoder, ok := alphaDecoders[picture.Codec]; ok && picture.Alpha {
		input = input.With(ffmpeg.Options{"c:v": decoder})
	}
	conform := r.conform(picture, size)
	if source.Media.Kind == library.Image {
		filters := append(conform, "loop=loop=-1:size=1", ffmpeg.F("trim=end_frame=%v", r.frames))
		return r.Pipe(r.open(source, input), append(filters, numbered(r.rate)...)...)
	}
	if entry, _, ok := f.entry(source); ok && !r.fromStart {
		input = input.From(entry.Seek)
	}
	return r.Pipe(r.open(source, input), append(f.choose(r, source), conform...)...)
}

// entry returns where decoding starts, and how many frames are then decoded only to be dropped.
func (f Footage) entry(source *Source) (entry library.Entry, wasted int, seek bool) {
	if source.Media.Kind == library.Image {
		return entry, 0, false
	}
	first := source.Index.OnScreen(source.Media.Picture.Zero + f.At)
	if source.Media.Picture.Fields != "" {
		first = max(first-2, 0) // deinterlacing looks back
	}
	if entry, seek = source.Index.EntryFor(first); !seek {
		return entry, first, false
	}
	return entry, first - source.Index.OnScreen(entry.First), true
}

var parities = map[library.FieldOrder]string{library.TopFirst: "tff", library.BottomFirst: "bff"}

// choose returns the filters that pick frames by timestamp.
//
// Rounding up puts each source frame in the first output frame that it is on screen for, and fps shows the latest
// of those. The ends are padded only where the index says that the file ends, so that a frame lost in a seek
// makes the output short, and is noticed, rather than being covered by its neighbour.
func (f Footage) choose(r *rendering, source *Source) []ffmpeg.Filter {
	const nearEnd = 4
	picture, times := source.Media.Picture, source.Index.Times
	start := picture.Zero + f.At
	var filters []ffmpeg.Filter
	if picture.Fields != "" {
		filters = append(filters, ffmpeg.F("bwdif=mode=send_frame:parity=%v", parities[picture.Fields]))
	}
	if source.Index.OnScreen(start+r.rate.Time(int64(r.frames))) >= len(times)-nearEnd {
		filters = append(filters, "tpad=stop=-1:stop_mode=clone")
	}
	pace := ffmpeg.F("fps=fps=%v:round=up", r.rate)
	if source.Index.OnScreen(start) == 0 {
		pace += ":start_time=0"
	}
	return append(filters,
		ffmpeg.F("settb=1/%v", int64(mediatime.Second)), ffmpeg.F("setpts=PTS-(%v)", int64(start+library.Tolerance)),
		pace, ffmpeg.F("trim=start_pts=0:end_pts=%v", r.frames))
}
