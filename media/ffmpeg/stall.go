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

// stallAfter is how long a program may do nothing, with work in hand, before it is ended. Two of these fit in one call.
var stallAfter = 20 * time.Second

// stall is the error of a program that was ended so, and that has not been tried again.
type stall struct{ error }

func (s stall) Unwrap() error { return s.error }

func stallOf(p program, args []string) stall {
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
	return stall{fault.New(fault.Timeout, "%s stalled%s: it did nothing for %s, and was ended", p, subject, stallAfter)}
}

func stalled(err error) bool {
	_, is := errors.AsType[stall](err)
	return is
}

// final makes the error of a second try one that nobody tries again.
func final(err error) error {
	if !stalled(err) {
		return err
	}
	return fault.New(fault.Timeout, "%v. That was the second try, so check that the disks with the media and the cache respond", err)
}

// Retrying does some work, and once more if ffmpeg stalls in it. Where such calls are nested, only the innermost repeats.
func Retrying[T any](work func() (T, error)) (T, error) {
	result, err := work()
	if stalled(err) {
		result, err = work()
	}
	return result, final(err)
}

// stalls watches a program until the context ends, or until it has stalled.
//
// Frames are no sign of life, since ffmpeg may rightly decode for minutes before it gives one. Time on the processor is.
// Looks are counted rather than timed, so that a machine which has slept finds no stall.
func stalls(ctx context.Context, pid int, waitsForUs func() bool) bool {
	// An idle ffmpeg 7 or later still wakes a few times a second.
	const looks, leastEffort = 5, 30 * time.Millisecond
	var before time.Duration
	for tick, idle := time.Tick(stallAfter/looks), 0; idle < looks; {
		select {
		case <-ctx.Done():
			return false
		case <-tick:
		}
		effort, known := process.Effort(pid)
		if !known || (effort-before).Abs() >= leastEffort || waitsForUs() {
			before, idle = effort, 0
		} else {
			idle++
		}
	}
	return true
}
