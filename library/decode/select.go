package decode

import (
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// NearEnd reports whether a video may run out of frames by a source time.
func (s *Source) NearEnd(at mediatime.Ticks) bool {
	const lastFrames = 4
	return s.Index.FrameNumberAt(s.Media.Picture.Zero+at) >= len(s.Index.Times)-lastFrames
}

// SeekPointAt returns where decoding starts for a source time, and how many frames are then decoded only to be dropped.
func (s *Source) SeekPointAt(at mediatime.Ticks) (entry SeekPoint, wasted int, seek bool) {
	if s.Media.Kind == library.Image {
		return entry, 0, false
	}
	first := s.Index.FrameNumberAt(s.Media.Picture.Zero + at)
	if s.Media.Picture.Fields != "" {
		first = max(first-2, 0) // deinterlacing looks back
	}
	entry, seek = s.Index.SeekPointFor(first)
	if !seek {
		return entry, first, false
	}
	return entry, first - s.Index.FrameNumberAt(entry.First), true
}

var parities = map[library.FieldOrder]string{library.TopFirst: "tff", library.BottomFirst: "bff"}

// SelectFilters returns the filters that pick the frames of a clock by timestamp, and number them at a rate.
//
// The ends are padded only where the index says that the file ends, so that a frame lost in a seek
// makes the output short, and is noticed, rather than being covered by its neighbour.
func (s *Source) SelectFilters(clock mediatime.Clock, rate mediatime.Rate, frames int) []ffmpeg.Filter {
	atStart := s.Index.FrameNumberAt(s.Media.Picture.Zero+clock.At) == 0
	return s.selectFilters(clock, rate, frames, padding{start: atStart, end: s.NearEnd(clock.Time(frames))})
}

// padding says at which ends the nearest frame stands in for those that are missing.
type padding struct{ start, end bool }

// Rounding up puts each source frame in the first output frame that it is on screen for, and fps shows the latest of those.
func (s *Source) selectFilters(clock mediatime.Clock, rate mediatime.Rate, frames int, pad padding) []ffmpeg.Filter {
	picture := s.Media.Picture
	first := s.Index.Times[s.Index.FrameNumberAt(picture.Zero+clock.At)]
	filters := s.FitFilters(mediatime.Range{Start: first, End: picture.Zero + clock.Time(frames) + s.Index.Lead()})
	if picture.Fields != "" {
		filters = append(filters, ffmpeg.F("bwdif=mode=send_frame:parity=%v", parities[picture.Fields]))
	}
	if pad.end {
		filters = append(filters, "tpad=stop=-1:stop_mode=clone")
	}
	clock.At += picture.Zero
	fps := ffmpeg.F("fps=fps=%v:round=up", rate)
	if pad.start {
		fps += ":start_time=0"
	}
	return append(filters, ffmpeg.F("settb=1/%v", int64(mediatime.Second)),
		ffmpeg.F("setpts=ceil((PTS-(%v))/%v)*%v", int64(clock.At+s.Index.Lead()), int64(clock.Step), int64(rate.Frame())),
		fps, ffmpeg.F("trim=start_pts=0:end_pts=%v", frames))
}
