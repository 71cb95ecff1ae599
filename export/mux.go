package export

import (
	"context"
	"errors"
	"io"
	"slices"

	"caskfilm/export/mix"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/media/demux"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
	"caskfilm/media/nal"
)

// muxer joins pieces and sound into an MP4.
type muxer struct {
	*mp4.Writer
	rate           mediatime.Rate
	picture, sound *mp4.OutputTrack

	frames int64
	buffer []byte

	soundFile demux.Reader
	// soundLeft is the sound that has not been written yet, and soundUntil the time up to which it has.
	soundLeft  []mp4.Sample
	soundUntil mediatime.Ticks
}

// pictureTimescale counts a frame as a thousand units or so, as players and editors are used to.
func pictureTimescale(rate mediatime.Rate) (timescale, frame uint32) {
	factor := (1000 + rate.Den - 1) / rate.Den
	return uint32(rate.Num * factor), uint32(rate.Den * factor)
}

func (p *Plan) pictureTrack(entry mp4.SampleEntry) *mp4.OutputTrack {
	timescale, _ := pictureTimescale(p.Format.Rate)
	size := p.storedSize()
	return &mp4.OutputTrack{
		Timescale: timescale, Entry: entry, Width: size.X, Height: size.Y,
		Orientation: displayMatrix(p.Preset.Target.Orientation), Capacity: p.Frames,
	}
}

// mux writes the film. That Dolby Vision cannot be kept may show only at the last frame, and it is then written again.
func (x *exportRun) mux(ctx context.Context, out *atomicfile.Draft, soundKey cache.Key) error {
	err := x.writeFilm(ctx, out, soundKey, true)
	if !errors.Is(err, nal.ErrNoDolbyVision) {
		return err
	}
	if err := out.Truncate(0); err != nil {
		return err
	}
	return x.writeFilm(ctx, out, soundKey, false)
}

func (x *exportRun) writeFilm(ctx context.Context, out io.WriterAt, soundKey cache.Key, tryDolbyVision bool) error {
	pictures, err := x.newJoiner(tryDolbyVision)
	if err != nil {
		return err
	}
	sound, ok := x.Cache.Open(soundKey)
	if !ok {
		return errEvicted
	}
	defer sound.Close()
	m, err := newMuxer(out, x.plan, pictures.entry, sound)
	if err != nil {
		return err
	}
	for i := range x.plan.Pieces {
		if err := pictures.writePiece(ctx, i, m.writePicture); err != nil {
			return err
		}
	}
	if err := m.writeSound(mediatime.Forever); err != nil {
		return err
	}
	return m.Close()
}

func newMuxer(out io.WriterAt, plan *Plan, entry mp4.SampleEntry, sound cache.Entry) (*muxer, error) {
	tracks, err := mp4.Read(sound)
	if err != nil || len(tracks) != 1 {
		return nil, errors.New("ffmpeg did not write the sound that it was asked for")
	}
	m := &muxer{rate: plan.Format.Rate, soundFile: demux.Reader{File: sound, Container: demux.MP4}}
	if m.soundLeft, err = tracks[0].Samples(); err != nil {
		return nil, err
	}
	m.picture = plan.pictureTrack(entry)
	m.sound = &mp4.OutputTrack{Timescale: mix.SampleRate, Entry: tracks[0].Entry, Priming: tracks[0].Skip, Capacity: len(m.soundLeft)}
	length, outputs := plan.length(), []*mp4.OutputTrack{m.picture, m.sound}
	var texts [][]string
	var times [][]mp4.Sample
	for _, track := range append(slices.Clip(plan.Soft), Subtitles{Cues: plan.Chapters}) {
		if track.Cues == nil {
			continue
		}
		output, trackTexts, trackTimes := track.timedText(length)
		outputs = append(outputs, output)
		texts, times = append(texts, trackTexts), append(times, trackTimes)
	}
	outputs[len(outputs)-1].Chapters = plan.Chapters != nil
	// Text is small, so all of it goes before the pictures.
	m.Writer = mp4.NewWriter(out, length, outputs...)
	for i := range texts {
		for j, text := range texts[i] {
			if err := m.Write(outputs[2+i], times[i][j], mp4.TextSample(text)); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

func (m *muxer) writePicture(picture nal.Joined, late int) error {
	if m.rate.Time(m.frames) >= m.soundUntil {
		m.soundUntil = m.rate.Time(m.frames) + mp4.Interleave
		if err := m.writeSound(m.soundUntil); err != nil {
			return err
		}
	}
	_, duration := pictureTimescale(m.rate)
	shown := m.frames + int64(late)
	sample := mp4.Sample{PTS: shown * int64(duration), Duration: duration, Sync: picture.Sync, SyncType: picture.SyncType}
	m.buffer = nal.AppendSample(m.buffer[:0], picture.Units)
	m.frames++
	return m.Write(m.picture, sample, m.buffer)
}

func (m *muxer) writeSound(until mediatime.Ticks) error {
	for ; len(m.soundLeft) > 0 && mix.Samples.Time(m.soundLeft[0].PTS) < until; m.soundLeft = m.soundLeft[1:] {
		sample := m.soundLeft[0]
		data, err := m.soundFile.Bytes(sample.Offset, int(sample.Size))
		if err != nil {
			return err
		}
		if err := m.Write(m.sound, sample, data); err != nil {
			return err
		}
	}
	return nil
}

// displayMatrix returns the part of an MP4's matrix that turns and mirrors.
func displayMatrix(o library.Orientation) mp4.Orientation {
	x, y := 1, 1
	if o.FlipX {
		x = -1
	}
	if o.FlipY {
		y = -1
	}
	if o.Transposed {
		return mp4.Orientation{B: y, C: x}
	}
	return mp4.Orientation{A: x, D: y}
}
