package probe

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Tracks are compared in a few excerpts, in mono, as far up as speech goes.
const (
	excerpts, excerptLength = 6, 10 * mediatime.Second
	compareRate             = 8000
	compareBlock            = compareRate / 8
)

// findMixes returns, for each of some tracks that is already in another, the place of that other. That is never itself in another.
func (p *fileProber) findMixes(ctx context.Context, media library.Media, tracks []ffmpeg.Stream) (map[int]int, error) {
	if len(tracks) == 1 {
		return nil, nil
	}
	signals, err := p.sampleTracks(ctx, media, tracks)
	if err != nil {
		return nil, err
	}
	mixes, heard := map[int]int{}, []int{0}
	for i := 1; i < len(tracks); i++ {
		// A loud part is most of a mix, and so each of the two can seem to hold the other. The mix is the one with something more.
		parts := slices.DeleteFunc(slices.Clone(heard), func(h int) bool { return !signals[i].isMixOf(signals[h]) })
		if at := slices.IndexFunc(heard, func(h int) bool { return signals[h].contains(signals[i]) }); len(parts) == 0 && at >= 0 {
			mixes[i] = heard[at]
			continue
		}
		for _, part := range parts {
			mixes[part] = i
		}
		heard = append(slices.DeleteFunc(heard, func(h int) bool { return slices.Contains(parts, h) }), i)
	}
	for part, mix := range mixes {
		for next, also := mixes[mix]; also; next, also = mixes[next] {
			mixes[part] = next
		}
	}
	return mixes, nil
}

// signal is the slope of a track's samples, so that bass, in which all sounds are much alike, does not decide.
type signal []float64

func (p *fileProber) sampleTracks(ctx context.Context, media library.Media, tracks []ffmpeg.Stream) ([]signal, error) {
	count, length := mediatime.Ticks(excerpts), excerptLength
	if media.Duration <= excerpts*excerptLength {
		count, length = 1, media.Duration
	}
	samples := mediatime.PerSecond(compareRate).Count(length)
	indexes := lists.Map(tracks, func(stream ffmpeg.Stream) int { return stream.Index })
	var out bytes.Buffer
	for n := range count {
		from := media.Sound.Zero + (media.Duration-length).Scaled(2*n+1, 2*count)
		input := ffmpeg.File(p.path, media.Demuxer)
		if count > 1 {
			input = input.From(from)
		}
		var graph ffmpeg.Graph
		var pads []ffmpeg.Pad
		for i, stream := range graph.OpenAll(decode.SkipPictures(media, input), indexes...) {
			mono := ffmpeg.F("aformat=sample_fmts=flt:channel_layouts=mono:sample_rates=%v", compareRate)
			channels := decode.ChannelFilter(soundOf(tracks[i], media.Demuxer))
			trim := ffmpeg.F("atrim=end_sample=%v", samples)
			filters := append(decode.RebaseTimestamps(from), decode.PlaceByTimestamp, channels, mono, "apad", trim)
			pads = append(pads, graph.Pipe(stream, filters...))
		}
		args := graph.To(graph.Join(pads, ffmpeg.F("amerge=inputs=%v", len(pads))), ffmpeg.Stdout, ffmpeg.Options{"f": "f32le"})
		if _, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: args, Stdout: &out}); err != nil {
			return nil, err
		}
	}
	signals, stride, data := make([]signal, len(tracks)), 4*len(tracks), out.Bytes()
	for at := stride; at+4 <= len(data); at += 4 {
		track := at / 4 % len(tracks)
		signals[track] = append(signals[track], float64(decode.ReadSample(data[at:])-decode.ReadSample(data[at-stride:])))
	}
	return signals, nil
}

// maxDelay is how many samples two codecs' delays can put between the same sound.
const maxDelay = compareRate / 16

// loudestBlocks returns the starts of the blocks that have the most sound. There are none in silence.
func (s signal) loudestBlocks() (starts []int) {
	const silence, maxBlocks = 1e-9 * compareBlock, 48
	energies := map[int]float64{}
	for at := maxDelay; at+compareBlock+maxDelay <= len(s); at += compareBlock {
		energies[at] = floats.Dot(s.block(at), s.block(at))
		if energies[at] > silence {
			starts = append(starts, at)
		}
	}
	slices.SortStableFunc(starts, func(a, b int) int { return cmp.Compare(energies[b], energies[a]) })
	return starts[:min((len(starts)+1)/2, maxBlocks)]
}

func (s signal) block(at int) []float64 { return s[at : at+compareBlock] }

// contains reports whether another track is mixed into this one, or is the same sound. What only leaks from a loudspeaker
// into a microphone is neither: it comes late, and weakly.
func (s signal) contains(part signal) bool {
	return s.gainOf(part) > minGain || s.correlation(part) > minCorrelation
}

// A mix has its parts at full level, or divided by their number.
const minGain, minCorrelation = 0.15, 0.8

// gainOf is the gain with which a part is in the signal, sample for sample, in three quarters of its loudest blocks.
func (s signal) gainOf(part signal) float64 {
	var gains []float64
	for _, at := range part.loudestBlocks() {
		gains = append(gains, floats.Dot(s.block(at), part.block(at))/floats.Dot(part.block(at), part.block(at)))
	}
	slices.Sort(gains)
	if len(gains) == 0 {
		return 0
	}
	return gains[len(gains)/4]
}

// correlation is the best correlation at any delay, where the other is loudest.
func (s signal) correlation(other signal) (best float64) {
	starts := other.loudestBlocks()
	for delay := -maxDelay; delay <= maxDelay && starts != nil; delay++ {
		var sum float64
		for _, at := range starts {
			a, b := s.block(at+delay), other.block(at)
			sum += floats.Dot(a, b) / math.Sqrt(floats.Dot(a, a)*floats.Dot(b, b)+1e-30)
		}
		best = max(best, sum/float64(len(starts)))
	}
	return best
}

// isMixOf reports whether the signal is a part at about its full level, and clearly something more.
func (s signal) isMixOf(part signal) bool {
	const minUnity, maxUnity, codingNoise = 0.8, 1.25, 0.02
	if gain := s.gainOf(part); gain < minUnity || gain > maxUnity {
		return false
	}
	rest := floats.SubTo(make([]float64, len(s)), s, part)
	whole, more := floats.Dot(part, part), floats.Dot(rest, rest)
	// What the mix has more is unrelated to the part. Were it the other way round, the rest would be within the part.
	return more > codingNoise*whole && math.Abs(floats.Dot(rest, part)) < min(more, whole)/4
}
