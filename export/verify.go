package export

import (
	"context"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/ffmpeg"
	"caskfilm/library"
)

func failedVerification(format string, args ...any) error {
	return fault.New(fault.RenderFailed, "the export failed verification and was not kept: "+format, args...)
}

// verifyTiming has ffprobe, which shares no code with the muxer, read the finished file.
func (p *Plan) verifyTiming(ctx context.Context, path string) error {
	const picture, sound = 0, 1
	var shown []int64
	var ends [2]int64
	decoded, orderly := [2]int64{-1 << 62, -1 << 62}, true
	_, err := ffmpeg.Probe(ctx, path, ffmpeg.Query{OnPacket: func(packet ffmpeg.Packet) {
		if packet.Stream > sound {
			return // text
		} else if packet.PTS == nil || packet.DTS == nil || *packet.DTS <= decoded[packet.Stream] || *packet.DTS > *packet.PTS {
			orderly = false
			return
		}
		decoded[packet.Stream], ends[packet.Stream] = *packet.DTS, *packet.PTS+packet.Duration
		if packet.Stream == picture && !packet.Hidden() {
			shown = append(shown, *packet.PTS)
		}
	}})
	switch {
	case err != nil:
		return err
	case !orderly:
		return failedVerification("its timestamps are out of order")
	case len(shown) != p.Frames:
		return failedVerification("it has %d frames instead of %d", len(shown), p.Frames)
	case max(ends[sound]-p.Mix.Samples, p.Mix.Samples-ends[sound]) > 1:
		return failedVerification("its sound has %d samples instead of %d", ends[sound], p.Mix.Samples)
	}
	slices.Sort(shown)
	_, duration := pictureClock(p.Format.Rate)
	for i, pts := range shown {
		if pts != int64(i)*int64(duration) {
			return failedVerification("frame %d is not at its time", i)
		}
	}
	return nil
}

// verifySources makes sure that no file changed while it was being read.
func (p *Plan) verifySources() error {
	for _, source := range p.Sources {
		if now, err := library.FingerprintOf(source.Path); err != nil || now != source.Fingerprint {
			return failedVerification("%s changed while it was being read; export again", source.Path)
		}
	}
	return nil
}
