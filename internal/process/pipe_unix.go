//go:build unix

package process

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Pipe returns a channel for a child's frames or samples.
//
// It is a pair of sockets. A pipe moves one page at a time, which costs twice as much on Linux, and on macOS it holds only 64 KB.
// They are left blocking, or Go's poller would be woken for every packet.
func Pipe() (r, w *os.File, err error) {
	// No child may start before the ends are marked as not to be inherited.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	// The system may grant less than this, which is only slower.
	const buffer = 1 << 20
	for _, end := range ends {
		syscall.CloseOnExec(end)
		_ = syscall.SetsockoptInt(end, syscall.SOL_SOCKET, syscall.SO_SNDBUF, buffer)
		_ = syscall.SetsockoptInt(end, syscall.SOL_SOCKET, syscall.SO_RCVBUF, buffer)
	}
	return os.NewFile(uintptr(ends[0]), "pipe"), os.NewFile(uintptr(ends[1]), "pipe"), nil
}

// ReadWouldBlock reports whether reading a file would block.
func ReadWouldBlock(file *os.File) bool { return wouldBlock(file, unix.POLLIN) }

// WriteWouldBlock reports whether writing to a file would block.
func WriteWouldBlock(file *os.File) bool { return wouldBlock(file, unix.POLLOUT) }

func wouldBlock(file *os.File, event int16) (blocks bool) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { // a closed file blocks nobody
			ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: event}}, 0)
			blocks = ready <= 0
		})
	}
	return blocks
}
