package process

import "context"

// Queue lets as many pieces of work run at once as there are cores. The others wait in the order in which they came.
type Queue struct{ slots chan struct{} }

// NewQueue returns an empty queue.
func NewQueue() *Queue { return &Queue{make(chan struct{}, Cores())} }

// ticket is one piece of work's claim on a queue. All its parts share one slot, since they may feed one another.
type ticket struct {
	queue *Queue
	// parts holds the number that are running. Taking it out locks it.
	parts chan int
}

type ticketKey struct{}

// Join returns the context for a piece of work. It costs nothing unless that work comes to [AcquireCore].
func (q *Queue) Join(ctx context.Context) context.Context {
	t := ticket{q, make(chan int, 1)}
	t.parts <- 0
	return context.WithValue(ctx, ticketKey{}, t)
}

// AcquireCore waits until some work may keep a core busy. Work that has joined no queue always may.
func AcquireCore(ctx context.Context) (done func(), err error) {
	t, joined := ctx.Value(ticketKey{}).(ticket)
	if !joined {
		return func() {}, nil
	}
	var running int
	select {
	case running = <-t.parts:
		defer func() { t.parts <- running }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if running == 0 {
		select {
		case t.queue.slots <- struct{}{}:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	running++
	return t.release, nil
}

func (t ticket) release() {
	running := <-t.parts - 1
	if running == 0 {
		<-t.queue.slots
	}
	t.parts <- running
}
