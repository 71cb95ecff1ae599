//go:build unix && !linux

package process

import "syscall"

var children group

func bound() *syscall.SysProcAttr { return children.member() }

func zombie(int) bool { return false }
