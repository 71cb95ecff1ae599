package picture

import (
	"context"
	"image"
	"maps"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// videoReader is a running decoder that gives a video's frames by their numbers, going forwards.
type videoReader struct {
	source *decode.Source
	size   image.Point
	// clock ticks at least once in every frame, and left counts the ticks that have yet to be decoded.
	clock mediatime.Clock
	left  int
	next  func() (*image.RGBA, error)
	stop  func()

	// last is the number of the latest frame that was decoded. It and a few before it are kept, for the samples of motion blur.
	last   int
	recent map[int]*image.RGBA
	used   bool
}

const (
	keptFrames = 3
	// maxSkip is how many frames are decoded and dropped rather than start another decoder.
	maxSkip = 60
)

func newVideoReader(ctx context.Context, options Options, source *decode.Source, first int, size image.Point) *videoReader {
	times := source.Index.Times[first:]
	usual := source.Media.Picture.Rate.Frame()
	step := usual
	for i := 1; i < len(times); i++ {
		step = min(step, max(times[i]-times[i-1], usual/2))
	}
	r := &videoReader{
		source: source,
		size:   size,
		clock:  mediatime.Clock{At: times[0] - source.Media.Picture.Zero, Step: step},
		left:   int((times[len(times)-1]-times[0]+step-1)/step) + 1,
		last:   first - 1,
		recent: map[int]*image.RGBA{},
	}
	footage := wholeFootage(source, size)
	footage.Clock = r.clock
	r.next, r.stop = options.decodeImages(ctx, footage, r.left)
	return r
}

// numberAt returns that of the frame which shows some ticks from now.
func (r *videoReader) numberAt(ticks int) int {
	return r.source.Index.FrameNumberAt(r.source.Media.Picture.Zero + r.clock.Time(ticks))
}

// reaches reports whether a frame is at hand, or soon will be. One of under half the usual length may fall between two ticks.
func (r *videoReader) reaches(frame int) bool {
	if frame <= r.last || frame > r.last+maxSkip {
		return r.recent[frame] != nil
	}
	for tick := range r.left {
		if number := r.numberAt(tick); number >= frame {
			return number == frame
		}
	}
	return false
}

// read returns a frame that the reader reaches, or was started at.
func (r *videoReader) read(frame int) (*image.RGBA, error) {
	r.used = true
	for r.last < frame {
		pixels, err := r.next()
		if err != nil {
			return nil, err
		}
		r.last = r.numberAt(0)
		r.clock, r.left = r.clock.From(1), r.left-1
		r.recent[min(r.last, frame)] = pixels
		maps.DeleteFunc(r.recent, func(number int, _ *image.RGBA) bool { return number <= frame-keptFrames })
	}
	return r.recent[frame], nil
}
