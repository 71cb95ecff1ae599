package picture

import (
	"context"
	"slices"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
	"caskfilm/media/opticalflow"
	"caskfilm/media/raster"
)

// Uneven reports whether the footage follows a speed curve, or has frames made between its own. ffmpeg can pick neither by a clock,
// so the frames that it needs are decoded by their numbers, each once.
func (f Footage) Uneven() bool { return f.Clock.Warp != nil || f.Sampling.Interpolates() }

// unevenFrames makes a frame between two that have each been modified, so nothing that a redaction hides in either can reach it.
func (f Footage) unevenFrames(source *decode.Source, d *decoder, modify frameModifier) frameSource {
	modified := func(number int) (*raster.Frame, error) {
		frame, err := d.numbered(number)
		if err != nil || f.Modifiers == nil {
			return frame, err
		}
		return modify(frame, source.TimeOfFrame(number)).Resolved(), nil
	}
	between := opticalflow.Interpolator{Follow: f.Sampling == mediatime.Flow}
	compared, jumps := -1, false
	return func(n int) (*raster.Frame, error) {
		d.delivered++
		position := source.PositionAt(f.Clock.Time(n), f.Sampling)
		from, err := modified(position.Frame)
		if err != nil || position.Part == 0 {
			return from, err
		}
		fresh := compared != position.Frame
		if compared = position.Frame; fresh {
			if jumps, err = d.jumpsAfter(source, position.Frame); err != nil {
				return nil, err
			}
		}
		if jumps {
			return from, nil
		}
		to, err := modified(position.Frame + 1)
		if err != nil {
			return nil, err
		}
		if fresh {
			between.Compare(from, to)
		}
		return between.Frame(from, to, position.Part), nil
	}
}

// framesAround returns the numbers of the two frames on each side of the gap after one. The file's first and last stand in for any beyond.
func framesAround(source *decode.Source, number int) [4]int {
	return [4]int{max(number-1, 0), number, number + 1, min(number+2, len(source.Index.Times)-1)}
}

// jumpsAfter reports whether a frame is the last before a jump cut.
func (d *decoder) jumpsAfter(source *decode.Source, number int) (jumps bool, err error) {
	var frames [4]*raster.Frame
	for i, around := range framesAround(source, number) {
		if frames[i], err = d.numbered(around); err != nil {
			return false, err
		}
	}
	return len(source.Index.Times) > 2 && opticalflow.IsJump(frames), nil
}

// frameNumbers lists the source frames that some of the footage's are made from or judged by, in the order that they are needed.
func (f Footage) frameNumbers(source *decode.Source, frames int) (numbers []int) {
	for n := range frames {
		position := source.PositionAt(f.Clock.Time(n), f.Sampling)
		numbers = append(numbers, position.Frame)
		if position.Part > 0 {
			around := framesAround(source, position.Frame)
			numbers = append(numbers, around[:]...)
		}
	}
	slices.Sort(numbers)
	if f.Clock.Step < 0 {
		slices.Reverse(numbers)
	}
	return slices.Compact(numbers)
}

type numberedFrame struct {
	*raster.Frame
	number int
}

// numbered returns a frame that is one of the last four read, or is yet to be.
func (d *decoder) numbered(number int) (*raster.Frame, error) {
	for {
		for _, kept := range d.recent {
			if kept.Frame != nil && kept.number == number {
				return kept.Frame, nil
			}
		}
		frame, err := d.read()
		if err != nil {
			return nil, err
		}
		d.recent = [4]numberedFrame{d.recent[1], d.recent[2], d.recent[3], {Frame: frame.Kept(), number: d.unread[0]}}
		d.unread = d.unread[1:]
	}
}

// maxNumbered is how many frames one ffmpeg is asked for by number, which keeps its command line short.
const maxNumbered = 500

// decodeNumbered reads frames whose numbers all rise or all fall. It also returns a function that stops it.
func (c *compositor) decodeNumbered(ctx context.Context, footage Footage, rate mediatime.Rate, numbers []int) (frameReader, func()) {
	start := c.decodeForwards
	if footage.Clock.Step < 0 {
		start = c.decodeBackwards
	}
	var read frameReader
	left, stop := 0, func() {}
	next := func() {
		left = min(len(numbers), maxNumbered)
		footage.numbers, numbers = slices.Sorted(slices.Values(numbers[:left])), numbers[left:]
		read, stop = start(ctx, footage, rate, left)
	}
	next()
	return func() (*raster.Frame, error) {
		if left == 0 {
			stop()
			next()
		}
		left--
		return read()
	}, func() { stop() }
}
