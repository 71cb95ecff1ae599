//go:build unix

package process

import (
	"os/exec"
	"sync"
	"syscall"
)

// group is a process group for children, on a system that cannot end a child with its parent.
// Its leader is a shell that waits on a pipe from this process. However this process ends, the pipe closes, and the shell kills the group.
type group struct {
	mu     sync.Mutex
	leader *exec.Cmd
}

// member makes a child one of the group, where Ctrl-C at the terminal does not reach it.
func (g *group) member() *syscall.SysProcAttr {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.leader == nil && g.lead() != nil {
		return nil // the child stays in this process's own group, and so at least ends at Ctrl-C
	}
	return &syscall.SysProcAttr{Setpgid: true, Pgid: g.leader.Process.Pid}
}

func (g *group) lead() error {
	leader := exec.Command("/bin/sh", "-c", "read -r never; kill -s KILL 0")
	leader.Dir = "/"
	leader.Env = []string{}
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := leader.StdinPipe(); err != nil { // the command holds this end open until Wait returns
		return err
	}
	if err := leader.Start(); err != nil {
		return err
	}
	g.leader = leader
	go func() {
		leader.Wait()
		g.mu.Lock()
		defer g.mu.Unlock()
		g.leader = nil
	}()
	return nil
}
