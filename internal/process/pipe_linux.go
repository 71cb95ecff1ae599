package process

import (
	"os"

	"golang.org/x/sys/unix"
)

// Pipe returns a pipe for a child's frames. It holds as much as the system allows, so that neither side waits for the other in the middle of one.
func Pipe() (r, w *os.File, err error) {
	var ends [2]int
	// It is left blocking: Go's poller would be woken for every page.
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, nil, os.NewSyscallError("pipe2", err)
	}
	_, _ = unix.FcntlInt(uintptr(ends[0]), unix.F_SETPIPE_SZ, 1<<20) // a smaller one is only slower
	return os.NewFile(uintptr(ends[0]), "pipe"), os.NewFile(uintptr(ends[1]), "pipe"), nil
}
