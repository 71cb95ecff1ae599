package process

import (
	"runtime/debug"
	"sync"
)

// lowMemory counts the stretches of low-memory work that are going on.
var lowMemory struct {
	sync.Mutex
	count, savedPercent int
}

// BeginLowMemory has garbage collected sooner until end is called, for work that passes a lot of data through a large project.
// The heap otherwise grows to twice what the two hold together.
func BeginLowMemory() (end func()) {
	const growth = 10 // percent
	lowMemory.Lock()
	defer lowMemory.Unlock()
	lowMemory.count++
	if lowMemory.count == 1 {
		lowMemory.savedPercent = debug.SetGCPercent(growth)
		debug.FreeOSMemory() // what is free is in small pieces, which a large file would come on top of
	}
	return func() {
		lowMemory.Lock()
		defer lowMemory.Unlock()
		lowMemory.count--
		if lowMemory.count == 0 {
			debug.SetGCPercent(lowMemory.savedPercent)
		}
	}
}
