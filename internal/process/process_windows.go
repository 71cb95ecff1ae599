package process

import (
	"os"
	"syscall"
)

func bound() *syscall.SysProcAttr { return nil }

func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Alive reports whether a process with the id is running on this machine.
func Alive(pid int) bool {
	found, err := os.FindProcess(pid)
	if err != nil {
		return os.IsPermission(err)
	}
	return found.Release() == nil
}
