package ffmpeg

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
)

// Command is one run of ffmpeg. Streams left nil are connected to the null device,
// so that ffmpeg can never read a client's protocol or block on a full pipe.
type Command struct {
	Args   []string
	Dir    string
	Stdin  io.Reader
	Stdout io.Writer
	// OnFrames is told how many frames are done so far. It takes the place of Stdout.
	OnFrames func(done int)
}

// Warnings are the errors that ffmpeg reported but carried on from.
type Warnings struct {
	Summary string
	// Undecodable numbers the inputs that had packets which could not be decoded.
	Undecodable []int
	// Concealed means that a decoder patched over damage inside a picture. It does not say in which input.
	Concealed bool
	// Corrupt means that an input broke its container's rules, or failed a checksum. It does not say which either.
	Corrupt bool
}

// Run runs ffmpeg to its end.
func Run(ctx context.Context, command Command) (Warnings, error) {
	quiet := []string{"-nostdin", "-nostats", "-hide_banner", "-v", "+level+info", "-y"}
	if command.OnFrames != nil {
		quiet = append(quiet, "-progress", "pipe:1", "-stats_period", "0.25")
		command.Stdout = &progressReader{report: command.OnFrames}
	}
	command.Args = append(quiet, command.Args...)
	return ffmpeg.run(ctx, command)
}

// Feed runs ffmpeg on what a function writes, and returns the error of whichever failed first.
func Feed(ctx context.Context, command Command, write func(io.Writer) error) error {
	input, sink, err := process.Pipe()
	if err != nil {
		return err
	}
	written := make(chan error, 1)
	go func() {
		defer sink.Close()
		written <- fault.Catch(func() error { return write(sink) })
	}()
	command.Stdin = input
	_, err = Run(ctx, command)
	select {
	case cause := <-written:
		input.Close()
		return cmp.Or(cause, err)
	default: // ffmpeg stopped early, and the writer will only find the pipe closed
		input.Close()
		cause := <-written
		return cmp.Or(err, cause)
	}
}

// keepFreedFrames stops glibc from giving a frame's memory back to the system, only to fault it in again for the next.
const keepFreedFrames = "GLIBC_TUNABLES=glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=67108864"

// run tries again after a stall, if nothing has gone in or come out. Otherwise that is left to whoever owns the streams.
func (p program) run(ctx context.Context, command Command) (warnings Warnings, err error) {
	done, err := process.AcquireCore(ctx)
	if err != nil {
		return Warnings{}, err
	}
	defer done()
	piped := &stdio{in: command.Stdin, out: command.Stdout}
	warnings, err = p.attempt(ctx, command, piped)
	if isStall(err) && piped.untouched() {
		warnings, err = p.attempt(ctx, command, piped)
		err = finalError(err)
	}
	return warnings, err
}

func (p program) attempt(ctx context.Context, command Command, piped *stdio) (Warnings, error) {
	path, err := p.locate()
	if err != nil {
		return Warnings{}, err
	}
	running, end := context.WithCancel(ctx)
	defer end()
	var howStalled atomic.Pointer[string]
	var stderr logParser
	cmd := exec.CommandContext(ctx, path, command.Args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = command.Dir, &stderr, 5*time.Second
	cmd.Env = append([]string{keepFreedFrames}, cmd.Environ()...)
	output, err := piped.connect(cmd)
	if err != nil {
		return Warnings{}, err
	}
	endBulk := process.BeginBatch()
	err = process.RunWatched(cmd, func(pid int) {
		go func() {
			if how := watchForStall(running, pid, piped); how != "" {
				howStalled.Store(&how)
				process.KillTree(pid)
			}
		}()
		if output != nil {
			piped.drain(ctx, output)
		}
	})
	endBulk()
	_, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil: // a decoder is stopped once enough has been read, and what it has said of that still counts
		return stderr.warnings(), ctx.Err()
	case howStalled.Load() != nil:
		return Warnings{}, newStallError(p, command.Args, *howStalled.Load())
	case fault.Is(piped.failure, fault.DiskFull): // of which ffmpeg knows only a broken pipe
		return Warnings{}, piped.failure
	case stderr.diskFull: // ffmpeg 5.1 exits with status 0 when only its last write fails
		output := strings.TrimPrefix(command.Args[len(command.Args)-1], "file:")
		return Warnings{}, fmt.Errorf("%s writing %s: %w", p, output, syscall.ENOSPC)
	case exited:
		return Warnings{}, fault.New(fault.RenderFailed, "%s failed (%v): %s", p, err, stderr.summary())
	}
	return stderr.warnings(), cmp.Or(err, piped.failure)
}

// eachLine visits the whole lines of some output, and returns what is left.
func eachLine(output []byte, visit func(string)) []byte {
	for {
		line, rest, whole := bytes.Cut(output, []byte("\n"))
		if !whole {
			return output
		}
		visit(string(line))
		output = rest
	}
}
