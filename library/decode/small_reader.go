package decode

import (
	"context"
	"errors"
	"image"
	"io"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// smallReader cuts ffmpeg's output into a number of frames, one for each tick of a clock.
type smallReader struct {
	source   *Source
	sampling Sampling
	clock    mediatime.Clock
	frames   int
}

// run starts ffmpeg, and visits what it writes. It passes over a frame that the clock has shown already.
func (r smallReader) run(ctx context.Context, args []string, visit func(SmallFrame) error) error {
	pipe, sink, err := process.Pipe()
	if err != nil {
		return err
	}
	decodingCtx, cancel := context.WithCancel(ctx)
	var decoding errgroup.Group
	decoding.Go(func() error {
		defer sink.Close()
		_, err := ffmpeg.Run(decodingCtx, ffmpeg.Command{Stdout: sink, Args: args})
		return err
	})
	defer func() {
		cancel()
		pipe.Close()
		_ = decoding.Wait() // its error has been returned, or comes of being stopped
	}()

	work := raster.NewWorkspace(library.DeliveryColour)
	for n := range r.frames {
		if err := ctx.Err(); err != nil {
			return err
		}
		frame, err := r.read(pipe, work)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			if err := decoding.Wait(); err != nil {
				return err
			}
			return fault.New(fault.BadMedia, "the picture of %s cannot be decoded at %v", r.source.Path, r.clock.Time(n))
		}
		if err != nil {
			return err
		}
		frame.Time = r.startOf(n)
		if n > 0 && frame.Time == r.startOf(n-1) {
			continue
		}
		if err := fault.Catch(func() error { return visit(frame) }); err != nil {
			return err
		}
	}
	return decoding.Wait()
}

// startOf returns the source time at which the frame of a tick starts.
func (r smallReader) startOf(tick int) mediatime.Ticks {
	return r.source.FrameAt(r.clock.Time(tick)).Start
}

func (r smallReader) read(from io.Reader, work *raster.Workspace) (SmallFrame, error) {
	if !r.sampling.RGB && !r.sampling.YUV {
		grey := image.NewGray(image.Rectangle{Max: r.sampling.Size})
		_, err := io.ReadFull(from, grey.Pix)
		return SmallFrame{Grey: grey}, err
	}
	work.Reset()
	frame, err := work.Read(from, r.source.smallFormat(r.sampling))
	if err != nil {
		return SmallFrame{}, err
	}
	if r.sampling.YUV {
		return SmallFrame{YUV: frame}, nil
	}
	return SmallFrame{RGB: frame.Image()}, nil
}
