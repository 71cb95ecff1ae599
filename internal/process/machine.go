package process

import (
	"cmp"
	"os"
	"runtime"
)

// Machine is the name by which others know this machine.
func Machine() string {
	host, _ := os.Hostname()
	return cmp.Or(os.Getenv("CASKFILM_MACHINE"), host, "an unnamed machine")
}

// Cores is how many cores the process may keep busy.
func Cores() int { return runtime.GOMAXPROCS(0) }

// Workers is how many children to run at once. It bounds memory on large machines, where each gets more threads instead.
func Workers() int { return min(Cores(), 8) }
