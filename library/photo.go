package library

import (
	"bytes"
	"encoding/binary"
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

// describePhoto adds what ffprobe does not report of a still, from the start of its file.
func (m *Media) describePhoto(head []byte) {
	if m.Converter != "" {
		m.Picture.Orientation = Orientation{} // the converter has turned it, and may have left the EXIF in
	}
	zone := time.Local
	if offset, err := time.Parse("-07:00\x00", string(exifZone.Find(head))); err == nil {
		zone = offset.Location()
	}
	// The earliest is when it was taken. The others are when it was stored and edited.
	for _, text := range exifTime.FindAll(head, 3) {
		if at, err := time.ParseInLocation("2006:01:02 15:04:05\x00", string(text), zone); err == nil && (m.Captured.IsZero() || at.Before(m.Captured)) {
			m.Captured = at.UTC()
		}
	}
	if gamut, ok := profileGamut(head); ok {
		m.Picture.Colour.Gamut = gamut
	}
}

// redX is how much of X the red primary has in an ICC profile. It is enough to tell the usual ones apart.
var redX = map[Gamut]float64{Gamut709: 0.436, GamutP3: 0.515, GamutAdobe: 0.610, Gamut2020: 0.673}

// profileGamut finds an uncompressed ICC profile, such as the Display P3 one in every iPhone photo (ICC.1, 7.2 and 7.3).
func profileGamut(head []byte) (Gamut, bool) {
	const signatureAt, tagsAt, tagSize = 36, 128, 12
	start := bytes.Index(head, []byte("acsp")) - signatureAt
	if start < 0 || len(head) < start+tagsAt+4 {
		return "", false
	}
	profile := head[start:]
	tags := profile[tagsAt+4:]
	for count := binary.BigEndian.Uint32(profile[tagsAt:]); count > 0 && len(tags) >= tagSize; count, tags = count-1, tags[tagSize:] {
		at := int(binary.BigEndian.Uint32(tags[4:])) + 8 // past the type and four reserved bytes
		if string(tags[:4]) != "rXYZ" || at+4 > len(profile) {
			continue
		}
		x := float64(binary.BigEndian.Uint32(profile[at:])) / (1 << 16)
		for gamut, known := range redX {
			if known-0.01 < x && x < known+0.01 {
				return gamut, true
			}
		}
	}
	return "", false
}
