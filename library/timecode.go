package library

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"

	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
)

// findTimecode reads what ffprobe gives no label for, or not at the picture's rate.
// Other editors refuse a clip whose source times lie outside its file's timecode.
func (p *prober) findTimecode(media *Media) {
	const latest = 100 * 3600                                                                             // seconds, as two digits of hours can label
	if stamp := ffmpeg.Tag(p.report.Format.Tags, "time_reference"); stamp != "" && media.Picture == nil { // a Broadcast WAV's
		samples, err := strconv.ParseInt(stamp, 10, 64)
		if perSecond := int64(media.Sound.SampleRate); err == nil && samples > 0 && samples/perSecond < latest {
			media.Start = mediatime.PerSecond(perSecond).Time(samples)
		}
	}
	code, found := p.timecodeTrack()
	if !found || code.Frame/code.PerSecond >= latest {
		return
	}
	rate := cmp.Or(media.TimecodeRate(), code.Rate)
	frame := code.Frame * rate.Nominal() / code.PerSecond
	if media.Picture == nil {
		media.Start = rate.Time(frame)
	}
	media.Timecode = mediatime.Timecode{Frame: frame, Rate: rate.Labelling(code.Drop), Drop: code.Drop}.String()
}

func (p *prober) timecodeTrack() (mp4.Timecode, bool) {
	if !slices.ContainsFunc(p.report.Streams, func(stream ffmpeg.Stream) bool { return stream.Type == "data" }) {
		return mp4.Timecode{}, false
	}
	file, err := os.Open(p.path)
	if err != nil {
		return mp4.Timecode{}, false
	}
	defer file.Close()
	return mp4.ReadTimecode(file)
}

// TimecodeRate is the rate that the media's timecode counts in. Stills and sound have none.
func (m Media) TimecodeRate() mediatime.Rate {
	switch picture := m.Picture; {
	case picture == nil || picture.Rate.Num == 0:
		return mediatime.Rate{}
	case picture.Variable || !picture.Rate.Exact():
		return picture.Rate.Standard()
	}
	return m.Picture.Rate
}

// StartAt is the timecode of the first frame as a time, for a reader who counts at some rate. Without a timecode it is zero.
func (m Media) StartAt(counting mediatime.Rate) mediatime.Ticks {
	return cmp.Or(m.Start, StartOf(m.Timecode, cmp.Or(m.TimecodeRate(), counting), counting))
}

// StartOf is StartAt for a timecode at a rate. Its hours, minutes and seconds read the same at both rates.
func StartOf(timecode string, own, counting mediatime.Rate) mediatime.Ticks {
	if counting.Num == 0 {
		return 0
	}
	code, err := mediatime.ParseTimecode(timecode, own.Labelling(strings.Contains(timecode, ";")))
	if err != nil {
		return 0
	} else if own == counting {
		return own.Time(code.Frame)
	}
	last := strings.LastIndexAny(timecode, ":;")
	frames, _ := strconv.ParseInt(timecode[last+1:], 10, 64) // it has been parsed once
	if second, err := mediatime.ParseTimecode(timecode[:last+1]+"00", counting); err == nil {
		return counting.Time(second.Frame) + own.Time(frames)
	}
	code, _ = mediatime.ParseTimecode(strings.ReplaceAll(timecode, ";", ":"), own)
	return counting.Time(code.Frame/own.Nominal()*counting.Nominal()) + own.Time(frames)
}
