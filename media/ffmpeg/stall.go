package ffmpeg

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
)

// stallTimeout is how long a program may do nothing, with work in hand, before it is ended. Two of these fit in one call.
var stallTimeout = 20 * time.Second

// loopFactor is how many times longer it may be busy to no effect, both by the clock and on the processor.
const loopFactor = 6

// stallError is the error of a program that was ended so, and that has not been tried again.
type stallError struct{ error }

func (s stallError) Unwrap() error { return s.error }

func newStallError(p program, args []string, how string) stallError {
	var files []string
	for i := 1; i < len(args); i++ {
		if path, isFile := strings.CutPrefix(args[i], "file:"); isFile && args[i-1] == "-i" {
			files = append(files, path)
		}
	}
	subject := ""
	if len(files) > 0 {
		subject = fmt.Sprintf(" over %s", fault.List(files, 3, strings.Clone))
	}
	return stallError{fault.New(fault.Timeout, "%s stalled%s: it %s, and was ended", p, subject, how)}
}

func isStall(err error) bool {
	_, is := errors.AsType[stallError](err)
	return is
}

// finalError makes the error of a second try one that nobody tries again.
func finalError(err error) error {
	if !isStall(err) {
		return err
	}
	return fault.New(fault.Timeout, "%v. That was the second try, so check that the disks with the media and the cache respond", err)
}

// RetryOnStall does some work, and once more if ffmpeg stalls in it. Where such calls are nested, only the innermost repeats.
func RetryOnStall[T any](work func() (T, error)) (T, error) {
	result, err := work()
	if isStall(err) {
		result, err = work()
	}
	return result, finalError(err)
}

// watchForStall watches a program until the context ends, or until it has stalled. It then says how.
//
// Frames alone are no measure, since ffmpeg may rightly decode for minutes before it gives one. A program that waits for ever
// uses no processor time, and one that is stuck in a loop moves no data.
// Polls are counted rather than timed, so that a machine which has slept finds no stall.
func watchForStall(ctx context.Context, pid int, piped *stdio) (how string) {
	// An idle ffmpeg 7 or later still wakes a few times a second.
	const polls, minCPU = 5, 30 * time.Millisecond
	var lastCPU, cpuAtLastMove time.Duration
	var lastMoved int64
	idle, unmoved := 0, 0
	for tick := time.Tick(stallTimeout / polls); ; {
		select {
		case <-ctx.Done():
			return ""
		case <-tick:
		}
		cpu, known := process.CPUTime(pid)
		excused := !known || piped.blocksProgram()
		idle++
		if excused || (cpu-lastCPU).Abs() >= minCPU {
			lastCPU, idle = cpu, 0
		}
		moved, counted := piped.progressCount(pid)
		unmoved++
		if excused || !counted || moved != lastMoved {
			lastMoved, cpuAtLastMove, unmoved = moved, cpu, 0
		}
		if idle >= polls {
			return fmt.Sprintf("did nothing for %s", stallTimeout)
		}
		if unmoved >= loopFactor*polls && cpu-cpuAtLastMove >= loopFactor*stallTimeout {
			return fmt.Sprintf("was busy for %s without reading or making anything", loopFactor*stallTimeout)
		}
	}
}
