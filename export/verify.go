package export

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"caskfilm/export/mix"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

func verificationError(format string, args ...any) error {
	return fault.New(fault.RenderFailed, "the export failed verification and was not kept: "+format, args...)
}

// verifyTiming has ffprobe, which shares no code with the muxer, read the finished file. It returns the size of each frame.
func (p *Plan) verifyTiming(ctx context.Context, path string) (sizes []int, err error) {
	if p.File.IsFolder() {
		return p.verifyFolder(path)
	}
	picture, sound := 0, 1
	if p.Preset.Picture == nil {
		picture, sound = 1, 0
	}
	var shown []ffmpeg.Packet
	var ends [2]int64
	decoded, orderly := [2]int64{-1 << 62, -1 << 62}, true
	report, err := ffmpeg.Probe(ctx, path, ffmpeg.Query{HeaderOnly: p.Preset.Codec() != nil, OnPacket: func(packet ffmpeg.Packet) {
		if packet.Stream >= len(p.Preset.MediaTypes()) {
			return // text
		}
		if packet.PTS == nil || packet.DTS == nil || *packet.DTS <= decoded[packet.Stream] || *packet.DTS > *packet.PTS {
			orderly = false
			return
		}
		decoded[packet.Stream], ends[packet.Stream] = *packet.DTS, *packet.PTS+packet.Duration
		if packet.Stream == picture && !packet.Hidden() {
			shown = append(shown, packet)
		}
	}})
	switch {
	case err != nil:
		return nil, err
	case !orderly || len(report.Streams) < len(p.Preset.MediaTypes()):
		return nil, verificationError("its timestamps are out of order, or it lacks a stream")
	case len(shown) != p.keptFrames():
		return nil, verificationError("it has %d frames instead of %d", len(shown), p.keptFrames())
	}
	// What is spliced is exact. Other containers round to as much as a hundredth of a second, and MP3 and Opus end on whole packets.
	soundSlack, pictureSlack := mix.Samples.Time(1), mediatime.Ticks(1)
	if p.Preset.Codec() == nil {
		soundSlack = 60 * mediatime.Millisecond
		pictureSlack = min(10*mediatime.Millisecond, p.Format.Rate.Frame()*mediatime.Ticks(p.frameStep())-1)
	}
	if p.File.Sound != nil {
		if length := report.Streams[sound].Time(ends[sound]); (length - mix.Samples.Time(p.Mix.Samples)).Abs() > soundSlack {
			return nil, verificationError("its sound lasts %s instead of %s", length, mix.Samples.Time(p.Mix.Samples))
		}
	}
	slices.SortFunc(shown, func(a, b ffmpeg.Packet) int { return cmp.Compare(*a.PTS, *b.PTS) })
	for i, packet := range shown {
		if (report.Streams[picture].Time(*packet.PTS) - p.Format.Rate.Time(int64(i*p.frameStep()))).Abs() > pictureSlack {
			return nil, verificationError("frame %d is not at its time", i)
		}
		sizes = append(sizes, packet.Size)
	}
	return sizes, nil
}

func (p *Plan) keptFrames() int { return (p.Frames + p.frameStep() - 1) / p.frameStep() }

func (p *Plan) verifyFolder(path string) (sizes []int, err error) {
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(path, entry.Name())); err == nil && info.Size() > 0 {
			sizes = append(sizes, int(info.Size()))
		}
	}
	if err == nil && len(sizes) != p.Frames {
		err = verificationError("it has %d frames instead of %d", len(sizes), p.Frames)
	}
	return sizes, err
}

// verifySources makes sure that no file changed while it was being read.
func (p *Plan) verifySources() error {
	for _, source := range p.Sources {
		if now, err := library.FingerprintOf(source.Path); err != nil || !source.Fingerprint.Unchanged(now) {
			return verificationError("%s changed while it was being read; export again", source.Path)
		}
	}
	return nil
}
