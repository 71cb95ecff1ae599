package probe

import (
	"cmp"
	"os"
	"slices"
	"strconv"

	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
)

// findTimecode reads what ffprobe gives no label for, or not at the picture's rate.
// Other editors refuse a clip whose source times lie outside its file's timecode.
func (p *fileProber) findTimecode(media *library.Media) {
	const maxSeconds = 100 * 3600 // as two digits of hours can label

	if stamp := ffmpeg.Tag(p.report.Format.Tags, "time_reference"); stamp != "" && media.Picture == nil { // a Broadcast WAV's
		samples, err := strconv.ParseInt(stamp, 10, 64)
		if perSecond := int64(media.Sound.SampleRate); err == nil && samples > 0 && samples/perSecond < maxSeconds {
			media.Start = mediatime.PerSecond(perSecond).Time(samples)
		}
	}
	code, found := p.timecodeTrack()
	if !found || code.Frame/code.PerSecond >= maxSeconds {
		return
	}
	rate := cmp.Or(media.TimecodeRate(), code.Rate)
	frame := code.Frame * rate.Nominal() / code.PerSecond
	if media.Picture == nil {
		media.Start = rate.Time(frame)
	}
	media.Timecode = mediatime.Timecode{Frame: frame, Rate: rate.TimecodeRate(code.Drop), Drop: code.Drop}.String()
}

func (p *fileProber) timecodeTrack() (mp4.Timecode, bool) {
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
