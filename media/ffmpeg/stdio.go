package ffmpeg

import (
	"context"
	"io"
	"os"
	"os/exec"
	"sync/atomic"

	"caskfilm/internal/process"
)

// stdio are a program's standard input and output. Files go to it as they are, so frames never pass through here.
type stdio struct {
	in  io.Reader
	out io.Writer
	// activeCalls counts the calls to in and out that have not returned.
	activeCalls atomic.Int32
	// written means that out has been given something, and failure that it refused.
	written bool
	failure error
}

// connect returns a pipe to drain, if the output is not a file.
func (s *stdio) connect(cmd *exec.Cmd) (output io.ReadCloser, err error) {
	cmd.Stdin, cmd.Stdout = s.in, s.out
	if _, isFile := s.in.(*os.File); !isFile && s.in != nil {
		cmd.Stdin = s
	}
	if _, isFile := s.out.(*os.File); !isFile && s.out != nil {
		cmd.Stdout = nil
		return cmd.StdoutPipe()
	}
	return nil, nil
}

// drain copies the output to its end. Package exec would give up on a writer that is still busy soon after the program has ended.
func (s *stdio) drain(ctx context.Context, output io.ReadCloser) {
	defer output.Close()
	defer context.AfterFunc(ctx, func() { output.Close() })()
	_, s.failure = io.Copy(s, output)
}

func (s *stdio) Read(p []byte) (int, error) {
	s.activeCalls.Add(1)
	defer s.activeCalls.Add(-1)
	return s.in.Read(p)
}

func (s *stdio) Write(p []byte) (int, error) {
	s.activeCalls.Add(1)
	defer s.activeCalls.Add(-1)
	s.written = true
	return s.out.Write(p)
}

// blocksProgram reports whether the program may be idle only because this process has given it nothing, or has not taken what it made.
func (s *stdio) blocksProgram() bool {
	in, _ := s.in.(*os.File)
	out, _ := s.out.(*os.File)
	return s.activeCalls.Load() > 0 || in != nil && process.ReadWouldBlock(in) || out != nil && process.WriteWouldBlock(out)
}

// progressCount is a number that changes as long as the program gets on.
func (s *stdio) progressCount(pid int) (count int64, known bool) {
	read, written, known := process.IOBytes(pid)
	// ffmpeg 7 and later go on writing reports while another thread is stuck, so with those only megabytes count.
	if progress, reports := s.out.(*progressReader); reports {
		return read + written>>20 + progress.frames.Load(), known
	}
	return read + written, known
}

// untouched reports whether a program that has ended can be run on them again.
func (s *stdio) untouched() bool {
	_, toFile := s.out.(*os.File)
	return s.in == nil && !toFile && !s.written
}
