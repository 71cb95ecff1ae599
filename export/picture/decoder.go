package picture

import (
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

// frameReader returns the next frame.
type frameReader func() (*raster.Frame, error)

// decoder is some frames of footage, decoded by an ffmpeg of their own.
type decoder struct {
	footage           Footage
	frames, delivered int
	read              frameReader
	close             func()
	// unread are the numbers of the frames that uneven footage has yet to read, and recent the last four that it did.
	unread []int
	recent [4]numberedFrame
}

func (d *decoder) next() (*raster.Frame, error) {
	d.delivered++
	return d.read()
}

func (d *decoder) hasMore() bool { return d.footage.Clock.Step == 0 || d.delivered < d.frames }

func newDecoder(ctx context.Context, c *compositor, footage Footage, rate mediatime.Rate, frames int) *decoder {
	d := &decoder{footage: footage, frames: frames}
	switch step := footage.Clock.Step; {
	case footage.Uneven():
		d.unread = footage.frameNumbers(c.Sources[footage.Source], frames)
		d.read, d.close = c.decodeNumbered(ctx, footage, rate, d.unread)
	case step == 0 || frames == 1:
		footage.Clock.Step = 0
		d.read, d.close = c.decodeForwards(ctx, footage, rate, 1)
		read := d.read
		held := once(func(int) (*raster.Frame, error) { return read() })
		d.read = func() (*raster.Frame, error) { return held(0) }
	case step < 0:
		d.read, d.close = c.decodeBackwards(ctx, footage, rate, frames)
	default:
		d.read, d.close = c.decodeForwards(ctx, footage, rate, frames)
	}
	return d
}

// decodedFormat is the one in which some footage's frames arrive.
func (c *compositor) decodedFormat(footage Footage) Target {
	return c.Target.decodedFormat(c.Sources[footage.Source].Media)
}

// decodeTo writes raw frames in a form.
func (o Options) decodeTo(ctx context.Context, file *os.File, footage Footage, form Target, rate mediatime.Rate, frames int) error {
	own := &Command{Options: o}
	options := ffmpeg.Options{"f": "rawvideo", "fps_mode": "passthrough"}
	return own.run(ctx, ffmpeg.Command{Stdout: file}, footage.decode(own, form, rate, frames), ffmpeg.Stdout, options)
}

// readUpright reads one of those frames.
func (c *compositor) readUpright(from io.Reader, footage Footage) (*raster.Frame, error) {
	form := c.decodedFormat(footage)
	frame, err := c.work.Read(from, form.raw(footage.Size))
	if err != nil {
		return nil, err
	}
	return orient(frame, form.Orientation), nil
}

// decodeForwards starts decoding at once, so that a frame's files open side by side. It also returns a function that stops it.
func (c *compositor) decodeForwards(ctx context.Context, footage Footage, rate mediatime.Rate, frames int) (frameReader, func()) {
	write := func(ctx context.Context, to *os.File) error {
		return c.decodeTo(ctx, to, footage, c.decodedFormat(footage), rate, frames)
	}
	return startDecoder(ctx, frames, write, func(from io.Reader) (*raster.Frame, error) { return c.readUpright(from, footage) })
}

// startDecoder has one function write some frames down a pipe, and another read each as it is asked for.
func startDecoder[F any](
	ctx context.Context, frames int, write func(context.Context, *os.File) error, readOne func(io.Reader) (*F, error),
) (next func() (*F, error), stop func()) {
	pipe, sink, err := process.Pipe()
	if err != nil {
		return func() (*F, error) { return nil, err }, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var decoding errgroup.Group
	decoding.Go(func() error {
		defer sink.Close()
		return write(ctx, sink)
	})
	left := frames
	read := func() (*F, error) {
		frame, err := readOne(pipe)
		left--
		if err != nil {
			if err := decoding.Wait(); err != nil {
				return nil, err
			}
			return nil, ErrMissingFrames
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

// decodeBackwards decodes one stretch after another to the disk, and reads each from its end.
// Memory does not grow with the clip or its GOPs.
func (c *compositor) decodeBackwards(ctx context.Context, footage Footage, rate mediatime.Rate, frames int) (frameReader, func()) {
	file, err := os.CreateTemp(c.Scratch, "caskfilm-reverse-")
	if err != nil {
		return func() (*raster.Frame, error) { return nil, err }, func() {}
	}
	size, decoded, waiting := c.decodedFormat(footage).raw(footage.Size).Bytes(), 0, 0
	read := func() (*raster.Frame, error) {
		if waiting == 0 {
			waiting = min(frames-decoded, max(reverseBytes/size, 1))
			decoded += waiting
			stretch := footage
			if footage.numbers != nil {
				stretch.numbers = footage.numbers[frames-decoded:][:waiting]
			} else {
				stretch.Clock = mediatime.Clock{At: footage.Clock.Time(decoded - 1), Step: -footage.Clock.Step}
			}
			if _, err := file.Seek(0, io.SeekStart); err != nil {
				return nil, err
			}
			if err := file.Truncate(0); err != nil {
				return nil, err
			}
			if err := c.decodeTo(ctx, file, stretch, c.decodedFormat(footage), rate, waiting); err != nil {
				return nil, err
			}
		}
		waiting--
		frame, err := c.readUpright(io.NewSectionReader(file, int64(waiting*size), int64(size)), footage)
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
