package preset

import (
	"caskfilm/export/picture"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Playback is how a film is encoded to be watched in the monitor.
// Its sound is lossless, since lossy sound would be padded, and click between spans.
var Playback = Preset{
	Name: "playback", Target: picture.Delivery, ShorterSide: 540, Picture: x264("superfast", "25").With(ffmpeg.Options{"g": "15"}),
	Files: mp4With(ffmpeg.Options{"c:a": "alac", "sample_fmt": "s16p"}),
}

// PlaybackFormat returns the format in which a film is played.
func PlaybackFormat(film mediatime.Format) (mediatime.Format, error) {
	return Encoding{}.scaleFormat(film, Playback.ShorterSide)
}
