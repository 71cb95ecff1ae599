package library

import (
	"context"
	"fmt"
	"io"
	"slices"

	"caskfilm/internal/ffmpeg"
	"caskfilm/internal/mediatime"
)

// Listening is a stretch of a file's sound, in samples from its time zero.
type Listening struct {
	Rate       int64
	Start, End int64
}

// exactSeekers are the containers whose timestamps are still right after a seek. MP3 and raw AAC only guess them.
var exactSeekers = []string{"mov", "matroska", "mpegts", "mpeg", "flv", "mxf", "wav", "w64", "aiff", "flac"}

// SeeksSound reports whether a late stretch of sound can be had without decoding all before it.
func (s *Source) SeeksSound() bool { return slices.Contains(exactSeekers, s.Media.Demuxer) }

// DecodeSound writes a stretch of sound as stereo 32-bit little-endian floats, placed by timestamp:
// a late start and holes become silence. It writes less than was asked for if the sound ends first.
func (s *Source) DecodeSound(ctx context.Context, span Listening, to io.Writer) error {
	// Starting on a whole second gives a resampler the same phase whichever stretch is asked for.
	const warmUp = mediatime.Second
	sound, clock := s.Media.Sound, mediatime.PerSecond(span.Rate)
	from := clock.Time(span.Start).Floor(mediatime.Second)
	if from > 0 {
		from -= warmUp
	}
	input := s.Input().With(ffmpeg.Options{"copyts": ""})
	if from > warmUp && s.SeeksSound() {
		input = input.From(sound.Zero + from - warmUp)
	}
	filters := []ffmpeg.Filter{
		ffmpeg.F("asetpts=round(PTS-(%v)/TB)", (sound.Zero + from).Decimal()), "atrim=start=0",
		// The start is placed to the sample. After it, timestamps must be 10 ms out before they are believed over the count.
		ffmpeg.F("aresample=%v:async=1:first_pts=0:min_comp=0.00001:min_hard_comp=0.01:osf=flt", span.Rate),
		ffmpeg.F("atrim=start_sample=%v:end_sample=%v", span.Start-clock.Count(from), span.End-clock.Count(from)),
	}
	if sound.Channels == 1 {
		filters = append(filters, "pan=stereo|c0=c0|c1=c0") // ffmpeg's own upmix is 3 dB down
	}
	// Mixing down in floats keeps the front pair at full level and the centre 3 dB under it.
	filters = append(filters, "aformat=sample_fmts=flt:channel_layouts=stereo", "asetpts=N/SR/TB")
	_, err := ffmpeg.Run(ctx, ffmpeg.Command{Stdout: to, Args: input.To(ffmpeg.Stdout, ffmpeg.Options{
		"map": fmt.Sprintf("0:%d", sound.Stream), "af": ffmpeg.Chain(filters...), "f": "f32le",
	})})
	if err != nil {
		return fmt.Errorf("the sound of %s: %w", s.Path, err)
	}
	return nil
}
