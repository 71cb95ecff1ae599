//go:build unix && !linux

package process

import "syscall"

func bound() *syscall.SysProcAttr { return nil }

func zombie(int) bool { return false }
