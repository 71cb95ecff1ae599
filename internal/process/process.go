// Package process hides the differences between operating systems in starting and watching processes.
package process

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// RunBound runs a command to its end. On Linux and macOS the child dies if this process does, and Ctrl-C reaches only this process.
func RunBound(cmd *exec.Cmd) error { return RunWatched(cmd, func(int) {}) }

// RunWatched is RunBound for a caller that wants the child's id while it runs.
func RunWatched(cmd *exec.Cmd, started func(pid int)) error {
	// Linux ties the child to the thread that started it, so that thread must outlive it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = bound()
	if err := cmd.Start(); err != nil {
		return err
	}
	started(cmd.Process.Pid)
	return cmd.Wait()
}

// StartDetached starts a command that outlives this process and its terminal.
func StartDetached(cmd *exec.Cmd) error {
	cmd.SysProcAttr = detached()
	return cmd.Start()
}

// Sibling returns the absolute path of a program that is installed beside this one, or else is on PATH.
func Sibling(name string) (string, error) {
	self, _ := os.Executable()
	path, err := exec.LookPath(filepath.Join(filepath.Dir(self), name))
	if err != nil {
		if path, err = exec.LookPath(name); err != nil {
			return "", fmt.Errorf("%s is neither beside %s nor on PATH; `make build` makes both programs", name, self)
		}
	}
	return filepath.Abs(path)
}
