package decode

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// SampleRange is a stretch of a file's sound, in samples from its time zero.
type SampleRange struct {
	Rate       int64
	Start, End int64
}

// exactSeekDemuxers are the containers whose timestamps are still right after a seek. Others work them out from a bit rate.
var exactSeekDemuxers = []string{"mov", "matroska", "mpegts", "mpeg", "flv", "mxf", "flac"}

// CanSeekSound reports whether a late stretch of sound can be had without decoding all before it.
func (s *Source) CanSeekSound() bool {
	uncompressed := strings.HasPrefix(s.Media.Sound.Codec, "pcm_") && s.Media.Kind == library.Audio
	return uncompressed || slices.Contains(exactSeekDemuxers, s.Media.Demuxer)
}

// IsBroadcast reports whether the file may begin, or be entered, in the middle of a frame.
func (s *Source) IsBroadcast() bool { return slices.Contains(BroadcastDemuxers, s.Media.Demuxer) }

// inBandLayoutCodecs give their rate and layout anew in every packet, so that files can be joined or switch to surround.
var inBandLayoutCodecs = []string{"mp2", "mp3", "aac", "aac_latm", "ac3", "eac3", "dts"}

func (s *Source) mayChangeLayout() bool {
	return slices.ContainsFunc(s.Media.Sound.Tracks(), func(track library.Sound) bool {
		return slices.Contains(inBandLayoutCodecs, track.Codec) && (track.Codec != "aac" || s.Media.Demuxer != "mov")
	})
}

// ReadSample reads one of the floats that DecodeSound writes. What is not a number, as a damaged float file can hold, is silence.
func ReadSample(data []byte) float32 {
	const sign, million = 1 << 31, 0x49742400
	if bits := binary.LittleEndian.Uint32(data); bits&^sign < million {
		return math.Float32frombits(bits)
	}
	return 0
}

// DecodeSound writes a stretch of sound as stereo 32-bit little-endian floats, placed by timestamp: a late
// start, holes and damage become silence. It writes less than was asked for if the sound ends first.
func (s *Source) DecodeSound(ctx context.Context, span SampleRange, to io.Writer) (damaged bool, err error) {
	const preroll = mediatime.Second
	sound, clock := s.Media.Sound, mediatime.PerSecond(span.Rate)
	if clock.Time(span.Start) >= sound.End {
		return false, nil
	}
	// Starting on a whole second gives a resampler the same phase whichever stretch is asked for.
	from := clock.Time(span.Start).Floor(mediatime.Second)
	if from > 0 {
		from -= preroll
	}
	input := s.Input()
	if sound.Codec == "flac" {
		input = input.With(ffmpeg.Options{"err_detect": "crccheck"})
	}
	if from > preroll && s.CanSeekSound() {
		input = input.From(sound.Zero + from - preroll)
	}
	place := []ffmpeg.Filter{
		PlaceByTimestamp,
		ffmpeg.F("atrim=start_sample=%v:end_sample=%v", span.Start-clock.Count(from), span.End-clock.Count(from)),
		"asetpts=N/SR/TB",
	}
	warnings, err := s.filterSound(ctx, input, s.stereoFrom(from, span.Rate), place, "f32le", to)
	played := mediatime.Range{Start: sound.Zero + clock.Time(span.Start), End: sound.Zero + clock.Time(span.End)}
	missing := slices.ContainsFunc(s.LostSound, played.Overlaps)
	return missing || warnings.Corrupt || len(warnings.Undecodable) > 0 && s.losesSound(ctx, played), err
}

// PlaceByTimestamp puts the start of a sound at its timestamp, to the sample.
// After it, timestamps must be 10 ms out before they are believed.
const PlaceByTimestamp ffmpeg.Filter = "aresample=async=1:first_pts=0:min_comp=0.00001:min_hard_comp=0.01"

// RebaseTimestamps returns the filters that count a sound's timestamps from a time on the file's clock, and drop what is earlier.
func RebaseTimestamps(zero mediatime.Ticks) []ffmpeg.Filter {
	return []ffmpeg.Filter{ffmpeg.F("asetpts=round(PTS-(%v)/TB)", zero.Decimal()), "atrim=start=0"}
}

// trackFilters gives the filters for one of a file's tracks.
type trackFilters func(track library.Sound) []ffmpeg.Filter

func (s *Source) stereoFrom(from mediatime.Ticks, rate int64) trackFilters {
	return func(track library.Sound) []ffmpeg.Filter {
		return append(RebaseTimestamps(track.Zero+s.priming(track)+from), s.toStereo(track, rate)...)
	}
}

