package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"caskfilm/export/mix"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/media/avc"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
)

// unsoundCopy means that some sources' frames turned out not to be fit for copying.
type unsoundCopy struct {
	sources []library.SourceID
	cause   error
}

func (u *unsoundCopy) Error() string { return u.cause.Error() }

// muxer joins pieces and sound into an MP4.
type muxer struct {
	*mp4.Writer
	rate           mediatime.Rate
	picture, sound *mp4.Output

	config   avc.Config
	frames   int64
	previous avc.Picture
	buffer   []byte

	soundFile io.ReaderAt
	// soundLeft is the sound that has not been written yet, and soundUntil the time up to which it has.
	soundLeft  []mp4.Sample
	soundUntil mediatime.Ticks
}

// pictureClock counts a frame as a thousand units or so, as players and editors are used to.
func pictureClock(rate mediatime.Rate) (timescale, frame uint32) {
	factor := (1000 + rate.Den - 1) / rate.Den
	return uint32(rate.Num * factor), uint32(rate.Den * factor)
}

// mux writes the film, and returns the parameter sets that it ended up with.
func (x *run) mux(ctx context.Context, out io.WriterAt, soundKey cache.Key) (avc.Config, error) {
	sound, ok := x.Cache.Open(soundKey)
	if !ok {
		return avc.Config{}, errEvicted
	}
	defer sound.Close()
	m, err := newMuxer(out, x.plan, sound)
	if err != nil {
		return avc.Config{}, err
	}
	for i, piece := range x.plan.Pieces {
		if err := x.muxPiece(ctx, m, piece, x.keys[i]); err != nil {
			return avc.Config{}, err
		}
	}
	if err := m.writeSound(mediatime.Forever); err != nil {
		return avc.Config{}, err
	}
	m.picture.Entry = mp4.AVCEntry(m.config, m.picture.Width, m.picture.Height)
	return m.config, m.Close()
}

func newMuxer(out io.WriterAt, plan *Plan, sound cache.Entry) (*muxer, error) {
	tracks, err := mp4.Read(sound)
	if err != nil || len(tracks) != 1 {
		return nil, errors.New("ffmpeg did not write the sound that it was asked for")
	}
	m := &muxer{rate: plan.Format.Rate, soundFile: sound}
	if m.soundLeft, err = tracks[0].Samples(); err != nil {
		return nil, err
	}
	timescale, _ := pictureClock(m.rate)
	m.picture = &mp4.Output{Timescale: timescale, Width: plan.Format.Width, Height: plan.Format.Height, Capacity: plan.Frames}
	m.sound = &mp4.Output{Timescale: mix.SampleRate, Entry: tracks[0].Entry, Priming: tracks[0].Skip, Capacity: len(m.soundLeft)}
	length, outputs := m.rate.Time(int64(plan.Frames)), []*mp4.Output{m.picture, m.sound}
	var texts [][]string
	var times [][]mp4.Sample
	for _, track := range append(slices.Clip(plan.Soft), Subtitles{Cues: plan.Chapters}) {
		if output, own, when := track.timedText(length); track.Cues != nil {
			outputs, texts, times = append(outputs, output), append(texts, own), append(times, when)
		}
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

func (x *run) muxPiece(ctx context.Context, m *muxer, piece Piece, key cache.Key) error {
	var r segment
	var err error
	blame := func(cause error) error {
		return fmt.Errorf("the frames encoded for %s are unsound: %w", piece.Start, cause)
	}
	if piece.Copied() {
		source := x.plan.Sources[piece.Recipe.Picture.Footage.Source]
		r, err = copiedSegment(source, x.plan.splices[source.ID].Config, piece.Copy)
		blame = func(cause error) error { return &unsoundCopy{[]library.SourceID{source.ID}, cause} }
	} else {
		r, err = cachedSegment(x.Cache, key)
	}
	if err != nil {
		return err
	}
	defer r.closer.Close()
	stream, err := r.Config.Parse()
	if err == nil {
		m.config, err = m.config.Merge(r.Config)
	}
	if err != nil {
		return blame(err)
	}
	for i, frame := range r.Frames {
		data, err := readAt(r.data, frame.Offset, frame.Size)
		if err != nil {
			return blame(err)
		}
		picture, err := stream.Read(data)
		if err == nil && i == 0 && !picture.IDR {
			err = errors.New("its first frame is not an IDR picture")
		}
		if err != nil {
			return blame(err)
		}
		if err := errors.Join(m.writePicture(picture, frame.Late), ctx.Err()); err != nil {
			return err
		}
		x.meter.advance(muxCost)
	}
	return nil
}

func (m *muxer) writePicture(picture avc.Picture, late int) error {
	if m.rate.Time(m.frames) >= m.soundUntil {
		m.soundUntil = m.rate.Time(m.frames) + mp4.Interleave
		if err := m.writeSound(m.soundUntil); err != nil {
			return err
		}
	}
	_, duration := pictureClock(m.rate)
	sample := mp4.Sample{PTS: (m.frames + int64(late)) * int64(duration), Duration: duration, Sync: picture.IDR}
	m.previous = picture.Following(m.previous)
	m.buffer = m.previous.AppendTo(m.buffer[:0])
	m.frames++
	return m.Write(m.picture, sample, m.buffer)
}

func (m *muxer) writeSound(until mediatime.Ticks) error {
	for ; len(m.soundLeft) > 0 && mix.Samples.Time(m.soundLeft[0].PTS) < until; m.soundLeft = m.soundLeft[1:] {
		sample := m.soundLeft[0]
		data, err := readAt(m.soundFile, sample.Offset, sample.Size)
		if err != nil {
			return err
		}
		if err := m.Write(m.sound, sample, data); err != nil {
			return err
		}
	}
	return nil
}
