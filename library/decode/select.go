package decode

import (
	"fmt"
	"strconv"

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

// Rounding up puts each source frame in the first output frame that it is on screen for.
func (s *Source) selectFilters(clock mediatime.Clock, rate mediatime.Rate, frames int, pad padding) []ffmpeg.Filter {
	slot := fmt.Sprintf("ceil((PTS-(%d))/%d)", s.Media.Picture.Zero+clock.At+s.Index.Lead(), clock.Step)
	return s.slotFilters(slot, mediatime.Range{Start: clock.At, End: clock.Time(frames)}, rate, frames, pad)
}

// SelectNumberedFilters is [Source.SelectFilters] for frames that are given by their numbers, which ascend.
func (s *Source) SelectNumberedFilters(numbers []int, rate mediatime.Rate) []ffmpeg.Filter {
	span := mediatime.Range{Start: s.TimeOfFrame(numbers[0]), End: s.TimeOfFrame(numbers[len(numbers)-1])}
	// Frames after them all skip a slot, which is how fps learns that there is nothing more to wait for.
	slot := fmt.Sprintf("%s+gt(PTS,%d)", s.slotSearch(numbers, 0), s.justAfter(numbers[len(numbers)-1]))
	return s.slotFilters(slot, span, rate, len(numbers), padding{start: numbers[0] == 0, end: s.NearEnd(span.End)})
}

// slotSearch returns an expression that finds, by halves, the first of some frames that is not before the present one.
// Their slots count from a first.
func (s *Source) slotSearch(numbers []int, first int) string {
	if len(numbers) == 0 {
		return strconv.Itoa(first)
	}
	half := len(numbers) / 2
	earlier, later := s.slotSearch(numbers[:half], first), s.slotSearch(numbers[half+1:], first+half+1)
	return fmt.Sprintf("if(lte(PTS,%d),%s,%s)", s.justAfter(numbers[half]), earlier, later)
}

// justAfter returns a timestamp that parts a frame from the next, however either has been rounded.
func (s *Source) justAfter(frame int) mediatime.Ticks {
	times := s.Index.Times
	if frame == len(times)-1 {
		return times[frame] + s.Index.Lead()
	}
	return (times[frame] + times[frame+1]) / 2
}

// slotFilters gives each source frame in a span the output frame that an expression says, and fps shows the latest of each.
func (s *Source) slotFilters(slot string, span mediatime.Range, rate mediatime.Rate, frames int, pad padding) []ffmpeg.Filter {
	picture := s.Media.Picture
	first := s.Index.Times[s.Index.FrameNumberAt(picture.Zero+span.Start)]
	filters := s.FitFilters(mediatime.Range{Start: first, End: picture.Zero + span.End + s.Index.Lead()})
	if picture.Fields != "" {
		filters = append(filters, ffmpeg.F("bwdif=mode=send_frame:parity=%v", parities[picture.Fields]))
	}
	if pad.end {
		filters = append(filters, "tpad=stop=-1:stop_mode=clone")
	}
	fps := ffmpeg.F("fps=fps=%v:round=up", rate)
	if pad.start {
		fps += ":start_time=0"
	}
	return append(filters, ffmpeg.F("settb=1/%v", int64(mediatime.Second)),
		ffmpeg.F("setpts=(%v)*%v", slot, int64(rate.Frame())),
		fps, ffmpeg.F("trim=start_pts=0:end_pts=%v", frames))
}
