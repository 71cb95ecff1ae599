package process

import (
	"bytes"
	"fmt"
	"os"
	"syscall"
)

// bound also gives the child a process group of its own, so that Ctrl-C reaches
// this process alone and becomes a cancellation rather than a failed child.
func bound() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

// zombie reports whether a process has died and only waits for its parent to notice.
func zombie(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" Z"))
}
