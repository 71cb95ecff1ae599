package export

import (
	"strings"

	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
)

// Subtitles are a track's captions as plain text, for a track in the film's file or for a file beside it.
type Subtitles struct {
	Language speech.Language
	Cues     []subtitle.Cue
	// Suffix tells its file from those of the other tracks.
	Suffix string
}

// timedText returns a track for an MP4, and its samples. Those follow one another with no gaps and no overlaps, in milliseconds.
func (s Subtitles) timedText(length mediatime.Ticks) (track *mp4.OutputTrack, texts []string, times []mp4.Sample) {
	millis := mediatime.PerSecond(1000)
	add := func(text string, until mediatime.Ticks) {
		var start int64
		if len(times) > 0 {
			start = times[len(times)-1].PTS + int64(times[len(times)-1].Duration)
		}
		if end := millis.Count(until); end > start {
			texts, times = append(texts, text), append(times, mp4.Sample{PTS: start, Duration: uint32(end - start), Sync: true})
		}
	}
	for part, cues := range mediatime.SplitByOverlap(s.Cues, func(cue subtitle.Cue) mediatime.Range { return cue.Span }) {
		var lines []string
		for _, cue := range cues {
			lines = append(lines, cue.Text)
		}
		add("", part.Start)
		add(strings.Join(lines, "\n"), part.End)
	}
	add("", length)
	track = &mp4.OutputTrack{Timescale: 1000, Entry: mp4.TextEntry(), Text: true, Language: s.Language.ISO3(), Capacity: len(times)}
	return track, texts, times
}
