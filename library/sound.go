package library

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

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

// Solo returns the filter that leaves only the chosen channel, or passes all if none was chosen.
func (s Sound) Solo() ffmpeg.Filter {
	if s.Channel == 0 {
		return "anull"
	}
	return ffmpeg.F("pan=mono|c0=c%v", s.Channel-1)
}

// Mono reports whether one channel is heard on both sides.
func (s Sound) Mono() bool { return s.Channels == 1 || s.Channel > 0 }

// toStereo keeps mono at its level, which ffmpeg's own upmix lowers by 3 dB.
// Mixing down in floats keeps the front pair at full level and the centre 3 dB under it.
func (s Sound) toStereo(rate int64) []ffmpeg.Filter {
	filters := []ffmpeg.Filter{s.Solo()}
	if s.Mono() {
		filters = append(filters, "pan=stereo|c0=c0|c1=c0")
	}
	return append(filters, ffmpeg.F("aformat=sample_fmts=flt:channel_layouts=stereo:sample_rates=%v", rate))
}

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
	prepare := append([]ffmpeg.Filter{ffmpeg.F("asetpts=round(PTS-(%v)/TB)", (sound.Zero + from).Decimal()), "atrim=start=0"}, sound.toStereo(span.Rate)...)
	place := []ffmpeg.Filter{
		// The start is placed to the sample. After it, timestamps must be 10 ms out before they are believed over the count.
		"aresample=async=1:first_pts=0:min_comp=0.00001:min_hard_comp=0.01",
		ffmpeg.F("atrim=start_sample=%v:end_sample=%v", span.Start-clock.Count(from), span.End-clock.Count(from)), "asetpts=N/SR/TB",
	}
	stream := fmt.Sprintf("0:%d", sound.Stream)
	var err error
	if slices.Contains(broadcast, s.Media.Demuxer) {
		// A change of layout makes ffmpeg start its filters afresh, which would place the sound from zero a second time.
		err = inTwoSteps(ctx, to,
			input.To(ffmpeg.Stdout, ffmpeg.Options{"map": stream, "af": ffmpeg.Chain(prepare...), "c:a": "pcm_f32le", "f": "nut"}),
			ffmpeg.Stdin(ffmpeg.Options{"f": "nut", "copyts": ""}).To(ffmpeg.Stdout, ffmpeg.Options{"af": ffmpeg.Chain(place...), "f": "f32le"}))
	} else {
		_, err = ffmpeg.Run(ctx, ffmpeg.Command{Stdout: to, Args: input.To(ffmpeg.Stdout, ffmpeg.Options{
			"map": stream, "af": ffmpeg.Chain(append(prepare, place...)...), "f": "f32le",
		})})
	}
	if err != nil {
		return fmt.Errorf("the sound of %s: %w", s.Path, err)
	}
	return nil
}

// inTwoSteps pipes one run of ffmpeg into another, and stops the first when the second has all that it wants.
func inTwoSteps(ctx context.Context, to io.Writer, first, second []string) error {
	feeding, satisfied := context.WithCancel(ctx)
	between, sink := io.Pipe()
	var both errgroup.Group
	both.Go(func() error {
		defer sink.Close()
		if _, err := ffmpeg.Run(feeding, ffmpeg.Command{Args: first, Stdout: sink}); !errors.Is(err, context.Canceled) {
			return err
		}
		return nil
	})
	both.Go(func() error {
		defer between.Close()
		defer satisfied()
		_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: second, Stdin: between, Stdout: to})
		return err
	})
	return both.Wait()
}
