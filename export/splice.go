package export

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/media/avc"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
)

// Splice is the parts of a file that can be copied into an export untouched.
type Splice struct {
	// Refusal says why nothing can be copied, if nothing can.
	Refusal string
	Config  avc.Config
	Fit     avc.Fit
	GOPs    []GOP
	// Bits is the file's average for a pixel.
	Bits float64
}

// GOP is the frames from one IDR picture up to the next.
type GOP struct {
	// First is the number of its first frame in the file's index.
	First  int
	Frames []StoredFrame
}

// StoredFrame is an encoded frame in a file. Lists of them are in decoding order.
type StoredFrame struct {
	Offset int64
	Size   uint32
	// Late is how many places later the frame is shown than it is stored. It can be negative.
	Late int
}

// findSplices works out what can be copied from each source.
func (e *Exporter) findSplices(request Request) map[library.SourceID]*Splice {
	splices := map[library.SourceID]*Splice{}
	for name, source := range request.Sources {
		if source.Media.Picture != nil && request.Preset.Picture != nil {
			splices[name] = e.findSplice(source, request.Format, request.Preset)
		}
	}
	return splices
}

// findSplice refuses a file that cannot be understood, which is then simply encoded.
func (e *Exporter) findSplice(source *library.Source, format mediatime.Format, preset Preset) *Splice {
	if difference := unlike(source.Media, format); difference != "" {
		return &Splice{Refusal: difference}
	}
	if preset.CopyLimit == 0 {
		return &Splice{Refusal: fmt.Sprintf("the %s preset never copies", preset.Name)}
	}
	splice, err := cache.Memo(e.Cache, cache.KeyOf("splice", picture.Version, source.ID), func() (*Splice, error) { return readSplice(source) })
	switch {
	case err != nil:
		return &Splice{Refusal: "the source cannot be spliced: " + err.Error()}
	case splice.Bits > preset.CopyLimit:
		return &Splice{Refusal: "the source's bit rate is above the preset's"}
	}
	return splice
}

// unlike says how media differs from what an export holds, or "" if it does not.
func unlike(media library.Media, format mediatime.Format) string {
	switch p := media.Picture; {
	case media.Kind != library.Video:
		return "a still"
	case p.Codec != "h264" || (p.PixelFormat != "yuv420p" && p.PixelFormat != "yuvj420p"):
		return "the source is not 8-bit 4:2:0 H.264"
	case p.Width != format.Width || p.Height != format.Height || p.PixelAspect != library.PixelAspect{} || p.Orientation != library.Orientation{}:
		return "the source must be scaled or turned"
	case p.Variable || p.Rate != format.Rate || p.Fields != "":
		return "the source has another frame rate, a variable one, or fields"
	case p.Colour != library.Delivery:
		return "the source's colour must be converted"
	}
	return ""
}

func readSplice(source *library.Source) (*Splice, error) {
	file, err := os.Open(source.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tracks, _ := mp4.Read(file)
	i := slices.IndexFunc(tracks, func(t *mp4.Track) bool { return t.ID == source.Index.Track && t.AVC != nil })
	if i < 0 {
		return nil, errors.New("it is not a plain MP4 or QuickTime file")
	}
	samples, err := tracks[i].Samples()
	if err != nil {
		return nil, err
	}
	splice := &Splice{Config: *tracks[i].AVC}
	frames := storedFrames(samples)
	var starts []int
	var bytes float64
	reorder := 0
	for i, sample := range samples {
		bytes, reorder = bytes+float64(sample.Size), max(reorder, -frames[i].Late)
		if !sample.Sync {
			continue
		}
		if idr, err := avc.IsIDR(file, sample.Offset, sample.Size); err != nil {
			return nil, err
		} else if idr {
			starts = append(starts, i)
		}
	}
	splice.Bits = 8 * bytes / float64(len(samples)*source.Media.Picture.Width*source.Media.Picture.Height)
	shown, passed := 0, 0
	for n, from := range starts {
		to := len(samples)
		if n+1 < len(starts) {
			to = starts[n+1]
		}
		for ; passed < from; passed++ {
			if !samples[passed].Hidden {
				shown++
			}
		}
		if closed(frames[from:to]) && !slices.ContainsFunc(samples[from:to], func(s mp4.Sample) bool { return s.Hidden }) {
			splice.GOPs = append(splice.GOPs, GOP{shown, frames[from:to]})
		}
	}
	stream, err := splice.Config.Parse()
	if err != nil {
		return nil, err
	}
	splice.Fit, err = stream.Fit(reorder)
	return splice, err
}

// storedFrames works out how samples are reordered for showing.
func storedFrames(samples []mp4.Sample) []StoredFrame {
	frames, byTime := make([]StoredFrame, len(samples)), make([]int, len(samples))
	for i := range byTime {
		byTime[i] = i
	}
	slices.SortStableFunc(byTime, func(a, b int) int { return cmp.Compare(samples[a].PTS, samples[b].PTS) })
	for shown, stored := range byTime {
		frames[stored] = StoredFrame{samples[stored].Offset, samples[stored].Size, shown - stored}
	}
	return frames
}

// closed reports whether some stored frames are also shown together, starting with the first.
func closed(frames []StoredFrame) bool {
	for i, frame := range frames {
		if shown := i + frame.Late; shown < 0 || shown >= len(frames) {
			return false
		}
	}
	return frames[0].Late == 0
}
