//go:build !linux

package process

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// listProcesses asks ps, which on macOS and the BSDs gives minutes and seconds to a hundredth.
func listProcesses() (all []usage) {
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "time=").Output()
	for line := range strings.Lines(string(table)) {
		var each usage
		var minutes, seconds float64
		if _, err := fmt.Sscanf(strings.TrimSpace(line), "%d %d %f:%f", &each.pid, &each.parent, &minutes, &seconds); err == nil {
			each.used = time.Duration((60*minutes + seconds) * float64(time.Second))
			all = append(all, each)
		}
	}
	return all
}

// ioBytesOf has no answer: macOS counts only what reaches the disk.
func ioBytesOf(int) (read, written int64) { return 0, 0 }
