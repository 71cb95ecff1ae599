package picture

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/process"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// decoder is some frames of footage, decoded by an ffmpeg of their own.
type decoder struct {
	footage           Footage
	frames, delivered int
	read              func() (*raster.Frame, error)
	close             func()
}

func (f *decoder) next() (*raster.Frame, error) {
	f.delivered++
	return f.read()
}

func (f *decoder) hasMore() bool { return f.footage.Clock.Step == 0 || f.delivered < f.frames }

func newDecoder(ctx context.Context, s *compositor, footage Footage, rate mediatime.Rate, frames int) *decoder {
	f := &decoder{footage: footage, frames: frames}
	switch step := footage.Clock.Step; {
	case step == 0 || frames == 1:
		footage.Clock.Step = 0
		f.read, f.close = s.decodeForwards(ctx, footage, rate, 1)
		read := f.read
		held := once(func(int) (*raster.Frame, error) { return read() })
		f.read = func() (*raster.Frame, error) { return held(0) }
	case step < 0:
		f.read, f.close = s.decodeBackwards(ctx, footage, rate, frames)
	default:
		f.read, f.close = s.decodeForwards(ctx, footage, rate, frames)
	}
	return f
}

// decodedFormat is that in which some footage's frames arrive.
func (s *compositor) decodedFormat(footage Footage) Target {
	return s.Target.decodedFormat(s.Sources[footage.Source].Media)
}

// decodeTo writes raw frames.
func (s *compositor) decodeTo(ctx context.Context, file *os.File, footage Footage, rate mediatime.Rate, frames int) error {
	own := &Command{Options: s.Options}
	options := ffmpeg.Options{"f": "rawvideo", "fps_mode": "passthrough"}
	return own.run(ctx, ffmpeg.Command{Stdout: file}, footage.decode(own, s.decodedFormat(footage), rate, frames), ffmpeg.Stdout, options)
}

// readUpright reads one of those frames.
func (s *compositor) readUpright(from io.Reader, footage Footage) (*raster.Frame, error) {
	form := s.decodedFormat(footage)
	frame, err := s.work.Read(from, form.raw(footage.Size))
	if err != nil {
		return nil, err
	}
	return orient(frame, form.Orientation), nil
}

// decodeForwards starts decoding at once, so that a frame's files open side by side.
func (s *compositor) decodeForwards(ctx context.Context, footage Footage, rate mediatime.Rate, frames int) (read func() (*raster.Frame, error), stop func()) {
	pipe, sink, err := process.Pipe()
	if err != nil {
		return func() (*raster.Frame, error) { return nil, err }, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var decoding errgroup.Group
	decoding.Go(func() error {
		defer sink.Close()
		return s.decodeTo(ctx, sink, footage, rate, frames)
	})
	left := frames
	read = func() (*raster.Frame, error) {
		frame, err := s.readUpright(pipe, footage)
		if left--; err != nil {
			return nil, cmp.Or(decoding.Wait(), ErrMissingFrames)
		}
		return frame, nil
	}
	return read, func() {
		if left > 0 { // otherwise it is ending, and may have damage to report
			cancel()
		}
		pipe.Close()
		decoding.Wait()
		cancel()
	}
}

// reverseBytes bounds the scratch file in which frames wait to be played backwards.
const reverseBytes = 512 << 20

// decodeBackwards decodes one stretch after another to the disk, and reads each from its end. Memory does not grow with the clip or its GOPs.
func (s *compositor) decodeBackwards(ctx context.Context, footage Footage, rate mediatime.Rate, frames int) (read func() (*raster.Frame, error), stop func()) {
	file, err := os.CreateTemp(s.Scratch, "caskfilm-reverse-")
	if err != nil {
		return func() (*raster.Frame, error) { return nil, err }, func() {}
	}
	size, decoded, waiting := s.decodedFormat(footage).raw(footage.Size).Bytes(), 0, 0
	read = func() (*raster.Frame, error) {
		if waiting == 0 {
			waiting = min(frames-decoded, max(reverseBytes/size, 1))
			decoded += waiting
			stretch := footage
			stretch.Clock = mediatime.Clock{At: footage.Clock.Time(decoded - 1), Step: -footage.Clock.Step}
			_, err := file.Seek(0, io.SeekStart)
			if err := cmp.Or(err, file.Truncate(0), s.decodeTo(ctx, file, stretch, rate, waiting)); err != nil {
				return nil, err
			}
		}
		waiting--
		frame, err := s.readUpright(io.NewSectionReader(file, int64(waiting*size), int64(size)), footage)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = ErrMissingFrames
		}
		return frame, err
	}
	return read, func() {
		file.Close()
		os.Remove(file.Name())
	}
}
