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
	footage       Footage
	frames, given int
	read          func() (*raster.Frame, error)
	close         func()
}

func (f *decoder) next() (*raster.Frame, error) {
	f.given++
	return f.read()
}

func (f *decoder) goesOn() bool { return f.footage.Clock.Step == 0 || f.given < f.frames }

func newDecoder(ctx context.Context, s *compositor, footage Footage, rate mediatime.Rate, frames int) *decoder {
	f := &decoder{footage: footage, frames: frames}
	switch step := footage.Clock.Step; {
	case step == 0 || frames == 1:
		footage.Clock.Step = 0
		f.read, f.close = s.stream(ctx, footage, rate, 1)
		read := f.read
		held := once(func(int) (*raster.Frame, error) { return read() })
		f.read = func() (*raster.Frame, error) { return held(0) }
	case step < 0:
		f.read, f.close = s.backwards(ctx, footage, rate, frames)
	default:
		f.read, f.close = s.stream(ctx, footage, rate, frames)
	}
	return f
}

func (f Footage) raw() raster.Raw {
	return raster.Raw{Size: f.Size, Depth: 8, Alpha: f.Alpha, Space: raster.Rec709}
}

// decodeTo writes raw frames.
func (s *Command) decodeTo(ctx context.Context, file *os.File, footage Footage, rate mediatime.Rate, frames int) error {
	own := &Command{Options: s.Options}
	return own.run(ctx, ffmpeg.Command{Stdout: file}, footage.decode(own, Delivery, rate, frames), ffmpeg.Stdout, ffmpeg.Options{"f": "rawvideo", "fps_mode": "passthrough"})
}

// stream starts decoding at once, so that a frame's files open side by side.
func (s *compositor) stream(ctx context.Context, footage Footage, rate mediatime.Rate, frames int) (read func() (*raster.Frame, error), stop func()) {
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
		frame, err := s.work.Read(pipe, footage.raw())
		if left--; err != nil {
			return nil, cmp.Or(decoding.Wait(), ErrShort)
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

// backwards decodes one stretch after another to the disk, and reads each from its end. Memory does not grow with the clip or its GOPs.
func (s *compositor) backwards(ctx context.Context, footage Footage, rate mediatime.Rate, frames int) (read func() (*raster.Frame, error), stop func()) {
	file, err := os.CreateTemp(s.Scratch, "caskfilm-reverse-")
	if err != nil {
		return func() (*raster.Frame, error) { return nil, err }, func() {}
	}
	size, decoded, waiting := footage.raw().Bytes(), 0, 0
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
		frame, err := s.work.Read(io.NewSectionReader(file, int64(waiting*size), int64(size)), footage.raw())
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = ErrShort
		}
		return frame, err
	}
	return read, func() {
		file.Close()
		os.Remove(file.Name())
	}
}
