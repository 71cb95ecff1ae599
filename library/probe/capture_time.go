package probe

import (
	"regexp"
	"time"

	"caskfilm/media/ffmpeg"
)

// captureTime reads a video's tags. Apple's own survives the exports that reset the usual one.
func captureTime(tags map[string]string) time.Time {
	if at, err := time.Parse("2006-01-02T15:04:05Z0700", ffmpeg.Tag(tags, "com.apple.quicktime.creationdate")); err == nil {
		return at.UTC()
	}
	if at, err := time.Parse(time.RFC3339, ffmpeg.Tag(tags, "creation_time")); err == nil && at.Year() > 1970 {
		return at.UTC().Truncate(time.Second)
	}
	return time.Time{}
}

// EXIF keeps its times as text, which is the same in JPEG, HEIC, TIFF and WebP, however each wraps it.
var (
	exifTime = regexp.MustCompile(`(?:19|20)\d\d:\d\d:\d\d \d\d:\d\d:\d\d\x00`)
	exifZone = regexp.MustCompile(`[+-][01]\d:[034][05]\x00`)
)

// exifCaptureTime reads a still's EXIF from the start of its file.
func exifCaptureTime(head []byte) (taken time.Time) {
	zone := time.Local
	if offset, err := time.Parse("-07:00\x00", string(exifZone.Find(head))); err == nil {
		zone = offset.Location()
	}
	// The earliest is when it was taken. The others are when it was stored and edited.
	for _, text := range exifTime.FindAll(head, 3) {
		at, err := time.ParseInLocation("2006:01:02 15:04:05\x00", string(text), zone)
		if err == nil && (taken.IsZero() || at.Before(taken)) {
			taken = at.UTC()
		}
	}
	return taken
}
