//go:build unix

package ffmpeg

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
)

// standIn puts a script in ffmpeg's place, and returns how often it has been started. The script has that count as $RUN.
func standIn(t *testing.T, script string) (runs func() int) {
	dir := t.TempDir()
	script = "#!/bin/sh\necho >> \"$0.runs\"\nRUN=$(($(wc -l < \"$0.runs\")))\n" + script
	if err := os.WriteFile(filepath.Join(dir, "ffmpeg"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CASKFILM_FFMPEG", dir)
	usual := stallTimeout
	t.Cleanup(func() { stallTimeout = usual })
	stallTimeout = 500 * time.Millisecond
	return func() int {
		lines, _ := os.ReadFile(filepath.Join(dir, "ffmpeg.runs"))
		return len(lines)
	}
}

func TestAStallIsEndedTriedOnceMoreAndNamed(t *testing.T) {
	command := Command{Args: File("/films/a.mov", "mov").To("-", nil)}
	alone := func() (Warnings, error) { return Run(t.Context(), command) }
	fed := func() (Warnings, error) {
		return Warnings{}, Feed(t.Context(), command, func(w io.Writer) error {
			_, err := w.Write(make([]byte, 8<<20))
			return err
		})
	}
	for name, work := range map[string]func() (Warnings, error){"alone": alone, "fed": fed} {
		runs := standIn(t, `[ $RUN = 1 ] && exec sleep 600; cat > /dev/null`)
		if _, err := RetryOnStall(work); err != nil || runs() != 2 {
			t.Errorf("%s: one stall gave %v after %d runs", name, err, runs())
		}
		runs = standIn(t, `sleep 600`)
		_, err := RetryOnStall(work)
		if !fault.Is(err, fault.Timeout) || !strings.Contains(err.Error(), "stalled over /films/a.mov") || runs() != 2 {
			t.Errorf("%s: stalling for ever gave %v after %d runs", name, err, runs())
		}
	}
}

func TestWaitingForUsIsNoStall(t *testing.T) {
	runs := standIn(t, `exec cat`)
	output, sink := io.Pipe()
	defer output.Close()
	go func() {
		time.Sleep(4 * stallTimeout)
		io.Copy(io.Discard, output)
	}()
	err := Feed(t.Context(), Command{Stdout: sink}, func(w io.Writer) error {
		time.Sleep(2 * stallTimeout)
		_, err := w.Write(make([]byte, 8<<20))
		return err
	})
	if err != nil || runs() != 1 {
		t.Errorf("got %v after %d runs", err, runs())
	}
}

func TestAWrapperWhoseChildWorksIsNoStall(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds of waiting")
	}
	runs := standIn(t, `yes > /dev/null & sleep 4; kill $!`)
	stallTimeout = 2 * time.Second
	if _, err := Run(t.Context(), Command{}); err != nil || runs() != 1 {
		t.Errorf("got %v after %d runs", err, runs())
	}
}

func TestALoopThatMovesNothingIsAStall(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds of waiting")
	}
	if _, _, known := process.IOBytes(os.Getpid()); !known {
		t.Skip("this system does not count what a process reads")
	}
	// Neither run reads anything. The first repeats its report for ever, and the second makes frames until it is cancelled.
	runs := standIn(t, `while :; do [ $(((n += 1) % 1000)) = 0 ] && echo frame=$((n * (RUN - 1))); done`)
	stallTimeout = 600 * time.Millisecond // in less, a busy machine may give the loop so little time that it seems idle
	command := Command{OnFrames: func(int) {}}
	if _, err := Run(t.Context(), command); !isStall(err) || !strings.Contains(err.Error(), "without reading or making anything") {
		t.Errorf("a loop gave %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*loopFactor*stallTimeout)
	defer cancel()
	if _, err := Run(ctx, command); !errors.Is(err, context.DeadlineExceeded) || runs() != 2 {
		t.Errorf("work gave %v after %d runs", err, runs())
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAFullDiskIsNotBlamedOnFFmpeg(t *testing.T) {
	args := Input{"sine=d=600", Options{"f": "lavfi"}}.To(Stdout, Options{"f": "f32le"})
	if _, err := Run(t.Context(), Command{Args: args, Stdout: fullDisk{}}); !fault.Is(err, fault.DiskFull) {
		t.Errorf("got %v", err)
	}
}
