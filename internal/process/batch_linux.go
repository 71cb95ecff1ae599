package process

import (
	"os"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// batch counts the stretches of batch work that are going on.
var batch struct {
	sync.Mutex
	count int
}

// hasDefaultPolicy reports whether the user has left this process's scheduling alone.
var hasDefaultPolicy = sync.OnceValue(func() bool {
	now, err := unix.SchedGetAttr(0, 0)
	return err == nil && now.Policy == unix.SCHED_NORMAL
})

// BeginBatch makes this process, and the children that it starts, a batch job until end is called. Such a job has its usual share
// of the processor, but waits its turn when it wakes. Otherwise the two ends of a [Pipe], and Go's own monitor thread,
// interrupt one another a hundred times for every frame.
func BeginBatch() (end func()) {
	if !hasDefaultPolicy() {
		return func() {}
	}
	batch.Lock()
	defer batch.Unlock()
	batch.count++
	if batch.count == 1 {
		schedule(unix.SCHED_BATCH)
	}
	return func() {
		batch.Lock()
		defer batch.Unlock()
		batch.count--
		if batch.count == 0 {
			schedule(unix.SCHED_NORMAL)
		}
	}
}

// schedule gives every thread a policy. Where that fails, the work is only slower.
func schedule(policy uint32) {
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if now, err := unix.SchedGetAttr(id, 0); err == nil {
			_ = unix.SchedSetAttr(id, &unix.SchedAttr{Policy: policy, Nice: now.Nice}, 0)
		}
	}
}
