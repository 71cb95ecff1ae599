package process

import (
	"runtime/debug"
	"sync"
)

// frugal counts the stretches of such work that are going on.
var frugal struct {
	sync.Mutex
	count, usual int
}

// BeginFrugal has garbage collected sooner until end is called, for work that passes a lot of data through a large project.
// The heap otherwise grows to twice what the two hold together.
func BeginFrugal() (end func()) {
	const growth = 20 // percent
	frugal.Lock()
	defer frugal.Unlock()
	if frugal.count++; frugal.count == 1 {
		frugal.usual = debug.SetGCPercent(growth)
		debug.FreeOSMemory() // what is free is in small pieces, which a large file would come on top of
	}
	return func() {
		frugal.Lock()
		defer frugal.Unlock()
		if frugal.count--; frugal.count == 0 {
			debug.SetGCPercent(frugal.usual)
		}
	}
}
