package library

import (
	"cmp"
	"strconv"
	"strings"

	"caskfilm/media/mediatime"
)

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

// StartTime is the timecode of the first frame as a time, for a reader who counts at some rate. Without a timecode it is zero.
func (m Media) StartTime(counting mediatime.Rate) mediatime.Ticks {
	return cmp.Or(m.Start, TimecodeToTime(m.Timecode, cmp.Or(m.TimecodeRate(), counting), counting))
}

// TimecodeToTime is [Media.StartTime] for a timecode at a rate. Its hours, minutes and seconds read the same at both rates.
func TimecodeToTime(timecode string, own, counting mediatime.Rate) mediatime.Ticks {
	if counting.Num == 0 {
		return 0
	}
	code, err := mediatime.ParseTimecode(timecode, own.TimecodeRate(strings.Contains(timecode, ";")))
	if err != nil {
		return 0
	}
	if own == counting {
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
