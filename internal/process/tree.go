package process

import (
	"os"
	"time"
)

// usage is a process with the processor time that it has used.
type usage struct {
	pid, parent int
	used        time.Duration
}

// tree lists a process and all that descend from it. It is empty where the system does not say.
func tree(pid int) (members []usage) {
	children := map[int][]usage{}
	for _, each := range listProcesses() {
		if each.pid == pid {
			members = append(members, each)
		} else {
			children[each.parent] = append(children[each.parent], each)
		}
	}
	for i := 0; i < len(members); i++ {
		members = append(members, children[members[i].pid]...)
	}
	return members
}

// CPUTime is the processor time that a child has used so far, with all that it has started:
// it may be only a script around the real program.
func CPUTime(pid int) (used time.Duration, known bool) {
	members := tree(pid)
	for _, member := range members {
		used += member.used
	}
	return used, len(members) > 0
}

// IOBytes is how many bytes a child and all that it has started have read and written. It is not known on every system.
func IOBytes(pid int) (read, written int64, known bool) {
	for _, member := range tree(pid) {
		in, out := ioBytesOf(member.pid)
		read, written = read+in, written+out
	}
	return read, written, read > 0
}

// KillTree ends a child and all that it has started.
func KillTree(pid int) {
	for _, member := range tree(pid) {
		if found, err := os.FindProcess(member.pid); err == nil {
			_ = found.Kill() // it may just have ended
			_ = found.Release()
		}
	}
}