// priming is how late a track's timestamps are. An AVI cannot hide the silence that an MP3 starts with.
// ffmpeg's muxer allows for that roughly, by holding the first picture for whole frames.
func (s *Source) priming(track library.Sound) mediatime.Ticks {
	const lame, decoder = 576, 529 // samples
	if s.Media.Demuxer != "avi" || track.Codec != "mp3" {
		return 0
	}
	late := mediatime.PerSecond(int64(track.SampleRate)).Time(lame + decoder)
	if times := s.Index.Times; len(times) > 2 {
		frame := times[2] - times[1]
		if held := times[1] - times[0] - frame; held > 0 && held < late+frame {
			return late - held
		}
	}
	return late
}

// MeterSound passes all of a file's own channels, or the mix of its tracks, through some filters, and writes what those print.
func (s *Source) MeterSound(ctx context.Context, to io.Writer, meter ...ffmpeg.Filter) error {
	each := func(track library.Sound) []ffmpeg.Filter {
		return []ffmpeg.Filter{"asetpts=PTS-STARTPTS", ChannelFilter(track)}
	}
	if sound := s.Media.Sound; sound.ExtraTracks != nil {
		each = s.stereoFrom(0, int64(sound.SampleRate))
		if sound.Mono() {
			meter = append([]ffmpeg.Filter{"pan=mono|c0=c0"}, meter...)
		}
	}
	_, err := s.filterSound(ctx, s.Input(), each, meter, "null", to)
	return err
}

// SkipPictures keeps ffmpeg from decoding the first pictures to describe them. Newer versions refuse the option for a file that has none.
func SkipPictures(media library.Media, input ffmpeg.Input) ffmpeg.Input {
	if media.Picture == nil {
		return input
	}
	return input.With(ffmpeg.Options{"skip_frame:v": "all"})
}

// mixTracks adds the sum of the tracks that are heard.
func (s *Source) mixTracks(graph *ffmpeg.Graph, input ffmpeg.Input, each trackFilters) ffmpeg.Pad {
	tracks := s.Media.Sound.Tracks()
	pads := graph.OpenAll(input, s.Media.Sound.Streams()...)
	if len(tracks) == 1 {
		return graph.Pipe(pads[0], each(tracks[0])...)
	}
	for i, track := range tracks {
		pads[i] = graph.Pipe(pads[i], append(each(track), PlaceByTimestamp)...)
	}
	return graph.Join(pads, ffmpeg.F("amix=inputs=%v:duration=longest:normalize=0", len(pads)))
}

// filterSound runs filters that treat each moment by itself, and then some that count or remember.
//
// A change of layout makes ffmpeg start its filters afresh. Where one can happen,
// the second lot runs in a process of its own, which the first feeds in one format.
func (s *Source) filterSound(
	ctx context.Context, input ffmpeg.Input, first trackFilters, second []ffmpeg.Filter, format string, to io.Writer,
) (warnings ffmpeg.Warnings, err error) {
	defer func() {
		if err != nil && !fault.Is(err, fault.DiskFull) {
			err = fmt.Errorf("the sound of %s: %w", s.Path, err)
		}
	}()
	var graph ffmpeg.Graph
	sound := s.mixTracks(&graph, SkipPictures(s.Media, input), first)
	decoding := ffmpeg.Options{"max_error_rate": "1", "flush_packets": "0", "f": format}
	if !s.mayChangeLayout() {
		return ffmpeg.Run(ctx, ffmpeg.Command{Args: graph.To(graph.Pipe(sound, second...), ffmpeg.Stdout, decoding), Stdout: to})
	}
	feed := graph.To(sound, ffmpeg.Stdout, decoding.With(ffmpeg.Options{"c:a": "pcm_f32le", "f": "nut"}))
	finishing := ffmpeg.Stdin(ffmpeg.Options{"f": "nut", "copyts": ""}).To(ffmpeg.Stdout, ffmpeg.Options{
		"af": ffmpeg.Chain(second...), "f": format, "flush_packets": "0",
	})

	feeding, stopFeeding := context.WithCancel(ctx)
	between, sink := io.Pipe()
	var both errgroup.Group
	both.Go(func() (err error) {
		defer sink.Close()
		warnings, err = ffmpeg.Run(feeding, ffmpeg.Command{Args: feed, Stdout: sink})
		if errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	})
	both.Go(func() error {
		defer between.Close()
		defer stopFeeding()
		_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: finishing, Stdin: between, Stdout: to})
		return err
	})
	err = both.Wait()
	return warnings, err
}
