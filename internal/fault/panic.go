package fault

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// Panic is a panic that was caught. Its stack is for the log.
type Panic struct {
	Cause any
	Stack []byte
}

func (p *Panic) Error() string {
	return fmt.Sprintf("a fault in the app stopped this work: %v", p.Cause)
}

// Catch turns a panic into a [Panic], so that a fault costs one call or one job, and not the engine.
func Catch(work func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Panic: // it was carried over from another goroutine
			err = cause
		default:
			err = &Panic{cause, debug.Stack()}
		}
	}()
	return work()
}

// StackOf returns where an error was raised, if it was a panic.
func StackOf(err error) []byte {
	if caught, ok := errors.AsType[*Panic](err); ok {
		return caught.Stack
	}
	return nil
}
