// Package process hides the differences between operating systems in starting and watching processes.
package process

import (
	"os/exec"
	"runtime"
)

// RunBound runs a command to its end. Where the system allows, the child dies if this process does.
func RunBound(cmd *exec.Cmd) error {
	// Linux ties the child to the thread that started it, so that thread must outlive it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = bound()
	return cmd.Run()
}

// StartDetached starts a command that outlives this process and its terminal.
func StartDetached(cmd *exec.Cmd) error {
	cmd.SysProcAttr = detached()
	return cmd.Start()
}
