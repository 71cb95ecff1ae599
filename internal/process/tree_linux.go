package process

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"time"
)

func listProcesses() (all []usage) {
	// After the name in proc(5)'s stat come the state, the parent and, from the twelfth on, its own and its ended children's times.
	const parent, firstTime, times, tick = 1, 11, 4, 10 * time.Millisecond
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)) // it may just have ended
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) < firstTime+times {
			continue
		}
		each := usage{pid: pid}
		each.parent, _ = strconv.Atoi(string(fields[parent]))
		for _, field := range fields[firstTime:][:times] {
			ticks, _ := strconv.Atoi(string(field))
			each.used += time.Duration(ticks) * tick
		}
		all = append(all, each)
	}
	return all
}

func ioBytesOf(pid int) (read, written int64) {
	counts, _ := os.ReadFile(fmt.Sprintf("/proc/%d/io", pid)) // it may just have ended, or the kernel may not count
	_, _ = fmt.Sscanf(string(counts), "rchar: %d\nwchar: %d", &read, &written)
	return read, written
}
